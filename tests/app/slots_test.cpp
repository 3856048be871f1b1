#include "app/live_input.hpp"
#include "app/recording_file.hpp"
#include "app/slot_names.hpp"
#include "core/files.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

#include <troupe/studio/test_run.hpp>

#include <sys/wait.h>

#include <csignal>
#include <thread>

namespace troupe::test {
namespace {

using namespace detail;

struct SlotUser {
    int ticks = 0;
    int jumps = 0;

    void tick(Context& ctx) {
        ++ticks;
        jumps += ctx.input().pressed("jump") ? 1 : 0;
    }
    static void draw(Canvas& /*canvas*/) {}
    TROUPE_FIELDS(ticks, jumps)
};

Saves with_gold(int gold) {
    Saves saves;
    saves.set("gold", gold);
    return saves;
}

/// A running game with real files, whose calls the test makes between ticks.
struct SlotRun {
    Notice notice;
    Profile profile;
    LiveInput live{{}, profile, {}};
    Runner runner{Session({}, nullptr, maker_of<SlotUser>(),
                          {.saves = profile.saves(), .slots = profile.slots()})};
    Context& ctx = runner.session().context();
    SaveSlots& slots = ctx.slots();

    explicit SlotRun(const Folder& folder) : profile(folder.path(), 60, notice) {
        runner.add_listener(profile);
    }
    void settle() {
        do {
            runner.cut();
            runner.add_input(live.next_input(runner.session()));
            runner.play();
        } while (slots.waiting());
        profile.keeper()->flush();
        profile.keeper()->check_written();
    }
    Saves& open(const std::string& name) {
        slots.open(name);
        settle();
        return ctx.saves();
    }
    void start(const std::string& name, int gold) {
        slots.start(name);
        ctx.saves().set("gold", gold);
        slots.set_summary(gold);
        settle();
    }
};

struct Slots : testing::Test {
    Folder folder;

    int gold_in(const std::string& name) const {
        SlotRun run(folder);
        run.slots.load(name);
        run.settle();
        return run.ctx.saves().get("gold", -1);
    }
    Outcome play(const std::string& orders, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {program("awkward"), "do " + orders});
        return run(flags, {"SDL_VIDEODRIVER=dummy", "XDG_DATA_HOME=" + folder.path()});
    }
};

} // namespace

TEST_F(Slots, AnOpenOneKeepsEveryChangeAndALoadedOneOnlyWhatIsSaved) {
    TestRun<SlotUser> run({.saves = with_gold(9), .slots = {{"a", with_gold(1)}}});
    Context& ctx = run.context();
    ctx.slots().open("a");
    EXPECT_REFUSED(ctx.saves(), "from the next tick");
    run.step();
    ctx.saves().set("gold", ctx.saves().get("gold", 0) + 1);
    ctx.slots().set_summary("cave");
    EXPECT_EQ(ctx.slots().info("a").summary(""), "cave");
    ctx.slots().load("a");
    run.step();
    ctx.saves().set("gold", 3);
    ctx.slots().save("b");
    ctx.saves().set("gold", 4);
    EXPECT_EQ(run.slot("a").get("gold", 0), 2);
    ctx.slots().copy("a", "c");
    ctx.slots().erase("a");
    ctx.slots().close();
    ctx.quit();
    run.step(5);
    EXPECT_TRUE(ctx.quitting() && !ctx.slots().has("a"));
    EXPECT_EQ(run.slot("b").get("gold", 0), 3);
    EXPECT_EQ(run.slot("c").get("gold", 0), 2);
    EXPECT_EQ(ctx.saves().get("gold", 0), 9);
}

TEST_F(Slots, TheGameWaitsForOneThatComesLateAndLosesNoPress) {
    Session session({}, nullptr, maker_of<SlotUser>());
    const SlotUser& game = static_cast<GameOf<SlotUser>&>(session.game()).game;
    session.context().slots().open("a");
    session.tick({{.players = {{.pressed = ControlMap().action("jump")}}}});
    session.tick({});
    EXPECT_EQ(game.ticks, 0);
    session.tick({.slot = StoredSlot{"a", with_gold(1)}});
    session.tick({.slot = StoredSlot{"a", with_gold(2)}});
    EXPECT_TRUE(game.ticks == 2 && game.jumps == 1);
    EXPECT_EQ(session.context().saves().get("gold", 0), 1);
}

TEST_F(Slots, RefuseWhatIsPastTheirLimits) {
    Context ctx;
    EXPECT_REFUSED(ctx.slots().open(std::string(4097, 'a')), "4,096 bytes");
    EXPECT_REFUSED(ctx.slots().set_summary(std::string(4097, 'a')), "4,096 bytes");
    for (int i = 0; i < 1000; ++i) ctx.slots().start(std::to_string(i));
    EXPECT_REFUSED(ctx.slots().save("more"), "erase one first");
    ctx.slots().erase("7");
    ctx.slots().save("more");
    EXPECT_EQ(ctx.slots().list().size(), 1000);
}

TEST_F(Slots, AnyNameHasASafeFileOfItsOwn) {
    const std::string longest(SaveSlots::max_name_bytes, 'a');
    const std::vector<std::string> names{"",      "../x", "CON",      "Zoé",
                                         "_41",   "a",    "a.backup", longest.substr(1),
                                         longest, "zoé",  "\xff"};
    SlotRun first(folder);
    for (const std::string& name : names) {
        first.slots.start(name);
        first.slots.set_summary(std::string(SaveSlots::max_summary_bytes, name[0]));
        EXPECT_THAT(file_of_slot(name), testing::MatchesRegex("slot-[-_a-z0-9]{0,64}"));
    }
    first.settle();
    std::vector<std::string> listed;
    for (const SlotInfo& slot : SlotRun(folder).slots.list()) {
        listed.push_back(slot.name);
        EXPECT_EQ(slot.summary(""), std::string(SaveSlots::max_summary_bytes, slot.name[0]));
    }
    EXPECT_EQ(listed, names);
}

TEST_F(Slots, AReleasedSaveBecomesTheFirst) {
    folder.write("save", read_file(project_file("tests/app/stored/version_1.save")));
    SlotRun run(folder);
    run.slots.save("1");
    run.ctx.saves().clear();
    run.settle();
    SlotRun next(folder);
    EXPECT_EQ(next.open("1").get("coins", 0), -300);
    EXPECT_THAT(next.slots.common().all(), IsEmpty());
}

TEST_F(Slots, ADamagedOrLaterOneIsListedLeftAloneAndKeptIfItIsReplaced) {
    for (const char* name : {"a", "b", "c", "b"}) SlotRun(folder).start(name, 1);
    SlotRun(folder).start("b", 2);
    for (const char* file : {"slot-a", "slot-a.backup", "slot-b"}) folder.write(file, "torn");
    const std::string later = Envelope{"TROUPSLT", "", 2}.seal("");
    folder.write("slot-d", later);
    SlotRun run(folder);
    EXPECT_EQ(run.slots.info("a").state, SlotState::damaged);
    EXPECT_EQ(run.slots.info("d").state, SlotState::newer);
    for (const char* name : {"a", "d"}) {
        run.open(name).set("gold", 5);
        run.settle();
        EXPECT_TRUE(run.slots.failed() && !run.slots.current() && run.notice.update({}));
    }
    EXPECT_TRUE(read_file(folder.path("slot-a")) == "torn" &&
                read_file(folder.path("slot-d")) == later);
    EXPECT_TRUE(gold_in("b") == 1 && gold_in("c") == 1);
    run.start("a", 6);
    run.slots.erase("d");
    run.settle();
    EXPECT_EQ(gold_in("a"), 6);
    EXPECT_EQ(read_file(folder.path("slot-a.damaged")), "torn");
    EXPECT_EQ(read_file(folder.path("slot-d.damaged")), later);
}

TEST_F(Slots, TwoCopiesMergeTheirKeysButANewGameReplacesAll) {
    SlotRun one(folder);
    SlotRun two(folder);
    one.start("a", 1);
    two.open("a").set("hat", 1);
    one.ctx.saves().set("gold", 2);
    one.settle();
    two.settle();
    const Saves merged = SlotRun(folder).open("a");
    EXPECT_TRUE(merged.get("gold", 0) == 2 && merged.has("hat"));
    one.start("a", 3);
    EXPECT_FALSE(SlotRun(folder).open("a").has("hat"));
}

TEST_F(Slots, OneIsNotOverwrittenUntilItsCopyIsStored) {
    SlotRun run(folder);
    run.start("a", 1);
    const std::string in_the_way =
        folder.path(file_of_slot("b") + "." + std::to_string(getpid()) + ".draft");
    std::filesystem::create_directories(in_the_way + "/full");
    run.slots.copy("a", "b");
    run.slots.start("a");
    EXPECT_THROW(run.settle(), Error);
    EXPECT_EQ(gold_in("a"), 1);

    std::filesystem::remove_all(in_the_way);
    run.settle();
    EXPECT_EQ(gold_in("a"), -1);
    EXPECT_EQ(gold_in("b"), 1);
}

TEST_F(Slots, CallsThatWaitAsTheWindowClosesAreStillCarriedOut) {
    SlotRun(folder).start("a", 1);
    SlotRun run(folder);
    run.ctx.saves().set("gold", 2);
    run.slots.copy("a", "backup");
    run.slots.save("a");
    run.profile.confirmed({.saves = run.slots});
    run.profile.keeper()->finish_calls();
    EXPECT_EQ(gold_in("backup"), 1);
    EXPECT_EQ(gold_in("a"), 2);

    play("open:new", {"--ticks", "1"});
    EXPECT_THAT(play("list quit").err, HasSubstr("slots: new()."));
}

TEST_F(Slots, AKillAtAnyMomentOfAMoveLeavesOneWholeWithItsOwnSummary) {
    SlotRun(folder).start("a", 1);
    Random random(1);
    for (int round = 0, last = 1; round < 20; ++round) {
        const pid_t writer = fork();
        if (writer == 0) {
            SlotRun run(folder);
            for (int gold = last + 1;; ++gold) {
                run.slots.erase(gold % 2 == 0 ? "a" : "b");
                run.start(gold % 2 == 0 ? "b" : "a", gold);
            }
        }
        std::this_thread::sleep_for(std::chrono::microseconds(random.between(0, 20'000)));
        kill(writer, SIGKILL);
        waitpid(writer, nullptr, 0);
        int best = 0;
        for (const SlotInfo& slot : SlotRun(folder).slots.list()) {
            ASSERT_EQ(gold_in(slot.name), slot.summary(0));
            best = std::max(best, slot.summary(0));
        }
        ASSERT_GE(best, std::exchange(last, best));
    }
}

TEST_F(Slots, ARewindPutsBackWhatWasChangedErasedOrBegun) {
    for (const char* name : {"a", "b"}) SlotRun(folder).start(name, 1);
    SlotRun run(folder);
    run.profile.keeper()->expect_rewinds();
    const Session before = run.runner.session();
    run.open("a").set("gold", 2);
    run.slots.erase("b");
    run.start("c", 3);
    EXPECT_TRUE(gold_in("a") == 2 && gold_in("b") == -1 && gold_in("c") == 3);
    run.runner.go_back(before);
    EXPECT_EQ(run.open("b").get("gold", 0), 1);
    EXPECT_TRUE(gold_in("a") == 1 && gold_in("b") == 1 && gold_in("c") == -1);
}

TEST_F(Slots, NothingIsErasedByATickThatIsNotConfirmed) {
    SlotRun(folder).start("a", 1);
    SlotRun run(folder);
    run.slots.erase("a");
    run.runner.predict_input({});
    run.runner.play();
    run.profile.keeper()->flush();
    EXPECT_EQ(gold_in("a"), 1);
    run.runner.confirm(1);
    run.profile.keeper()->flush();
    EXPECT_EQ(gold_in("a"), -1);
}

TEST_F(Slots, ARecordingHoldsOnlyThoseThatWereReadAndPlaysWithoutTheFiles) {
    play("start:a gem=ruby start:b summary:cave gem=opal quit");
    const std::string file = folder.path("run.rec");
    const Outcome live = play("list open:a show hat=1 quit", {"--record", file, "--hash"});
    EXPECT_THAT(live.err, AllOf(HasSubstr("slots: a() b(cave)."), HasSubstr("slot: gem=ruby.")));
    EXPECT_THAT(read_file(file), AllOf(HasSubstr("ruby"), Not(HasSubstr("opal"))));
    std::filesystem::remove_all(folder.path("troupe"));
    const Outcome again = play("list open:a show hat=1 quit",
                               {"--replay", file, "--headless", "--sync-test", "--hash"});
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(again.out, live.out);
}

TEST_F(Slots, OldInputOnNewCodeIsSavedOnlyIfItUndoesNothingInThem) {
    play("start:a level=9 start:b gem=1 quit");
    const std::string file = folder.path("run.rec");
    play("open:a coin=1 quit", {"--record", file});
    const std::vector<std::string> restart{"--resume", file, "--keep-saves"};
    for (const std::string orders : {"open:a coin=2", "open:a erase:a"})
        EXPECT_THAT(play(orders + " . . quit", restart).err, HasSubstr("not being saved"));
    EXPECT_THAT(play("open:a coin=1 . hat=1 open:b show quit", restart).err,
                HasSubstr("slot: gem=1."));
    EXPECT_THAT(play("open:a show quit").err, HasSubstr("slot: coin=1 hat=1 level=9."));
}

TEST_F(Slots, OldInputThatNoLongerBeginsAStoredOneCannotHaveItOverwritten) {
    const std::string file = folder.path("run.rec");
    play("start:a level=9 quit", {"--record", file});
    const Outcome again = play(". . . . start:a level=1 quit", {"--resume", file, "--keep-saves"});
    EXPECT_THAT(again.err, HasSubstr("not being saved"));
    EXPECT_THAT(play("open:a show quit").err, HasSubstr("slot: level=9."));
}

} // namespace troupe::test
