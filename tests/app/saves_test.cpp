#include "app/game_id.hpp"
#include "app/save_keeper.hpp"
#include "core/files.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/context/context.hpp>

#include <sys/resource.h>
#include <sys/wait.h>

#include <cmath>
#include <csignal>
#include <thread>

namespace troupe::test {
namespace {

using namespace detail;

Saves generation(int number) {
    Saves saves;
    saves.set("number", number);
    saves.set("story", std::string(40 + number % 50, 'a'));
    return saves;
}

struct FirstFarm {
    struct Plot {
        std::vector<int> water;
        std::optional<std::string> crop;
        TROUPE_FIELDS(water, crop)
    };
    int gold = 0;
    std::vector<Plot> plots{};
    std::map<std::string, int> herd{};
    std::string name{};
    TROUPE_FIELDS(gold, plots, herd, name)
};

struct LaterFarm {
    struct Plot {
        bool fenced = true;
        std::optional<std::string> crop;
        std::vector<int> water;
        TROUPE_FIELDS(fenced, crop, water)
    };
    std::map<std::string, int> herd{};
    int debt = 0;
    std::vector<Plot> plots{};
    std::int64_t gold = 0;
    TROUPE_FIELDS(herd, debt, plots, gold)
};

struct WrongFarm {
    struct Plot {
        std::optional<int> crop;
        TROUPE_FIELDS(crop)
    };
    std::vector<Plot> plots;
    TROUPE_FIELDS(plots)
};

/// One running copy of a game.
struct SavingGame {
    Notice notice;
    SaveKeeper keeper;
    Saves saves = keeper.latest().common();

    explicit SavingGame(const Folder& folder) : keeper(open_storage(folder.path()), notice) {}

    void save() {
        keeper.offer(SaveSlots(saves), 0);
        keeper.flush();
        keeper.check_written();
    }
    void save(std::string_view key, int value) {
        saves.set(key, value);
        save();
    }
};

struct SaveFiles : testing::Test {
    Folder folder;

    void store(int number) const {
        SavingGame game(folder);
        game.saves = generation(number);
        game.save();
    }
    ProfileFiles::Loaded both() const {
        return ProfileFiles().load(open_storage(folder.path())->files());
    }
    Saves stored() const { return both().saves.saves; }
    Context started() const {
        return Context({.saves = stored(), .preferences = Preferences(both().preferences.saves)});
    }
    void copy_in(const std::string& sample, const std::string& name) const {
        folder.write(name, read_file(project_file("tests/app/stored/" + sample)));
    }
    static void set_music(SavingGame& game, double music) {
        Preferences changed = game.keeper.preferences();
        changed.set_volumes({.music = music});
        game.keeper.change_preferences(game.keeper.preferences(), changed);
        game.save();
    }
    std::string listing() const {
        const Saves saves = stored();
        std::string text;
        for (const auto& [key, value] : saves.all())
            text += key + std::to_string(saves.get(key, 0));
        return text;
    }
    /// Unlike a lack of permission, this stops root too.
    void make_unreadable(const std::string& name) const {
        std::filesystem::rename(folder.path(name), folder.path(name + ".real"));
        std::filesystem::create_symlink(name, folder.path(name));
    }
    /// -1 unless it is whole.
    int loaded() const {
        const Saves saves = stored();
        const int number = saves.get("number", 0);
        return saves.all() == generation(number).all() ? number : -1;
    }
};

} // namespace

TEST(Saves, KeepEachTypeAndRefuseOneThatDoesNotFit) {
    Saves saves;
    saves.set("coins", 300);
    saves.set("time", 1.5);
    saves.set("won", true);
    saves.set("name", "Zoë");
    const Saves copy = saves;
    EXPECT_TRUE(saves.get("coins", 0) == 300 && saves.get("coins", 0.5) == 300);
    EXPECT_TRUE(saves.get("won", false) && saves.get("name", "") == "Zoë" &&
                saves.get("no", 7) == 7);
    EXPECT_REFUSED(saves.get("time", 0), "\"time\" holds 1.5");
    EXPECT_REFUSED(saves.get("coins", std::uint8_t{}), "\"coins\" holds 300");
    EXPECT_REFUSED(saves.get("name", 0), "\"name\" holds \"Zoë\"");
    EXPECT_REFUSED(saves.set("film", std::string(Saves::max_bytes, 'a')), "past 16 MB");
    saves.clear();
    EXPECT_EQ(saves.digest(), Saves().digest());
    EXPECT_EQ(copy.get("time", 0.0), 1.5);
}

TEST(Preferences, KeepOnlyTheControlsThatThePlayerChanged) {
    Context before;
    before.rebind("jump", Key::enter); // which was all that start had on the keyboard
    ControlMap newer;
    newer.bind("dash", {Key::c}).bind("left", {Key::j});
    Context after({.controls = newer, .preferences = before.preferences()});
    EXPECT_THAT(after.controls().sources("jump", false), ElementsAre(Key::enter));
    EXPECT_THAT(after.controls().sources("jump", true), ElementsAre(Pad::a));
    EXPECT_THAT(after.controls().sources("start", false), ElementsAre(Key::space));
    EXPECT_THAT(after.controls().sources("left", false), ElementsAre(Key::left, Key::a, Key::j));
    after.rebind("left", Key::j, 1); // another player's, for the same action
    EXPECT_THAT(after.controls().sources("left", false), ElementsAre(Key::left, Key::a));
    after.reset_controls();
    EXPECT_THAT(after.preferences().table().all(), IsEmpty());
}

TEST_F(SaveFiles, ADamagedSaveFallsBackToTheBackupAndIsSetAside) {
    store(1);
    store(2);
    const std::string whole = read_file(folder.path("save"));
    for (std::size_t at = 0; at < whole.size(); at += 3) {
        folder.write("save", whole.substr(0, at));
        EXPECT_EQ(loaded(), 1);
        folder.write("save", std::string(whole).replace(at, 1, 1, static_cast<char>(~whole[at])));
        EXPECT_EQ(loaded(), 1);
    }
    store(3); // must not make the damaged one the backup
    std::filesystem::remove(folder.path("save"));
    EXPECT_EQ(loaded(), 1);
    EXPECT_EQ(read_file(folder.path("save.damaged")).size(), whole.size());
}

TEST_F(SaveFiles, ADiskThatFillsAtAnyByteLeavesTheOldSave) {
    store(1);
    const auto size = std::filesystem::file_size(folder.path("save"));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    for (rlim_t room = 0; room < size + 20; room += 5) {
        const rlimit tight{room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        const std::string error = error_of([&] { store(49); });
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_THAT(error, HasSubstr("cannot be written"));
        EXPECT_EQ(loaded(), 1);
    }
    std::signal(SIGXFSZ, handler);
}

TEST_F(SaveFiles, AKillAtAnyMomentLeavesAWholeSave) {
    store(1);
    Random random(1);
    for (int round = 0, last = 1; round < 30; ++round) {
        const pid_t writer = fork();
        if (writer == 0) {
            for (int number = last;;) store(++number);
        }
        std::this_thread::sleep_for(std::chrono::microseconds(random.between(0, 15'000)));
        kill(writer, SIGKILL);
        waitpid(writer, nullptr, 0);
        ASSERT_GE(loaded(), last);
        last = loaded();
    }
    store(0);
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
        names.push_back(entry.path().filename());
    EXPECT_THAT(names, testing::UnorderedElementsAre("save", "save.backup", "lock"));
}

TEST_F(SaveFiles, TheFirstFormatStillOpensAndALaterOneIsLeftAlone) {
    copy_in("version_1.save", "save");
    const Context ctx = started();
    EXPECT_TRUE(ctx.saves().get("coins", 0) == -300 && ctx.saves().get("time", 0.0) == 1.5 &&
                ctx.saves().get("name", "") == "Zoë");
    EXPECT_THAT(ctx.controls().sources("jump", false), ElementsAre(Key::j));
    folder.write("save", Envelope{"TROUPSAV", "", 3}.seal(""));
    EXPECT_REFUSED(loaded(), "from a later release");
}

TEST_F(SaveFiles, TheFirstFormatsVolumesAndBindingsMoveOverOnce) {
    copy_in("version_1_options.save", "save");
    SavingGame game(folder);
    EXPECT_EQ(game.saves.all().size(), 1);
    game.save("coins", 4);
    EXPECT_TRUE(std::filesystem::exists(folder.path("preferences")));
    EXPECT_EQ(started().volumes().music, 0.25);
    EXPECT_THAT(started().controls().sources("jump", false), ElementsAre(Key::j));
    game.keeper.change_preferences(game.keeper.preferences(), {});
    game.save();
    EXPECT_THAT(started().preferences().table().all(), IsEmpty());
    EXPECT_EQ(listing(), "coins4");
}

TEST_F(SaveFiles, TheSecondFormatAndTheFirstOfPreferencesStillOpen) {
    copy_in("version_2.save", "save");
    copy_in("version_1.preferences", "preferences");
    const Context ctx = started();
    EXPECT_THAT(ctx.saves().get("bag", std::vector<int>()), ElementsAre(3, -4));
    EXPECT_EQ(ctx.saves().get("doors", std::map<std::string, std::optional<Vec2>>()).at("north"),
              (Vec2{1.5, 2}));
    EXPECT_TRUE(ctx.volumes().music == 0.25 && ctx.full_screen());
    EXPECT_THAT(ctx.controls().sources("jump", false), ElementsAre(Key::j));
}

TEST_F(SaveFiles, DamagedPreferencesFallBackToTheirBackupAndLeaveTheSaveAlone) {
    SavingGame game(folder);
    game.save("coins", 4);
    const std::string save = read_file(folder.path("save"));
    set_music(game, 0.1);
    set_music(game, 0.2);
    EXPECT_EQ(started().volumes().music, 0.2);
    folder.write("preferences", "torn");
    EXPECT_EQ(started().volumes().music, 0.1);
    SavingGame next(folder);
    set_music(next, 0.3);
    EXPECT_EQ(read_file(folder.path("preferences.damaged")), "torn");
    EXPECT_EQ(read_file(folder.path("save")), save);
}

TEST_F(SaveFiles, AStructIsReadByALaterVersionOfItself) {
    SavingGame game(folder);
    game.saves.set("farm", FirstFarm{7, {{{1, 2}, "kale"}, {{3}, {}}}, {{"ox", 2}}, "Dell"});
    game.save();
    const LaterFarm farm = stored().get("farm", LaterFarm{.debt = 9});
    EXPECT_TRUE(farm.gold == 7 && farm.debt == 9 && farm.herd.at("ox") == 2);
    ASSERT_EQ(farm.plots.size(), 2);
    EXPECT_TRUE(farm.plots[0].crop == "kale" && !farm.plots[1].crop && farm.plots[1].fenced);
    EXPECT_THAT(farm.plots[0].water, ElementsAre(1, 2));
    EXPECT_EQ(stored().get("other", LaterFarm{.gold = 3}).gold, 3);
}

TEST(Saves, AStructThatCannotBeReadGivesItsPathAndStaysAsItWas) {
    const FirstFarm farm{7, {{{1}, {}}, {{2, 3}, "kale"}}};
    Saves saves;
    saves.set("farm", farm);
    saves.set("gold", 1);
    saves.put("torn", Saves::Encoded{encode(farm).substr(0, encode(farm).find("kale") + 2)});
    const Saves before = saves;
    EXPECT_REFUSED(saves.get("farm", WrongFarm{}),
                   "saves: farm.plots[1].crop: holds text, not a whole number");
    EXPECT_REFUSED(saves.get("torn", farm), "saves: torn.plots[1].crop: is cut off");
    EXPECT_REFUSED(saves.get("farm", ""), "\"farm\" holds a struct or a container");
    EXPECT_REFUSED(saves.get("gold", farm), "\"gold\" holds 1");
    EXPECT_TRUE(saves.all() == before.all());
}

TEST_F(SaveFiles, TheLastOfManyQuickChangesIsWritten) {
    Notice notice;
    SaveKeeper keeper(open_storage(folder.path()), notice);
    for (int number = 1; number <= 9; ++number) keeper.offer(SaveSlots(generation(number)), 30);
    keeper.flush();
    EXPECT_EQ(loaded(), 9);
}

TEST_F(SaveFiles, EachOfTwoCopiesWritesOnlyTheKeysThatItChanged) {
    SavingGame first(folder);
    first.saves.set("gone", 1);
    first.saves.set("odd", std::nan(""));
    first.save("level", 1);
    SavingGame stale(folder);
    first.saves.erase("gone");
    first.saves.erase("odd");
    first.save("level", 2);
    stale.save("volume", 3);
    EXPECT_EQ(listing(), "level2volume3");
    first.save("volume", 4);
    stale.save("hat", 5); // its earlier change is not made again
    EXPECT_EQ(listing(), "hat5level2volume4");
    std::filesystem::remove(folder.path("save"));
    EXPECT_EQ(listing(), "level2volume4");
    first.saves.clear();
    first.save();
    EXPECT_EQ(listing(), "");
}

TEST_F(SaveFiles, ASaveThatIsLostWhileTheGameRunsIsWrittenWholeAgain) {
    SavingGame game(folder);
    game.save("a", 1);
    game.save("b", 2);
    folder.write("save", "torn");
    game.save("c", 3);
    EXPECT_EQ(listing(), "a1b2c3");
    std::filesystem::remove_all(folder.path());
    game.save("d", 4);
    EXPECT_EQ(listing(), "a1b2c3d4");
}

TEST_F(SaveFiles, ASaveThatCannotBeReadFallsBackToTheBackupAndIsNotLost) {
    store(1);
    store(2);
    make_unreadable("save");
    EXPECT_EQ(loaded(), 1);
    store(3);
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path("save.damaged")));
    for (const std::string name : {"save", "save.backup"}) {
        std::filesystem::remove(folder.path(name));
        folder.write(name + "/inside", "mine");
        EXPECT_EQ(loaded(), name == "save" ? 1 : 4);
        store(name == "save" ? 4 : 5);
    }
    EXPECT_EQ(loaded(), 5);
    EXPECT_EQ(read_file(folder.path("save.damaged.2/inside")), "mine");
}

TEST_F(SaveFiles, ARunThatCouldReadNoSaveDoesNotWriteOverIt) {
    store(7);
    make_unreadable("save");
    make_unreadable("save.backup");
    SavingGame game(folder);
    std::filesystem::rename(folder.path("save.real"), folder.path("save"));
    EXPECT_REFUSED(game.save("number", 1), "save: ");
    EXPECT_EQ(loaded(), 7);
}

TEST_F(SaveFiles, ALaterReleasesSaveThatAppearsMeanwhileIsLeftAlone) {
    SavingGame game(folder);
    game.save("a", 1);
    const std::string later = Envelope{"TROUPSAV", "", 3}.seal("");
    folder.write("save", later);
    EXPECT_REFUSED(game.save("a", 2), "from a later release");
    EXPECT_EQ(read_file(folder.path("save")), later);
}

TEST(Saves, ChangesSurviveBeingStashed) {
    Saves after = generation(2);
    after.erase("story");
    SaveChanges changes;
    changes.add(generation(1), after);
    EXPECT_EQ(SaveChanges::decode(changes.encode()).applied_to(generation(5)).all(), after.all());
}

TEST(Notice, ExplainsThenLeavesAMarkAndGoesOnceSavingWorks) {
    using namespace std::chrono_literals;
    const Image frame({320, 180});
    Notice notice;
    const auto shown = [&](std::chrono::seconds now) {
        if (!notice.update(now)) return Area{};
        return find_color(notice.over(frame, frame.size()), rgb(0xb01838));
    };
    EXPECT_TRUE(shown(0s).empty());
    notice.cannot_save("save: no room");
    EXPECT_EQ(shown(100s).width, 320);
    notice.cannot_save("save: no room");
    EXPECT_THAT(shown(111s).width, AllOf(testing::Gt(0), testing::Lt(80)));
    notice.can_save();
    EXPECT_TRUE(shown(112s).empty());
}

TEST(Saves, AnyTitleNamesOneFolder) {
    EXPECT_EQ(folder_name("Zoë's Day"), "Zoë's Day");
    EXPECT_EQ(folder_name("../a/b%"), "%2E%2E%2Fa%2Fb%25");
    EXPECT_EQ(folder_name(std::string(300, 'a')).size(), 17);
}

} // namespace troupe::test
