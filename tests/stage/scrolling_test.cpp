#include "gfx/screen.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

constexpr Color hill_color = rgb(0xff00ff);
constexpr Color lift_color = rgb(0x00ffff);

Picture block_of(Color color, Size size = {8, 8}) { return Picture(Image(size, color)); }

/// A hill at half parallax, a post on the ground, and a hero whom the camera follows.
struct Scrolling : testing::Test {
    static Map land() {
        Map map = Map::blank({64, 64});
        Layer& hills = map.layers[static_cast<std::size_t>(map.add_layer("hills"))];
        hills.image = block_of(hill_color);
        hills.offset = {150, 110};
        hills.parallax = {0.5, 0.5};
        map.add_layer("actors");
        return map;
    }

    Scrolling() {
        stage.spawn({.at = {320, 205}, .picture = block_of(red)});
        hero = stage.spawn({.at = {300, 200}, .box = Rect{0, 0, 8, 8}, .picture = block_of(green)})
                   .id();
        stage.camera().follow(hero);
        stage.camera().smoothing = 0;
        stage.tick(ctx);
    }

    void draw(bool smooth, double slice) {
        Canvas canvas = screen.begin(rgb(0x203040), smooth);
        before(canvas);
        stage.draw(canvas, slice);
        after(canvas);
    }

    /// As a platform would show it.
    Image window(double slice = 1) {
        draw(true, slice);
        Image shown({96 * 6, 64 * 6}, black);
        for (const Plane& plane : screen.planes()) {
            for (const auto& [from, to] : plane.pieces(6)) {
                const Picture part({plane.image, [](const Image*) {}}, from);
                Canvas(shown).draw(
                    part, to.corner(),
                    {.scale = {1.0 * to.width / from.width, 1.0 * to.height / from.height}});
            }
        }
        return shown;
    }

    /// The most that a channel differs between the planes, unshifted, and a plain drawing.
    int difference() {
        draw(true, 1);
        const Image planes = screen.flattened();
        draw(false, 1);
        const Image& plain = screen.flattened();
        int most = 0;
        for (std::size_t i = 0; i < plain.pixels().size(); ++i) {
            for (const int shift : {0, 8, 16}) {
                const auto channel = [&](const Image& image) {
                    return static_cast<int>(image.pixels()[i] >> shift & 255);
                };
                most = std::max(most, std::abs(channel(planes) - channel(plain)));
            }
        }
        return most;
    }

    Context ctx{{.size = {96, 64}}};
    Stage stage{land(), MapUse::scenery};
    ActorId hero;
    detail::Screen screen{{96, 64}};
    std::function<void(Canvas&)> before = [](Canvas&) {};
    std::function<void(Canvas&)> after = [](Canvas& canvas) {
        canvas.fill_rect({2, 2, 9, 3}, blue);
    };
};

struct FineMenu {
    Menu menu{{.theme = {.detailed = true}, .width = 40}};

    void tick(Context& ctx) {
        menu.begin(ctx);
        for (const char* label : {"a", "b", "c"}) menu.button(ctx, label);
    }
    void draw(Canvas& canvas) const {
        canvas.fill_rect({0, 0, 4, 1}, red);
        canvas.seen_from({-1, 0}).clipped({0, 0, 2, 1}).detailed().fill_rect({1, 0, 99, 1}, green);
        canvas.dot({2, 0}, blue);
        menu.draw(canvas);
    }
};

} // namespace

TEST_F(Scrolling, EachLayerMovesByItsOwnShareAndTheHeroAndHudStandStill) {
    const Image first = window();
    ASSERT_EQ(find_color(first, hill_color).size(), (Size{48, 48}));
    stage[hero].set_velocity({40, -40}); // four of the window's pixels in a tick
    for (int tick = 0; tick < 6; ++tick) {
        stage.tick(ctx);
        for (const int half : {1, 2}) {
            const Image now = window(half / 2.0);
            const int gone = 2 * tick + half;
            EXPECT_EQ(find_color(now, red), find_color(first, red).moved({-2 * gone, 2 * gone}));
            EXPECT_EQ(find_color(now, hill_color),
                      find_color(first, hill_color).moved({-gone, gone}));
            for (const Color still : {green, blue})
                EXPECT_EQ(find_color(now, still), find_color(first, still));
        }
    }
}

TEST_F(Scrolling, AZoomedViewMovesByTheWindowsPixelsToo) {
    stage.camera().zoom = 1.5;
    const Area post = find_color(window(), red);
    ASSERT_EQ(post.size(), (Size{72, 72}));
    for (int step = 1; step < 12; ++step) {
        stage.camera().look_at({304 + step / 9.0, 204});
        EXPECT_EQ(find_color(window(), red), post.moved({-step, 0}));
    }
}

TEST_F(Scrolling, ALiftStandsAsStillAsTheHeroWhoRidesIt) {
    const Actor lift = stage.spawn(
        {.at = {296.3, 208}, .tags = stage.tag("wall"), .picture = block_of(lift_color, {16, 4})});
    lift.set_prop(true);
    lift.set_carries(true);
    stage.control(hero, Platformer{});
    const auto step = [&, id = lift.id()] {
        stage[id].move_to(stage[id].position() + Vec2{0.125, 0});
        stage.tick(ctx);
    };
    for (int tick = 0; tick < 5; ++tick) step();
    const Image first = window();
    for (int tick = 0; tick < 12; ++tick) {
        step();
        const Image now = window();
        EXPECT_EQ(find_color(now, green), find_color(first, green));
        EXPECT_EQ(find_color(now, lift_color), find_color(first, lift_color));
    }
    EXPECT_GT(stage[hero].position().x, 301);
}

TEST_F(Scrolling, AViewportShowsNothingOutsideItsAreaAndNoGapInside) {
    Map map = land();
    map.background = white;
    stage = Stage(map, MapUse::scenery);
    after = [&](Canvas& canvas) {
        canvas.clear(black);
        stage.draw(canvas, {stage.camera(), {10, 20, 30, 15}});
    };
    for (const double x : {500.0, 500.2, 500.5, 500.8}) {
        stage.camera().look_at({x, x});
        const Image shown = window();
        EXPECT_EQ(find_color(shown, white), (Area{60, 120, 180, 90}));
        EXPECT_EQ(std::ranges::count(shown.pixels(), to_pixel(white)), 180 * 90);
    }
}

TEST_F(Scrolling, BlendsSeeThroughThePlanes) {
    stage[hero].teleport({300.4, 200.3});
    stage.tick(ctx);
    before = [](Canvas& canvas) { canvas.fill_rect({16, 6, 50, 40}, rgb(0x806020)); };
    for (const Blend blend : {Blend::normal, Blend::add, Blend::multiply, Blend::erase}) {
        Actor glow = stage.spawn({.at = {290, 190}, .picture = block_of(rgb(0x4080c0), {70, 16})});
        glow.look().blend = blend;
        glow.look().alpha = 0.5;
        after = [&](Canvas& canvas) {
            canvas.fill_rect({0, 0, 50, 40}, white.with_alpha(60));
            canvas.fill_circle({44, 30}, 12, rgb(0x908070).with_alpha(200), blend);
            canvas.clipped({0, 60, 9, 9}).clear();
        };
        for (const double zoom : {1.0, 2.0, 0.5}) {
            stage.camera().zoom = zoom;
            EXPECT_LE(difference(), 2) << static_cast<int>(blend) << " at " << zoom;
        }
        glow.remove();
    }
}

TEST_F(Scrolling, ALitStageKeepsItsPlanesApartAndHasTheSameColours) {
    stage.lighting().ambient = rgb(0x808080);
    const Image first = window();
    const auto dimmed = [](Color color) {
        const auto half = [](int channel) { return static_cast<std::uint8_t>((channel + 1) / 2); };
        return Color{half(color.r), half(color.g), half(color.b)};
    };
    stage[hero].set_velocity({20, 0});
    for (int tick = 1; tick < 8; ++tick) {
        stage.tick(ctx);
        const Image now = window();
        for (const auto& [color, pace] : {std::pair{red, 2}, {hill_color, 1}, {green, 0}}) {
            const Area was = find_color(first, dimmed(color));
            EXPECT_FALSE(was.empty());
            EXPECT_EQ(find_color(now, dimmed(color)), was.moved({-pace * tick, 0}));
        }
    }
    stage[hero].light() = {.radius = 40};
    stage[hero].look().glow = true;
    EXPECT_LE(difference(), 1);
    after = [](Canvas& canvas) { canvas.apply(effects::Blur{}); };
    EXPECT_LE(difference(), 1);
}

TEST_F(Scrolling, ABlendAtTheEdgeUncoversNoBlack) {
    Actor glow = stage.spawn({.at = {0, 0}, .picture = block_of(rgb(0x000001), {600, 400})});
    glow.look().blend = Blend::add;
    stage.camera().look_at({304.4, 203.6});
    EXPECT_TRUE(find_color(window(), rgb(0x000001)).empty());
}

TEST_F(Scrolling, AGameThatDoesNotAskHasOnePlane) {
    draw(false, 1);
    const std::span<const Plane> planes = screen.planes();
    ASSERT_EQ(planes.size(), 1);
    EXPECT_EQ(planes[0].pieces(6).at(0).to, (Area{0, 0, 96 * 6, 64 * 6}));
}

TEST_F(Scrolling, ARenderHookIsRefusedTheDetailedPlaneSmoothOrNot) {
    screen = detail::Screen({96, 64}, 2);
    stage[hero].hooks().render = [](auto, Canvas& canvas, Point) { canvas.detailed(); };
    for (const bool smooth : {false, true}) EXPECT_REFUSED(draw(smooth, 1), "after stage.draw");
}

TEST(DetailedPlane, LiesBetweenEarlierAndLaterDrawingAndKeepsTheCanvassPlace) {
    const Image frame = TestRun<FineMenu>({{.size = {64, 48}, .detail = 3}}).frame();
    EXPECT_EQ(frame.size(), (Size{192, 144}));
    EXPECT_EQ(text_of(Picture(frame).part({0, 0, 13, 2})), "rrrrggbbbrrrk rrrrrrbbbrrrk");
    EXPECT_REFUSED(TestRun<FineMenu>({{.detail = 5}}), "from 1 to 4");
}

TEST(DetailedPlane, AMenuOnItFollowsTheMouse) {
    TestRun<FineMenu> run({{.size = {64, 48}, .detail = 3}});
    run.step(2);
    const Area first = find_color(run.frame(), Theme().accent);
    for (const int row : {2, 1, 0}) {
        run.move_mouse({32, (first.y + row * first.height + first.height / 2) / 3});
        run.step();
        EXPECT_EQ(run->menu.selected(), row);
    }
}

} // namespace troupe::test
