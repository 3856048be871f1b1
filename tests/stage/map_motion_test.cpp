// What the editor sets in motion with no code: conveyors, ice and lifts.
#include "content/surface_rules.hpp"
#include "support/files.hpp"

#include <troupe/troupe.hpp>

namespace troupe::test {
namespace {

struct MapMotion : Files {
    Context ctx;
    Stage stage;

    /// 12 by 2 cells, whose lower row is a tile with that description.
    void floor(const std::string& tile, const std::string& layer = "walls",
               const std::string& gid = "1") {
        write("sheet.png", encode_png(Image({16, 16}, red)));
        std::string cells = "0,0,0,0,0,0,0,0,0,0,0,0";
        for (int i = 0; i < 12; ++i) cells += "," + gid;
        stage = Stage(load("map.tmx",
                           fmt::format(R"(<map width="12" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="sheet.png"/><tile id="0" {}</tile></tileset>
<layer name="{}" width="12" height="2"><data encoding="csv">{}</data></layer></map>)",
                                       tile, layer, cells)));
    }
    Actor walker(double x, const Control& control = Platformer{}, double y = 8) {
        const Actor made =
            stage.spawn(stage.add_character({.box = Rect{0, 0, 8, 8},
                                             .tuning = {{60, 60}, {900, 900}, {900, 900}},
                                             .control = control,
                                             .player = no_player}),
                        {x, y});
        tick();
        return made;
    }
    Actor crate(double x) {
        const Actor made =
            stage.spawn({.at = {x, 8}, .box = Rect{0, 0, 8, 8}, .tags = stage.tag("wall")});
        made.set_pushable(true);
        return made;
    }
    Actor lift_in(std::shared_ptr<const Map> map, double speed = 60) {
        stage = Stage(std::move(map));
        stage.add_character({.name = "lift",
                             .box = Rect{0, 0, 32, 8},
                             .tuning = {{speed, speed}},
                             .tags = {"wall"},
                             .prop = true,
                             .carries = true});
        stage.spawn_objects(ctx);
        return *stage.actors().begin();
    }
    Actor tiled_lift(const std::string& objects, double speed = 60) {
        return lift_in(
            load("map.tmx",
                 R"(<map width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>)" +
                     objects + "</objectgroup></map>"),
            speed);
    }
    /// How far it is from where it was, after each of those spans of ticks.
    std::vector<Point> trip(Actor lift, std::initializer_list<int> spans) {
        const Vec2 start = lift.position();
        std::vector<Point> places;
        for (const int ticks : spans) {
            tick(ticks);
            places.push_back(rounded(lift.position() - start));
        }
        return places;
    }
    void tick(int count = 1) {
        for (int i = 0; i < count; ++i) stage.tick(ctx);
    }
};

const std::string belt =
    R"(><properties><property name="conveyor" type="int" value="30"/></properties>)";

CellSurface custom_data(const std::string& text) {
    return detail::read_surface("",
                                {{{.name = "data", .kind = Property::Kind::text, .text = text}}})
        .surface;
}

} // namespace

TEST_F(MapMotion, AConveyorCarriesActorsAndCratesAndAJumpKeepsItsSpeed) {
    floor(belt);
    const Actor box = crate(60);
    const Actor hero = walker(0);
    tick(60);
    EXPECT_TRUE(hero.position().x == 30 && box.position().x == 90 && hero.thrust() == Vec2{});
    stage.set_intent(hero.id(), {.jump = true});
    tick(60);
    EXPECT_NEAR(hero.position().x, 60, 1);
    EXPECT_EQ(hero.moved().x, 0.5);
}

TEST_F(MapMotion, OneWhomAConveyorHoldsAgainstAWallCanWalkAway) {
    floor(belt);
    crate(100).set_prop(true);
    const Actor hero = walker(90);
    tick(20);
    stage.set_intent(hero.id(), {.way = {-1, 0}});
    tick(60);
    EXPECT_LT(hero.position().x, 66);
}

TEST_F(MapMotion, AFlippedConveyorRunsTheOtherWayAndFromAboveNeedsNoTag) {
    floor(belt, "ground", "2147483649");
    const Actor hero = walker(100, TopDown{}, 20);
    EXPECT_EQ(hero.moved(), (Vec2{-0.5, 0}));
    hero.set_z(50);
    tick();
    EXPECT_EQ(hero.moved(), Vec2{});
}

TEST_F(MapMotion, OnIceActorsAreSlowToStartAndStopAndCratesSlideOn) {
    const auto overrun = [&](const std::string& tile) {
        floor(tile);
        const Actor box = crate(50);
        const Actor hero = walker(0);
        stage.set_intent(hero.id(), {.way = {1, 0}});
        while (hero.position().x < 70) tick();
        stage.set_intent(hero.id(), {});
        tick(120);
        EXPECT_TRUE(hero.moved() == Vec2{} && box.moved() == Vec2{});
        return Vec2{hero.position().x - 70, box.position().x - hero.box().right()};
    };
    const Vec2 firm = overrun(">");
    const Vec2 ice = overrun(R"(type="Ice">)");
    EXPECT_TRUE(firm.x < 3 && firm.y == 0) << firm;
    EXPECT_TRUE(ice.x > 10 && ice.y > 2 && ice.y < 20) << ice;
}

TEST_F(MapMotion, CustomDataAndEnumTagsAreReadHoweverTheyAreTyped) {
    for (const char* text :
         {"conveyor: -25\nfriction: 0.5", "Conveyor = -25\r\nFriction = 0,5\r\n",
          R"({"conveyor": -25, "friction": 0.5})", "conveyor left 25; friction .5"})
        EXPECT_TRUE(custom_data(text) == (CellSurface{{-25, 0}, 0.5})) << text;
    EXPECT_TRUE(custom_data("no ice here, nice: 3") == CellSurface{});
    const Properties tags{{{.name = "ConveyorUp", .kind = Property::Kind::flag, .number = 1},
                           {.name = "Ice", .kind = Property::Kind::flag, .number = 1}}};
    EXPECT_TRUE(detail::read_surface("", tags).surface == (CellSurface{{0, -40}, 0.15}));
    floor(R"(><properties><property name="conveyor" value="fast"/></properties>)");
    EXPECT_THAT(findings("map.tmx"), HasSubstr("conveyor is \"fast\""));
}

TEST_F(MapMotion, ALiftGoesThereAndBackAlongItsOwnLineWithItsRider) {
    const Actor lift =
        tiled_lift(R"(<object id="1" type="lift" x="50" y="50"><polyline points="0,0 30,0 30,-20"/>
<properties><property name="wait_ticks" type="int" value="10"/></properties></object>)");
    const Actor hero = walker(lift.box().x, Platformer{}, lift.box().y - 8);
    const double offset = hero.position().x - lift.position().x;
    EXPECT_THAT(trip(lift, {29, 20}), ElementsAre(Point{29, 0}, Point{29, -20}));
    EXPECT_TRUE(stage.did(lift.id(), moment::arrive));
    EXPECT_THAT(trip(lift, {10, 50}), ElementsAre(Point{}, Point{-30, 20}));
    EXPECT_EQ(hero.position().x - lift.position().x, offset);
}

TEST_F(MapMotion, ALiftJoinsAPolygonThatItRefersToWhereItWasPut) {
    const Actor lift = tiled_lift(R"(<object id="1" type="lift" x="14" y="-4" width="32" height="8">
<properties><property name="path" type="object" value="2"/><property name="speed" type="int" value="120"/></properties></object>
<object id="2" x="0" y="0"><polygon points="0,0 40,0 40,40 0,40"/></object>)",
                                  0);
    EXPECT_THAT(trip(lift, {5, 20, 55}), ElementsAre(Point{10, 0}, Point{10, 40}, Point{}));
}

TEST_F(MapMotion, APropWithNoSpeedStaysAndAPathThatIsNoLineIsRefused) {
    const Actor still =
        tiled_lift(R"(<object id="1" type="lift"><polyline points="0,0 30,0"/></object>)", 0);
    EXPECT_THAT(trip(still, {9}), ElementsAre(Point{}));
    EXPECT_REFUSED(
        tiled_lift(
            R"(<object id="1" type="lift"><properties><property name="path" type="object" value="2"/>
</properties></object><object id="2"><point/></object>)"),
        "object 1: its \"path\" is object 2, which is no line");
}

TEST_F(MapMotion, AnLdtkLiftGoesLevelAndUprightThroughItsPoints) {
    const Actor lift =
        lift_in(load("map.ldtk", R"({"defs": {"layers": [{"uid": 1}], "entities": [{"uid": 3}]},
"levels": [{"identifier": "a", "pxWid": 160, "pxHei": 160, "layerInstances": [{"__gridSize": 16, "__type": "Entities",
  "__identifier": "things", "__cWid": 10, "__cHei": 10, "layerDefUid": 1, "entityInstances": [{"__identifier": "lift", "iid": "x",
  "defUid": 3, "px": [32, 64], "width": 32, "height": 16, "fieldInstances": [{"__identifier": "Path",
  "__type": "Array<Point>", "__value": [{"cx": 3, "cy": 1}, {"cx": 6, "cy": 1}]}]}]}]}]})"));
    EXPECT_THAT(trip(lift, {48, 64, 112}), ElementsAre(Point{0, -48}, Point{64, -48}, Point{}));
}

TEST_F(MapMotion, AFollowerThatGoesOnceArrivesOnceAndOneWithNowhereToGoStays) {
    const Actor door = crate(0);
    door.set_prop(true);
    stage.control(door.id(), PathFollower{.points = {{0, -12}}, .mode = PathFollower::Mode::once});
    int arrivals = 0;
    for (int i = 0; i < 90; ++i) {
        tick();
        arrivals += stage.did(door.id(), moment::arrive) ? 1 : 0;
    }
    EXPECT_TRUE(arrivals == 1 && door.position() == (Vec2{0, -12}));
    stage.control(door.id(),
                  PathFollower{.points = {{0, -12}, {0, -12}}, .mode = PathFollower::Mode::loop});
    EXPECT_THAT(trip(door, {3}), ElementsAre(Point{}));
    EXPECT_REFUSED(stage.control(door.id(), PathFollower{}), "needs points");
}

} // namespace troupe::test
