#include "support/allocations.hpp"
#include "support/files.hpp"

#include <troupe/gfx/effects.hpp>
#include <troupe/stage/stage.hpp>

#include <hwy/targets.h>

#include <set>

namespace troupe::test {
namespace {

/// A white floor of 12x12 cells of 8 px, in the dark.
struct Lit : Files {
    Lit() { stage.lighting().ambient = black; }

    static Map floor(Layout layout = {.tile = {8, 8}}) {
        Map map = Map::blank({12, 12}, layout);
        map.background = white;
        map.tiles.push_back({.picture = Picture(Image({8, 8}, white)), .type = "wall"});
        map.tiles.push_back({.picture = Picture(Image({8, 8}, red))});
        map.add_layer("low");
        map.add_layer("high");
        return map;
    }
    Actor lamp(Vec2 at, Light light = {}) {
        const Actor actor = stage.spawn({.at = at});
        actor.light() = light;
        return actor;
    }
    void shape(Point cell, CellPart part) {
        if (part.names.empty()) part.tags = stage.tag("wall");
        stage.world().set_cell(cell, stage.world().cell_kind(part));
    }
    Image frame(const DrawFilter& filter = {}, Size size = {96, 96}) const {
        Image image(size, white);
        Canvas canvas(image);
        stage.draw(canvas, 1, filter);
        return image;
    }
    int level(Point at) const { return frame().at(at).g; }
    /// Some of everything.
    void furnish() {
        stage.lighting() = {.ambient = rgb(0x203040), .bands = 5};
        for (const Point cell : {Point{3, 3}, {4, 3}, {4, 4}, {8, 7}})
            stage.set_tile(0, cell, wall);
        shape({6, 8}, {.slope = Slope{0, 8}});
        stage.set_tile(1, {1, 9}, ember);
        stage.set_glow(1);
        stage.spawn({.at = {12, 74}, .picture = Picture(Image({8, 8}, green))});
        lamp({50, 45}, {.radius = 45, .color = rgb(0xffc080), .flicker = 1});
        lamp({20, 70}, {.radius = 70, .strength = 2, .cone = 1, .turn = -0.5});
        lamp({36, 28}, {.radius = 30, .cone = 4});
    }
    static std::string lit_tmx(const std::string& ambient, const std::string& inside,
                               const std::string& tiles = "") {
        return tmx({48, 48},
                   R"(<properties><property name="ambient" type="color" value=")" + ambient +
                       R"("/></properties>)" + inside,
                   "", tiles);
    }

    static constexpr TileRef wall{1};
    static constexpr TileRef ember{2};
    Stage stage{floor()};
};

} // namespace

TEST_F(Lit, AmbientLightMultipliesAndWithWhiteNothingIsLit) {
    lamp({10, 10}, {.radius = 8, .color = red});
    stage.lighting().ambient = rgb(0x4080ff);
    EXPECT_EQ(frame().at({90, 90}), rgb(0x4080ff));
    EXPECT_TRUE(frame({.lit = false}) == Image({96, 96}, white));
    stage.lighting().ambient = white;
    EXPECT_TRUE(frame() == Image({96, 96}, white));
}

TEST_F(Lit, ALightFadesToItsRadiusAndColoursAddUp) {
    lamp({48, 48}, {.radius = 40, .color = rgb(0x00ff00)});
    lamp({48, 48}, {.radius = 20, .color = rgb(0xff0000)});
    const Image image = frame();
    EXPECT_TRUE(image.at({48, 48}).r > 250 && image.at({48, 48}).b == 0);
    for (int x = 48; x < 96; ++x) {
        const double near = std::max(1 - (x - 47.5) * (x - 47.5) / 1600, 0.0);
        EXPECT_NEAR(image.at({x, 48}).g, 255 * near * near, 3);
        EXPECT_EQ(image.at({x, 48}), image.at({47, 95 - x}));
    }
}

TEST_F(Lit, AConeFollowsItsActorsFacingUnlessItIsTurned) {
    const Actor actor = lamp({48, 48}, {.cone = radians(60)});
    actor.face(state::face_down);
    EXPECT_TRUE(level({48, 70}) > 150 && level({70, 48}) == 0 && level({48, 40}) == 0);
    actor.light() = {.cone = radians(270), .turn = 0};
    EXPECT_TRUE(level({48, 26}) > 150 && level({70, 48}) > 150 && level({26, 48}) == 0);
}

TEST_F(Lit, AWallsFaceIsLitAndNothingGetsThroughIt) {
    for (int y = 0; y < 12; ++y) stage.set_tile(0, {6, y}, wall);
    const Actor actor = lamp({40, 40}); // level with a seam
    const Image image = frame();
    EXPECT_GT(image.at({48, 40}).g, 230);
    EXPECT_LT(image.at({55, 40}).g, 80);
    for (int i = 0; i < 40 * 96; ++i) ASSERT_EQ(image.at({56 + i % 40, i / 40}), black);
    actor.light().shadows = false;
    EXPECT_GT(level({60, 40}), 150);
}

TEST_F(Lit, ShadowsLieExactlyWhereTheWorldHasNoLineOfSight) {
    Random random(2);
    stage.lighting().wall_depth = 0;
    for (int i = 0; i < 20; ++i) {
        const std::array<CellPart, 5> parts{{{},
                                             {.slope = Slope{0, 8}},
                                             {.slope = Slope{4, 0}},
                                             {.box = Rect{2, 3, 4, 2}},
                                             {.box = Rect{0, 0, 0, 8}}}};
        const Point cell{random.between(0, 11), random.between(0, 11)};
        if (cell != Point{5, 5}) shape(cell, parts[i % 5]);
    }
    lamp({44, 43}, {.radius = 200});
    const Image image = frame();
    const auto clear = [&](Vec2 to) {
        return stage.world().line_of_sight({44, 43}, to, stage.tag("wall"));
    };
    int dark = 0;
    for (int i = 0; i < 96 * 96; ++i) {
        const Point at{i % 96, i / 96};
        const Vec2 middle = to_vec(at) + Vec2{0.5, 0.5};
        const bool seen = clear(middle + Vec2{0.02, 0.01});
        if (seen != clear(middle - Vec2{0.02, 0.01})) continue; // on an edge
        dark += seen ? 0 : 1;
        ASSERT_EQ(image.at(at) != black, seen) << at.x << "," << at.y;
    }
    EXPECT_GT(dark, 1000);
}

TEST_F(Lit, OnlyWhatIsChosenCastsAShadowAndNeverFromItsOwnLight) {
    const Actor hero =
        stage.spawn({.at = {44, 44}, .box = Rect{0, 0, 8, 8}, .tags = stage.tag("it")});
    hero.light() = {};
    stage.spawn({.at = {60, 44}, .box = Rect{0, 0, 4, 8}, .tags = stage.tag("it")});
    shape({3, 6}, {.names = {"bush"}});
    shape({6, 8}, {.one_way = true});
    EXPECT_TRUE(level({70, 48}) > 0 && level({18, 53}) > 0 && level({52, 78}) > 0);
    stage.lighting().casters = {"wall", "it", "bush"};
    EXPECT_TRUE(level({70, 48}) == 0 && level({18, 53}) == 0 && level({52, 78}) > 0);
}

TEST_F(Lit, ATorchInAWallShinesOutOfItsLowerFaceOnly) {
    for (int x = 0; x < 12; ++x) stage.set_tile(0, {x, 5}, wall);
    lamp({44, 44});
    EXPECT_TRUE(level({44, 55}) > 200 && level({44, 35}) == 0);
}

TEST_F(Lit, BandsHaveFewLevelsAndTheirPatternStaysWithTheWorld) {
    stage.lighting().bands = 4;
    lamp({48, 48}, {.radius = 40});
    const Image whole = frame();
    EXPECT_EQ(std::set(whole.pixels().begin(), whole.pixels().end()).size(), 5U);

    furnish();
    const Image all = frame();
    for (const Point corner : {Point{1, 2}, {31, 35}, {62, 47}}) {
        stage.camera().look_at(to_vec(corner) + Vec2{15, 15});
        Image part({30, 30});
        Canvas(part).draw(all, -corner);
        EXPECT_TRUE(frame({}, {30, 30}) == part) << corner.x;
    }
}

TEST_F(Lit, EveryTargetZoomAndSplitIntoLayersGivesTheSamePicture) {
    furnish();
    const Image plain = frame();
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(frame() == plain) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);

    Image layered({96, 96});
    Canvas canvas(layered);
    for (int layer = 0; layer < 3; ++layer) stage.draw(canvas, 1, {.layer = layer});
    EXPECT_TRUE(layered == plain);

    stage.camera().zoom = 3;
    Image large({288, 288});
    Canvas(large).draw(plain, {}, {.scale = {3, 3}});
    EXPECT_TRUE(frame({}, {288, 288}) == large);
    stage.camera().zoom = 0.5;
    const Image small = frame({}, {48, 48});
    EXPECT_EQ(small.at({4, 36}), red);
    EXPECT_NEAR(small.at({28, 20}).r, plain.at({56, 40}).r, 50);
    EXPECT_EQ(small.at({46, 2}), plain.at({92, 4}));
}

TEST_F(Lit, NothingOutsideAClipIsLit) {
    furnish();
    for (const double zoom : {0.3, 1.0, 2.5}) {
        stage.camera().zoom = zoom;
        Image image({96, 96}, blue);
        Canvas canvas = Canvas(image).clipped({11, 20, 50, 41});
        stage.draw(canvas);
        EXPECT_EQ(std::ranges::count(image.pixels(), to_pixel(blue)), 96 * 96 - 50 * 41) << zoom;
    }
}

TEST_F(Lit, WhatGlowsStaysBrightUnlessSomethingIsInFrontOfIt) {
    stage.set_tile(0, {1, 1}, ember);
    stage.set_glow(0);
    stage.spawn({.at = {12, 8}, .picture = Picture(Image({8, 2}, red))});
    stage.spawn({.at = {12, 12}, .picture = Picture(Image({8, 2}, white.with_alpha(128)))});
    stage.spawn({.at = {40, 40}, .picture = Picture(Image({2, 2}, green))}).look().glow = true;
    const Image image = frame();
    EXPECT_TRUE(image.at({8, 8}) == red && image.at({40, 40}) == green);
    EXPECT_TRUE(image.at({12, 8}) == black && image.at({30, 30}) == black);
    EXPECT_NEAR(image.at({12, 12}).r, red.r / 2.0, 1);
}

TEST_F(Lit, AnEffectBetweenLayersChangesThoseBeneathItAndMovesTheirGlow) {
    stage.set_tile(0, {1, 1}, ember);
    stage.set_tile(1, {5, 1}, ember);
    for (const int layer : {0, 1}) stage.set_glow(layer);
    const DrawFilter filter{.after_layer = [](Canvas& canvas, int layer) {
        if (layer == 0) canvas.apply(effects::Wave{.phase = 0.25, .amplitude = 4, .length = 1e6});
    }};
    Image wanted({96, 96}, black);
    for (const int x : {12, 40}) Canvas(wanted).fill_rect({x, 8, 8, 8}, red);
    EXPECT_TRUE(frame(filter) == wanted);
    stage.camera().zoom = 2;
    Image large({192, 192});
    Canvas(large).draw(wanted, {}, {.scale = {2, 2}});
    EXPECT_TRUE(frame(filter, {192, 192}) == large);
}

TEST_F(Lit, AFlickerChangesWithTheTicksAndACopyHasTheSame) {
    lamp({48, 48}, {.flicker = 1});
    Context ctx({.size = {96, 96}});
    const Stage saved = stage;
    const Image first = frame();
    for (int i = 0; i < 9; ++i) stage.tick(ctx);
    EXPECT_FALSE(frame() == first);
    stage = saved;
    EXPECT_TRUE(frame() == first);
}

TEST_F(Lit, LightAddsNoAllocationToAFrame) {
    furnish();
    Image image({96, 96});
    Canvas canvas(image);
    const auto counted = [&](bool lit) {
        stage.draw(canvas, 1, {.lit = lit});
        const std::size_t before = allocations();
        stage.draw(canvas, 1, {.lit = lit});
        return allocations() - before;
    };
    EXPECT_EQ(counted(true), counted(false));
}

TEST_F(Lit, OnAnIsometricMapLightLiesOnTheGround) {
    stage = Stage(floor({.orientation = Orientation::isometric, .tile = {8, 4}, .rows = 12}));
    stage.lighting().ambient = black;
    lamp({24, 24}, {.radius = 32});
    shape({8, 6}, {});
    const auto on_ground = [&](Vec2 at) { return level(stage.to_canvas(at, {96, 96})); };
    EXPECT_NEAR(on_ground({32, 16}), on_ground({16, 16}), 25);
    EXPECT_TRUE(on_ground({27, 40}) > 30 && on_ground({40, 27}) == 0);
}

TEST_F(Lit, AMapBringsItsAmbientColourItsLightsAndItsTorchesAndTheyReload) {
    const std::string objects = R"(<objectgroup><object id="1" type="light" x="20" y="20"><point/>
        <properties><property name="radius" type="int" value="10"/>
        <property name="color" type="color" value="#ff00ff00"/></properties></object></objectgroup>)";
    const std::string torch = R"(<tile id="1"><properties>
        <property name="light" type="float" value="9"/></properties></tile>)";
    write("a.tmx", lit_tmx("#ff000080", objects, torch));
    Context ctx({.size = {96, 96}, .assets = assets()});
    stage = Stage(ctx.assets().map("a.tmx"));
    stage.set_tile(stage.add_layer("torches"), {30, 30}, stage.map().find_tile("four", 1));
    EXPECT_EQ(frame().at({40, 40}), rgb(0x000080));
    EXPECT_TRUE(level({20, 20}) > 240 && level({20, 31}) == 0 && level({63, 61}) > 150);

    write("a.tmx", lit_tmx("#ff800000", "", torch));
    ctx.assets().reload();
    stage.tick(ctx);
    EXPECT_TRUE(frame().at({20, 20}) == rgb(0x800000) && level({63, 61}) > 150);
}

TEST_F(Lit, AnLdtkLevelAndACharacterFileBringTheirsToo) {
    write("a.ldtk", R"({"jsonVersion": "1.5.3", "defs": {"tilesets": [], "entities": [{"uid": 2}],
        "layers": [{"uid": 1}]}, "levels": [{"identifier": "a", "iid": "a", "pxWid": 96, "pxHei": 96,
        "__bgColor": "#ffffff",
        "fieldInstances": [{"__identifier": "Ambient", "__type": "Color", "__value": "#000080"}],
        "layerInstances": [{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1,
        "__gridSize": 16, "__cWid": 6, "__cHei": 6, "entityInstances": [{"__identifier": "Light",
        "defUid": 2, "iid": "b", "px": [16, 16], "width": 16, "height": 16, "fieldInstances":
        [{"__identifier": "Radius", "__type": "Int", "__value": 12}]}]}]}]})");
    write("imp.character.json", R"({"properties": {"light": {"radius": 10, "color": "#00ff00"}}})");
    Context ctx({.size = {96, 96}, .assets = assets()});
    stage = Stage(ctx.assets().map("a.ldtk"));
    const Actor imp = stage.spawn(ctx, "imp", {70, 70});
    EXPECT_TRUE(level({24, 24}) > 240 && frame().at({24, 40}) == rgb(0x000080));
    EXPECT_TRUE(level({70, 70}) > 240 && frame().at({70, 70}).r == 0);
    EXPECT_EQ(imp.light().radius, 10);
    imp.remove();
    stage.spawn({.at = {70, 70}});
    EXPECT_EQ(level({70, 70}), 0);
}

TEST_F(Lit, AFaultyLightIsNamedButAMapThatIsNotLitMayUseTheSameWords) {
    const std::string faulty = R"(<objectgroup><object id="7" type="light" x="2" y="2">
        <properties><property name="radius" value="far"/></properties></object></objectgroup>)";
    EXPECT_REFUSED(Stage(load("a.tmx", lit_tmx("#ff000000", faulty))),
                   "object 7: the light's property \"radius\" must be a number");
    const std::string sound =
        R"(<properties><property name="ambient" value="a.ogg"/></properties>)";
    stage = Stage(load("b.tmx", tmx({48, 48}, sound + faulty)));
    EXPECT_TRUE(frame() == Image({96, 96}, white));
}

} // namespace troupe::test
