#include "support/art.hpp"
#include "support/desktop.hpp"
#include "support/expect.hpp"

#include <troupe/platform/platform.hpp>

#include <SDL.h>

#include <csignal>

namespace troupe::test {
namespace {

struct DummyWindow : testing::Test {
    DummyWindow() {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
        window = open_window({.title = "test", .size = {32, 16}, .scale = 4});
    }

    Input poll() {
        window->poll(devices);
        frame = devices.take_frame();
        return {devices.map(), frame};
    }

    std::unique_ptr<Platform> window;
    InputCollector devices{ControlMap()};
    InputFrame frame;
};

} // namespace

TEST(Letterbox, ScalesByWholeNumbersAndCentres) {
    EXPECT_EQ(letterbox({320, 180}, {1000, 700}), (Area{20, 80, 960, 540}));
    EXPECT_EQ(letterbox({320, 180}, {1920, 1080}), (Area{0, 0, 1920, 1080}));
    EXPECT_EQ(letterbox({320, 180}, {160, 200}), (Area{0, 55, 160, 90}));
}

TEST_F(DummyWindow, APadIsReadUnpluggedAndTakenBackUnderANewId) {
    for (int plugging = 0; plugging < 2; ++plugging) {
        const int index =
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0);
        EXPECT_TRUE(poll().has_pad());
        SDL_Joystick* pad = SDL_JoystickOpen(index);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 32767);
        const Input held = poll();
        EXPECT_TRUE(held.pressed("jump") && held.held("right") && held.stick().x == 1);
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(index);
        const Input gone = poll();
        EXPECT_TRUE(gone.released("jump") && gone.released("right") && gone.lost_pad());
    }
}

TEST_F(DummyWindow, TheMouseIsInCanvasPixelsAndLosingFocusLetsGo) {
    SDL_Event event{};
    event.button.type = SDL_MOUSEBUTTONDOWN;
    event.button.button = SDL_BUTTON_LEFT;
    event.button.state = SDL_PRESSED;
    event.button.x = 43;
    event.button.y = 8;
    SDL_PushEvent(&event);
    const Input clicked = poll();
    EXPECT_TRUE(clicked.pressed("click") && clicked.mouse() == (Point{10, 2}));
    event.window.type = SDL_WINDOWEVENT;
    event.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
    SDL_PushEvent(&event);
    EXPECT_TRUE(poll().released("click"));
}

TEST(RealWindow, OpensAtTheLargestScaleThatLeavesAFifthOfTheScreen) {
    const Desktop desktop;
    Process game = desktop.start({program("horde")});
    ASSERT_TRUE(desktop.focus("Last Light")) << game.errors_so_far();
    EXPECT_THAT(desktop.xdotool({"getactivewindow", "getwindowgeometry"}),
                testing::HasSubstr("960x540"));
}

TEST(RealWindow, KeysMoveThePlatformersHero) {
    const Desktop desktop;
    Process game = desktop.start({program("platformer")});
    ASSERT_TRUE(desktop.focus("Showtime")) << game.errors_so_far();
    // Nothing else near the start has the teal of his hat.
    const auto hero = [&] { return find_color(desktop.screen(), rgb(0x3fb8a8)); };
    const auto shows = [&](Color color) { return !find_color(desktop.screen(), color).empty(); };
    ASSERT_TRUE(eventually([&] { return shows(rgb(0x8a87b0)); })); // the menu's frame
    desktop.xdotool({"key", "Return"});
    Area start;
    ASSERT_TRUE(eventually([&] { return !shows(rgb(0x8a87b0)) && !(start = hero()).empty(); }));
    desktop.xdotool({"keydown", "Left"});
    EXPECT_TRUE(eventually([&] { return !hero().empty() && hero().x < start.x - 60; }));
    game.signal(SIGTERM); // which is as closing the window
    EXPECT_EQ(game.wait().status, 0) << game.errors_so_far();
}

TEST(RealWindow, KeepsAWholeScaleWhenResizedAndInFullScreen) {
    const Desktop desktop;
    const Process game = desktop.start({program("hello")});
    ASSERT_TRUE(desktop.focus("Hello")) << game.errors_so_far();
    const auto canvas = [&] { return find_color(desktop.screen(), rgb(0x2b2848)); };
    EXPECT_TRUE(eventually([&] { return canvas().size() == Size{960, 540}; })) << canvas();
    desktop.xdotool({"getwindowfocus", "windowsize", "750", "500"});
    EXPECT_TRUE(eventually([&] { return canvas().size() == Size{640, 360}; })) << canvas();
    desktop.xdotool({"key", "F11"});
    EXPECT_TRUE(eventually([&] { return canvas() == Area{0, 40, 1280, 720}; })) << canvas();
    desktop.xdotool({"key", "alt+Return"});
    EXPECT_TRUE(eventually([&] { return canvas().size() == Size{640, 360}; })) << canvas();
}

} // namespace troupe::test
