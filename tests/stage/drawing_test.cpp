// Actors on screen, and the camera.
#include "stage/cast.hpp"

#include <set>

namespace troupe::test {
namespace {

struct Drawing : Cast {
    Actor figure(std::string_view rows, Vec2 at) {
        return stage.spawn({.at = at, .picture = picture_of(rows)});
    }
    Actor square(Color color, int side, Vec2 at) {
        return stage.spawn({.at = at, .picture = Picture(Image({side, side}, color))});
    }
    std::string corner(Size size, const DrawFilter& filter = {}) const {
        return text_of(Picture(drawn(1, filter)).part(Area::of({}, size)));
    }
};

} // namespace

TEST_F(Drawing, ActorsGoByLayerAndThenBySlot) {
    figure("rrr", {}).set_layer(1);
    figure("gggg", {1, 0});
    figure("bb", {4, 0});
    EXPECT_EQ(corner({6, 1}), "rrrgbb");
}

TEST_F(Drawing, FiltersDrawOneLayerOrSomeTagsWithAPalette) {
    figure("r", {}).set_layer(1);
    figure("r", {1, 0}).set_tags(stage.tag("ghost"));
    figure("r", {2, 0});
    const Palette night{{{red, blue}}};
    EXPECT_EQ(corner({3, 1}, {.layer = 1}), "r..");
    EXPECT_EQ(corner({3, 1}, {.only = stage.tag("ghost"), .palette = &night}), ".b.");
    EXPECT_EQ(corner({3, 1}, {.except = stage.tag("ghost")}), "r.r");
}

TEST_F(Drawing, ALookScalesTintsFlashesSwapsAndFlipsButLeavesTheBox) {
    const Actor actor = figure("wr", {1, 1});
    actor.look().scale = {2, 2};
    EXPECT_EQ(corner({4, 2}), "wwrr wwrr");
    actor.look() = {.flip = {.x = true}, .tint = green};
    EXPECT_EQ(corner({4, 2}), ".... .kg.");
    actor.look() = {.flash = blue};
    EXPECT_EQ(corner({4, 2}), ".... .bb.");
    actor.look() = {.palette = std::make_shared<const Palette>(Palette{{{red, green}}})};
    EXPECT_EQ(corner({4, 2}), ".... .wg.");
    EXPECT_EQ(actor.box(), (Rect{1, 1, 2, 1}));
}

TEST_F(Drawing, AMirroredPictureStaysOverItsBox) {
    Character character = runner();
    character.box = {0, 0, 2, 4};
    const Actor actor = add(character, {10, 0});
    actor.face(state::face_left);
    EXPECT_EQ(find_color(drawn(), red), (Area{11, 0, 1, 1}));
}

TEST_F(Drawing, AnActorThatIsRemovedWhileTheStageIsDrawnIsLeftOut) {
    const Actor actor = add(runner(), {10, 0});
    actor.set_layer(1);
    ASSERT_FALSE(find_color(drawn(), red).empty());
    DrawFilter filter;
    filter.after_layer = [&](Canvas&, int layer) {
        if (layer == 0) actor.remove();
    };
    EXPECT_TRUE(find_color(drawn(1, filter), red).empty());
}

TEST_F(Drawing, AHiddenActorStillMovesAndCollides) {
    const Actor actor = figure("r", {});
    actor.set_hidden(true);
    actor.set_velocity({600, 0});
    block({5, 0, 1, 1});
    tick();
    EXPECT_TRUE(actor.position().x == 4 && find_color(drawn(), red).empty());
}

TEST_F(Drawing, ARenderHookCanAddToTheDefaultEvenFromOffCamera) {
    for (const double x : {1.0, 500.0}) {
        figure("r", {x, 0}).hooks().render = [](ActorView self, Canvas& canvas, Point at) {
            defaults::render(self, canvas, at);
            canvas.line(at + Point{0, 1}, {2, 1}, green);
        };
    }
    EXPECT_EQ(corner({5, 2}), ".r... .gggg");
}

TEST_F(Drawing, AnActorPartlyOnCameraIsDrawnOnEverySide) {
    const Actor actor = add(runner());
    for (const Vec2 at : {Vec2{-3, 5}, {31, 5}, {5, -3}, {5, 15}}) {
        actor.teleport(at);
        EXPECT_EQ(find_color(drawn(), white).size().area() + find_color(drawn(), red).size().area(),
                  4)
            << at;
    }
}

TEST_F(Drawing, APerspectiveBandScalesByFeetAndCanBeSwitchedOff) {
    const Actor actor = square(red, 8, {8, -4});
    stage.set_perspective(Perspective{.top = 4, .top_scale = 0.5, .bottom = 12, .bottom_scale = 1});
    EXPECT_EQ(find_color(drawn(), red), (Area{10, 0, 4, 4}));
    actor.teleport({8, 0});
    EXPECT_EQ(find_color(drawn(), red), (Area{9, 2, 6, 6}));
    stage.set_perspective({});
    EXPECT_EQ(find_color(drawn(), red), (Area{8, 0, 8, 8}));
}

TEST_F(Drawing, PositionsAreInterpolatedButNeverAcrossASpawnOrATeleport) {
    const Actor actor = figure("r", {});
    actor.teleport({10, 5});
    EXPECT_EQ(find_color(drawn(0.5), red).x, 10);
    actor.set_velocity({240, 0});
    tick();
    for (int quarter = 0; quarter < 4; ++quarter)
        EXPECT_EQ(find_color(drawn(quarter / 4.0), red).x, 10 + quarter);
    actor.teleport({30, 5});
    EXPECT_EQ(find_color(drawn(0.5), red).x, 30);
}

TEST_F(Drawing, TheCameraCutsWithATeleport) {
    const Actor hero = square(red, 2, {});
    stage.camera().follow(hero.id());
    tick(3);
    hero.teleport({200, 0});
    EXPECT_EQ(find_color(drawn(0.5), red), (Area{15, 7, 2, 2}));
    tick();
    EXPECT_EQ(find_color(drawn(0.5), red), (Area{15, 7, 2, 2}));
}

TEST_F(Drawing, AFollowedActorNeverVibratesAndTheViewNeverStepsBack) {
    const Size size{320, 180};
    for (const Vec2 pace : {Vec2{1.3, 0}, {0.7, 0.4}, {-1.25, 2.5}, {0.1, 0}}) {
        const Actor hero = figure("r", {});
        stage.camera().dead_zone = {pace.y * 8, 0};
        stage.camera().follow(hero.id());
        stage.camera().cut();
        hero.set_velocity(pace * 60);
        std::set<std::pair<int, int>> places;
        int edge = pace.x > 0 ? -1000 : 1000;
        for (int frame = 0; frame < 600; ++frame) {
            tick();
            for (const double slice : {0.0, 0.3, 0.6, 0.9}) {
                const Area view = stage.camera().view(stage.world(), size, slice);
                ASSERT_GE((view.x - std::exchange(edge, view.x)) * pace.x, 0);
                const Point on_screen = hero.pixel(slice) - view.corner();
                if (frame >= 120) places.emplace(on_screen.x, on_screen.y);
            }
        }
        EXPECT_EQ(places.size(), 1) << pace;
    }
}

TEST_F(Drawing, ThingsAtRestNeverShiftAgainstEachOther) {
    ctx = Context({.size = {120, 40}});
    square(red, 31, {-20 - 15.5, -15.5});
    square(green, 32, {20 - 16, -16});
    std::set<int> distances;
    for (int step = -100; step <= 100; ++step) {
        stage.camera().look_at({step * 0.1, 0});
        const Image image = drawn();
        distances.insert(find_color(image, green).x - find_color(image, red).x);
    }
    EXPECT_EQ(distances.size(), 1);
}

TEST_F(Drawing, TheCameraHasADeadZoneSmoothingAndBounds) {
    const Actor hero = square(red, 2, {99, 99});
    Camera& camera = stage.camera();
    const auto left = [&] { return camera.view(stage.world(), ctx.size()).x; };
    camera.follow(hero.id());
    camera.dead_zone = {5, 5};
    camera.bounds = Rect{0, 0, 140, 10};
    tick();
    hero.set_velocity({60, 0});
    tick(5);
    EXPECT_EQ(camera.view(stage.world(), ctx.size()), (Area{84, -3, 32, 16}));
    tick(10);
    EXPECT_TRUE(left() > 84 && left() < 94);
    hero.set_velocity({});
    tick(60);
    EXPECT_EQ(left(), 94);
    hero.set_velocity({600, 0});
    tick(60);
    EXPECT_EQ(left(), 108);
}

TEST_F(Drawing, TheCameraShakesWithinItsStrengthAndSettles) {
    stage.camera().shake(3, 20);
    std::set<int> lefts;
    for (int i = 0; i < 20; ++i, tick())
        lefts.insert(stage.camera().view(stage.world(), ctx.size()).x);
    EXPECT_TRUE(lefts.size() > 2 && *lefts.begin() >= -3 && *lefts.rbegin() <= 3);
    EXPECT_EQ(stage.camera().view(stage.world(), ctx.size()).corner(), Point{});
}

TEST_F(Drawing, ZoomKeepsTheCentreAndMapsTheMouse) {
    square(red, 2, {99, 49});
    stage.camera().look_at({100, 50});
    tick();
    stage.camera().zoom = 4;
    EXPECT_EQ(find_color(drawn(), red), (Area{12, 4, 8, 8}));
    EXPECT_EQ(stage.to_world({20, 8}, ctx.size()), (Vec2{101, 50}));
    EXPECT_EQ(stage.to_canvas({101, 50}, ctx.size()), (Point{20, 8}));
}

} // namespace troupe::test
