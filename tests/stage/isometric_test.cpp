#include "stage/cast.hpp"
#include "support/files.hpp"

#include <troupe/formats/file_loader.hpp>

namespace troupe::test {
namespace {

/// Eight cells a side, of 32x16 px: the ground is 128 px a side, and its origin is at (128, 0).
struct Isometric : Cast {
    Isometric() { begin(""); }

    void begin(const std::string& layers, MapUse use = MapUse::level) {
        folder.write("block.png", encode_png(Image({32, 32}, blue)));
        folder.write(
            "a.tmx",
            R"(<map orientation="isometric" width="8" height="8" tilewidth="32" tileheight="16">
            <tileset firstgid="1"><grid orientation="isometric" width="32" height="16"/>
            <tile id="0"><image source="block.png"/></tile><tile id="1"><image source="block.png"/>
            <objectgroup><object x="4" y="8" width="12" height="8"/></objectgroup></tile></tileset>)" +
                layers + "</map>");
        stage = Stage(Assets(file_loader(folder.path())).map("a.tmx"), use);
    }
    static Character figure(Color color) {
        Sprite sprite{.size = {8, 20}, .frames = {{Picture(Image({8, 20}, color))}}};
        return {.name = "figure",
                .sprite = std::make_shared<const Sprite>(sprite),
                .tuning = {.speed = {60, 60}}};
    }
    Image whole() const {
        Image image({256, 128});
        Canvas canvas(image);
        stage.draw(canvas);
        return image;
    }

    Folder folder;
};

} // namespace

TEST_F(Isometric, APictureStandsOnASquareFootprintAroundThePosition) {
    const Actor actor = add(figure(red), {72, 40});
    EXPECT_EQ(actor.box(), (Rect{70, 38, 4, 4}));
    EXPECT_EQ(find_color(whole(), red), (Area{156, 38, 8, 20}));
    actor.set_z(5);
    EXPECT_EQ(find_color(whole(), red).y, 33);
}

TEST_F(Isometric, SceneryKeepsActorsInScreenPixels) {
    begin("", MapUse::scenery);
    add(figure(red), {72, 40});
    EXPECT_EQ(find_color(whole(), red), (Area{72, 40, 8, 20}));
}

TEST_F(Isometric, KeysAndStatesAreAsOnScreenAndDiagonalsRunAlongTheGrid) {
    const Actor hero = add(figure(red), {64, 64});
    stage.control(hero.id(), TopDown{});
    const auto walk = [&](const std::vector<std::string>& keys) {
        const Point from = find_color(whole(), red).corner();
        for (const std::string& key : keys) hold(key);
        tick(10);
        for (const std::string& key : keys) hold(key, false);
        return find_color(whole(), red).corner() - from;
    };
    EXPECT_EQ(walk({"right"}), (Point{14, 0}));
    EXPECT_TRUE(hero.is(state::face_right | state::moving_right) && !hero.is(state::moving_up));
    EXPECT_EQ(hero.facing(), normalized(hero.thrust()));
    EXPECT_EQ(walk({"up"}), (Point{0, -7}));
    EXPECT_TRUE(hero.is(state::face_up));
    EXPECT_EQ(walk({"down", "left"}), (Point{-10, 5}));
    EXPECT_TRUE(hero.thrust() == (Vec2{0, 60}) && hero.is(state::face_left));

    stage.control(hero.id(), TopDown{.diagonals = false});
    walk({"right"});
    EXPECT_EQ(hero.thrust(), (Vec2{60, 0}));
    walk({"up"});
    EXPECT_EQ(hero.thrust(), (Vec2{0, -60}));
}

TEST_F(Isometric, ABlockStopsAWalkerOnTheGroundThatItStandsOn) {
    begin(R"(<objectgroup><object gid="2" x="112" y="48"/></objectgroup>)");
    const Actor hero = add(figure(red), {80, 44});
    hero.steer({1, 0});
    tick(30);
    EXPECT_TRUE(hero.box().right() == 100 && hero.sides().right) << hero.box();
}

TEST_F(Isometric, SteeringIsOnTheGround) {
    const Actor actor = add(figure(red), {64, 64});
    actor.steer({1, 0.1});
    tick();
    EXPECT_TRUE(actor.is(state::moving_right | state::moving_down | state::face_right));
    EXPECT_NEAR(actor.thrust().y / actor.thrust().x, 0.1, 1e-9);
    actor.steer(stage.world_direction({-1, 1}));
    tick();
    const Layout& layout = stage.map().layout;
    const Vec2 seen = layout.to_screen(actor.thrust()) - layout.to_screen({});
    EXPECT_TRUE(seen.y > 0 && std::abs(seen.x + seen.y) < 1e-9) << seen;
}

TEST_F(Isometric, TheNearerOfTwoActorsIsDrawnOverTheOther) {
    const Actor near = add(figure(red), {66, 66});
    add(figure(green), {62, 62});
    EXPECT_EQ(find_color(whole(), red).height, 20);
    near.teleport({58, 58});
    EXPECT_EQ(find_color(whole(), red).height, 4);
}

TEST_F(Isometric, AnActorIsInFrontOfABlockAlongAllOfItsNearSides) {
    begin(R"(<objectgroup><object gid="1" x="80" y="80"/></objectgroup>)");
    stage.sort_by_feet(0);
    const Actor hero = add(figure(red));
    const auto is_whole = [&](Vec2 at) {
        hero.teleport(at);
        const Image image = whole();
        return std::ranges::count(text_of(image), 'r') == 160;
    };
    for (const double along : {64.0, 72.0, 79.0}) {
        EXPECT_TRUE(is_whole({82, along}) && is_whole({along, 82})) << along;
        EXPECT_FALSE(is_whole({62, along}) || is_whole({along, 62})) << along;
    }
}

TEST_F(Isometric, ObjectsSpawnOnTheGroundThatTheEditorShowsThemOn) {
    begin(R"(<objectgroup><object id="1" type="figure" x="24" y="40"><point/></object>
        <object id="2" type="figure" x="16" y="96" width="16" height="16"/>
        <object id="3" type="thing" x="16" y="32" width="48" height="16"/>
        <object id="4" type="thing" gid="1" x="80" y="80"/>
        <object id="5" type="thing" gid="2" x="112" y="48"/></objectgroup>)");
    const Area blocks = find_color(whole(), blue);
    stage.add_character(figure(red));
    stage.add_character({.name = "thing"});
    stage.spawn_objects(ctx);
    const auto actor = [&](const char* id) { return stage[stage.spawned_from(id)]; };
    EXPECT_EQ(actor("1").position(), (Vec2{24, 40}));
    EXPECT_EQ(actor("2").position(), (Vec2{24, 104}));
    EXPECT_EQ(actor("3").box(), (Rect{16, 32, 48, 16}));
    EXPECT_EQ(actor("4").box(), (Rect{64, 64, 16, 16}));
    EXPECT_EQ(actor("5").box(), (Rect{100, 40, 12, 8}));
    EXPECT_EQ(find_color(whole(), blue), blocks);
}

TEST_F(Isometric, TheCameraTheMouseAndParticlesAgreeWithThePicture) {
    const Actor hero = add(figure(red), {72, 40});
    stage.camera().follow(hero.id());
    stage.camera().smoothing = 0;
    hero.steer({0.3, 0.7});
    for (int i = 0; i < 30; ++i) {
        tick();
        for (const double slice : {0.3, 1.0}) ASSERT_EQ(find_color(drawn(slice), red).x, 12) << i;
    }
    stage.camera().look_at({24, 88});
    EXPECT_EQ(stage.to_world({16, 8}, ctx.size()), (Vec2{24, 88}));
    EXPECT_EQ(stage.to_canvas({28, 88}, ctx.size()), (Point{20, 10}));
    stage.particles().emit(ctx, {28, 88}, {.count = 1, .color = green});
    EXPECT_EQ(find_color(drawn(), green), (Area{19, 9, 2, 2}));
}

TEST_F(Isometric, AMirroredChildChangesSidesOnScreen) {
    const Actor hero = add(figure(red), {64, 64});
    hero.add_child(ctx, add(figure(green)), {.offset = {12, 0}, .mirrored = true});
    const auto gap = [&] {
        return find_color(whole(), green).corner() - find_color(whole(), red).corner();
    };
    EXPECT_EQ(gap(), (Point{12, 6}));
    hero.steer({-0.2, 0.7});
    for (int i = 0; i < 8; ++i) {
        tick();
        ASSERT_EQ(gap(), (Point{-12, 6}));
    }
}

} // namespace troupe::test
