#include "support/files.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

using TiledObjects = Files;
using Kind = Property::Kind;

std::string objects(std::string_view entries, std::string_view attributes = "") {
    return fmt::format("<objectgroup {}>{}</objectgroup>", attributes, entries);
}

} // namespace

TEST_F(TiledObjects, ATileObjectIsAnchoredBottomLeftStretchedAndTurned) {
    EXPECT_EQ(rendered(*load(
                  "a.tmx",
                  tmx({2, 1}, objects(R"(<object gid="1" x="0" y="2" width="4" height="2"/>)")))),
              "rrgg bbww");
    EXPECT_EQ(rendered(*load(
                  "a.tmx", tmx({2, 1}, objects(R"(<object gid="1" x="1" y="0" rotation="90"/>)")))),
              ".br. .wg.");
    EXPECT_EQ(
        rendered(*load(
            "a.tmx",
            tmx({2, 1},
                objects(
                    R"(<object gid="2147483649" y="2"/><object gid="2" x="2" y="2" visible="0"/><object width="4" height="2"/>)")))),
        "gr.. wb..");
}

TEST_F(TiledObjects, TheyAreSortedByYUnlessTheLayerSaysIndex) {
    const std::string two = R"(<object gid="2" y="3"/><object gid="3" y="2"/>)";
    EXPECT_EQ(rendered(*load("a.tmx", tmx({1, 1}, objects(two)))), "gg rr");
    EXPECT_EQ(rendered(*load("a.tmx", tmx({1, 1}, objects(two, R"(draworder="index")")))), "gg gg");
}

TEST_F(TiledObjects, OnAnIsometricMapBothCoordinatesAreInTileHeights) {
    const auto map = load(
        "a.tmx",
        R"(<map orientation="isometric" width="4" height="4" tilewidth="64" tileheight="32">)" +
            objects(R"(<object name="a" x="64" y="32" width="32" height="32"/>)") + "</map>");
    EXPECT_EQ(map->object("a").at, (Vec2{160, 48}));
    EXPECT_EQ(map->layout.cell_at(map->object("a").box().center()), (Point{2, 1}));
}

TEST_F(TiledObjects, ATemplatesGidIsOfItsOwnTilesetAndItsPathsAreItsOwn) {
    write(
        "kit/set.tsj",
        R"({"type": "tileset", "tilewidth": 2, "tileheight": 2, "image": "../tiles.png", "objectalignment": "topleft",
        "tiles": [{"id": 3, "type": "gem", "properties": [{"name": "worth", "type": "int", "value": 1}, {"name": "shiny", "type": "bool", "value": true}]}]})");
    write(
        "kit/gem.tx",
        R"(<template><tileset firstgid="7" source="set.tsj"/><object name="gem" gid="10" width="2" height="2">
        <properties><property name="worth" type="int" value="5"/><property name="sound" type="file" value="ping.wav"/></properties></object></template>)");
    const auto map = load("a.tmx", tmx({2, 1}, objects(R"(<object id="1" template="kit/gem.tx"/>
        <object id="2" name="other" template="kit\gem.tx" gid="2" x="2" y="2"><properties><property name="worth" type="int" value="9"/></properties></object>)")));
    EXPECT_EQ(rendered(*map), "bbrr bbrr");
    const MapObject& gem = map->object("gem");
    EXPECT_TRUE(gem.type == "gem" && gem.properties.number("worth") == 5 &&
                gem.properties.flag("shiny"));
    EXPECT_EQ(gem.properties.text("sound"), "kit/ping.wav");
    EXPECT_EQ(map->object("2").properties.number("worth"), 9);
}

TEST_F(TiledObjects, EveryShapeIsKept) {
    const auto map = load(
        "a.tmx",
        tmx({1, 1},
            objects(
                R"(<object><ellipse/></object><object><capsule/></object><object><point/></object>
        <object><polygon points="0,0 4,0 4,-2.5"/></object><object x="1"><polyline points="0,0 3,3"/></object><object><text>Hi &amp; bye</text></object>)",
                R"(offsetx="10")")));
    const auto& all = map->layers[0].objects;
    using enum Shape;
    EXPECT_THAT((std::array{all[0].shape, all[1].shape, all[2].shape, all[3].shape, all[4].shape,
                            all[5].shape}),
                ElementsAre(ellipse, capsule, point, polygon, polyline, text));
    EXPECT_EQ(all[3].box(), (Rect{10, -2.5, 4, 2.5}));
    EXPECT_THAT(all[4].outline(), ElementsAre(Vec2{11, 0}, Vec2{14, 3}));
    EXPECT_EQ(all[5].text, "Hi & bye");
}

TEST_F(TiledObjects, EveryPropertyTypeIsReadFromXmlAndJson) {
    const auto xml = load("a.tmx", tmx({1, 1}, R"(<properties><property name="s">two
lines</property><property name="n" type="float" value="-1.5"/><property name="b" type="bool" value="true"/>
        <property name="c" type="color" value="#80ff0000"/><property name="unset" type="color" value=""/><property name="o" type="object" value="7"/>
        <property name="g" type="class" propertytype="Loot"><properties><property name="gold" type="int" value="3"/></properties></property>
        <property name="l" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property></properties>)"));
    const auto json =
        load("a.tmj", R"({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "properties": [
        {"name": "s", "type": "string", "value": "two\nlines"}, {"name": "n", "type": "float", "value": -1.5}, {"name": "b", "type": "bool", "value": true},
        {"name": "c", "type": "color", "value": "#80ff0000"}, {"name": "unset", "type": "color", "value": ""}, {"name": "o", "type": "object", "value": 7},
        {"name": "g", "type": "class", "propertytype": "Loot", "value": {"gold": 3}},
        {"name": "l", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]}]})");
    for (const Properties& all : {xml->properties, json->properties}) {
        EXPECT_TRUE(all.text("s") == "two\nlines" && all.number("n") == -1.5 && all.flag("b") &&
                    all.number("absent", 4) == 4);
        EXPECT_TRUE(all.color("c") == red.with_alpha(128) && all.color("unset", blue) == blue);
        EXPECT_TRUE(all.find("o")->kind == Kind::object && all.text("o") == "7");
        EXPECT_TRUE(all.find("g")->text == "Loot" && all.find("g")->find("gold")->number == 3);
        EXPECT_EQ(all.find("l")->items.at(1).items.at(0).text, "x");
        EXPECT_REFUSED(all.number("s"), "\"s\" is read as a number");
    }
}

TEST_F(TiledObjects, JsonFromBeforeTiled12KeepsItsProperties) {
    const auto map =
        load("a.json", R"({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [],
        "properties": {"sky": "#0000ff"}, "propertytypes": {"sky": "color"},
        "tilesets": [{"firstgid": 1, "name": "old", "tilewidth": 2, "tileheight": 2, "image": "tiles.png",
                      "tiles": {"2": {"type": "grass"}}, "tileproperties": {"2": {"soft": true}}}]})");
    EXPECT_EQ(map->properties.color("sky"), blue);
    EXPECT_EQ(map->find_tile("grass"), map->find_tile("old", 2));
    EXPECT_TRUE(map->tile(map->find_tile("grass")).properties.flag("soft"));
}

TEST_F(TiledObjects, TheSameEnemySpawnsFromTiled18And19And110AndAMisspeltClassIsNoted) {
    write("slime.character.json", "{}");
    write("slime.tx", R"(<template><object class="slime"/></template>)");
    for (const char* object : {R"(<object type="slime"/>)", R"(<object class="slime"/>)",
                               R"(<object template="slime.tx"/>)"}) {
        Context ctx({.assets = assets()});
        Stage stage(load("a.tmx", tmx({1, 1}, objects(object))));
        stage.spawn_objects(ctx);
        EXPECT_EQ(stage.actors({.character = stage.character(ctx, "slime")}).size(), 1);
    }
    write(
        "a.tmx",
        tmx({1, 1},
            objects(
                R"(<object id="12" type="smile"/><object id="13" type="slim"/><object id="14" type="door"/>)")));
    EXPECT_EQ(
        findings("a.tmx"),
        "note: a.tmx: object 13: the class \"slim\" spawns nothing; did you mean \"slime\"?\n");
}

TEST_F(TiledObjects, ALayerDoesNotTakeItsGroupsBlendMode) {
    const std::string under = csv_layer("a", "2");
    EXPECT_EQ(rendered(*load("a.tmx", tmx({1, 1}, under + R"(<group mode="add">)" +
                                                      csv_layer("b", "3") + "</group>"))),
              "gg gg");
    EXPECT_EQ(rendered(*load("a.tmx", tmx({1, 1}, under + csv_layer("b", "3", R"(mode="add")")))),
              "?? ??");
}

} // namespace troupe::test
