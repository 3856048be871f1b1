#include "core/files.hpp"
#include "support/art.hpp"
#include "support/desktop.hpp"
#include "support/files.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

struct Walk {
    Point at{2, 1};

    void tick(Context& ctx) { at = at + ctx.input().direction(); }
    void draw(Canvas& canvas) const { canvas.dot(at, red); }
};

struct Crier {
    explicit Crier(Context& ctx) { ctx.announce("lives", ctx.flag<int>("lives")); }
    static void tick(Context& ctx) {
        ctx.announce("x", ctx.input().mouse(1).x * ctx.flag<double>("pace"));
    }
    static void draw(Canvas& /*canvas*/) {}
};

struct RoomTour {
    Stage stage;

    explicit RoomTour(Context& ctx) : stage(ctx.assets().map("room.tmx")) {
        stage.spawn_objects(ctx);
    }
    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas) const { stage.draw(canvas); }
};

struct Room : Files {
    Room() {
        std::filesystem::copy(project_file("tests/studio/room"), folder.path());
        dress("r");
        write("hero.character.json", R"({"sprite": "hero.png", "control": "top_down"})");
    }
    void dress(const std::string& color) const {
        Image image({16, 16}, image_of(color).at({}));
        write("hero.png", encode_png(image));
    }
};

} // namespace

TEST(TestRun, PressesActionsAndComparesAFrame) {
    const Folder folder;
    TestRun<Walk> run({.settings = {.size = {8, 4}}});
    run.hold("right");
    run.step(3);
    run.release("right");
    run.press(Key::s);
    run.step(2);
    EXPECT_EQ(run->at, (Point{5, 2}));

    const std::string stored = folder.path("walk.png");
    EXPECT_THAT(run.difference_from(stored), HasSubstr("no such file"));
    std::filesystem::rename(folder.path("walk.actual.png"), stored);
    EXPECT_EQ(run.difference_from(stored), "");
    run.play(folder.write("in.txt", "0 left down\n2 left up"));
    EXPECT_THAT(run.difference_from(stored), HasSubstr("in 2 pixels, within 3x1 at 3,2"));
    EXPECT_REFUSED(run.press("jmup"), "did you mean \"jump\"?");
}

TEST(TestRun, TakesFlagsAndKeepsAnnouncements) {
    const Settings settings{.flags = {{"lives", 3}, {"pace", 0.5}}};
    TestRun<Crier> run({.settings = settings, .flags = {{"pace", 2}}});
    run.move_mouse({7, 0}, 1);
    run.step(2);
    EXPECT_THAT(run.announcements(), ElementsAre(Announcement{"lives", 3}, Announcement{"x", 14.0},
                                                 Announcement{"x", 14.0}));
    EXPECT_EQ(run.context().input().mouse(), Point());
    EXPECT_REFUSED(run.context().flag<int>("lifes"), "did you mean \"lives\"?");
    EXPECT_REFUSED(run.context().flag<bool>("lives"), "lives is 3, which is not of the type");
    EXPECT_REFUSED(TestRun<Crier>({.settings = settings, .flags = {{"lives", "many"}}}),
                   "takes a value like 3");
    EXPECT_REFUSED(TestRun<Crier>({.settings = settings, .flags = {{"god", true}}}),
                   "has no \"god\"");
}

TEST_F(Room, ASaveIsNoticedOnceAndABrokenFileLeavesTheOldOneInUse) {
    TestRun<RoomTour> run({.settings = {.assets = folder.path()}});
    Assets& assets = run.context().assets();
    const auto look = [&] {
        EXPECT_FALSE(assets.files_changed()); // it may still be being written
        EXPECT_TRUE(assets.files_changed());
        EXPECT_FALSE(assets.files_changed());
        assets.reload();
        run.step();
    };
    run.hold("right");
    run.step(20);
    run.release("right");
    run.step();
    const Area hero = find_color(run.frame(), red);

    write("hero.png", read_file(folder.path("hero.png")).substr(0, 40));
    look();
    EXPECT_THAT(assets.faults(), ElementsAre(HasSubstr("hero.png")));
    std::filesystem::remove(folder.path("hero.character.json"));
    write("room.tmx", "<map");
    look();
    EXPECT_EQ(assets.faults().size(), 2);
    EXPECT_EQ(find_color(run.frame(), red), hero);
    EXPECT_EQ(RoomTour(run.context()).stage.actors().size(), 1);

    // Sound as a file, but not as a stage's map.
    write("room.tmx",
          tmx({4, 4}, R"(<objectgroup><object id="1" type="perspective"/></objectgroup>)"));
    write("hero.character.json", R"({"sprite": "hero.png"})");
    dress("g");
    look();
    EXPECT_THAT(assets.faults(), ElementsAre(HasSubstr("room.tmx: a perspective band")));
    EXPECT_EQ(find_color(run.frame(), green), hero);
    EXPECT_EQ(run->stage.actors().size(), 1);
}

TEST_F(Room, ABrokenProjectStillGivesItsOtherLevels) {
    for (const char* name : {"keep.ldtk", "tiles.png"})
        write(name, read_file(project_file("examples/dungeon/assets/") + name));
    const auto all = assets();
    all->map("keep.ldtk", "Gate");
    write("keep.ldtk", "{");
    write("tiles.png", "");
    all->reload();
    all->reload();
    EXPECT_EQ(all->map("keep.ldtk", "Hall")->level.name, "Hall");
    EXPECT_THAT(all->faults(), ElementsAre(HasSubstr("not valid JSON")));
    EXPECT_REFUSED(all->sprite("none.png"), "no such file");
}

TEST_F(Room, TheRealWindowReloadsShowsFaultsAndScrubs) {
    const Desktop desktop;
    Process game = desktop.start({program("troupe"), "play", folder.path("room.tmx")});
    ASSERT_TRUE(desktop.focus("room.tmx")) << game.errors_so_far();
    const auto seen = [&](Color color) { return find_color(desktop.screen(), color); };
    ASSERT_TRUE(eventually([&] { return !seen(red).empty(); }));
    const Area start = seen(red);

    desktop.xdotool({"key", "F1", "keydown", "Right"});
    EXPECT_TRUE(eventually([&] { return seen(rgb(0x60ff80)).x > start.x + 30; })); // its box
    desktop.xdotool({"keyup", "Right", "getwindowfocus", "mousemove", "--window", "%1", "1", "515",
                     "click", "1", "key", "F1"});
    EXPECT_TRUE(eventually([&] { return seen(red) == start; }));

    write("hero.png", "half");
    EXPECT_TRUE(eventually([&] { return seen(rgb(0xb01838)).width == 960; }));
    EXPECT_TRUE(game.says("the last good version stays in use"));
    dress("g");
    EXPECT_TRUE(eventually([&] { return seen(green) == start && seen(rgb(0xb01838)).empty(); }));
}

TEST(Gif, HasThirtyFramesASecondAndBeginsAsTheScreenshotDoes) {
    const Folder folder;
    const std::string input = folder.write("in.txt", "0 right down");
    const auto play = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {program("hello"), "--headless", "--input", input});
        return run(flags);
    };
    play({"--ticks", "69", "--gif-from", "10", "--gif", folder.path("clip.gif")});
    play({"--ticks", "10", "--screenshot", folder.path("shot.png")});
    const std::string gif = read_file(folder.path("clip.gif"));
    EXPECT_TRUE(decode_image(gif) == decode_image(read_file(folder.path("shot.png"))));
    int frames = 0;
    int hundredths = 0;
    for (auto at = gif.find("\x21\xf9\x04"); at != std::string::npos; ++frames) {
        hundredths += gif[at + 4];
        at = gif.find("\x21\xf9\x04", at + 1);
    }
    EXPECT_TRUE(frames == 30 && hundredths == 100) << frames << " " << hundredths;
    EXPECT_THAT(play({"--gif", folder.path()}).err, HasSubstr("cannot be written"));
}

} // namespace troupe::test
