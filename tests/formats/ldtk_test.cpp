#include "support/files.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

using Ldtk = Files;

std::string layer(std::string_view type, std::string_view name, std::string_view rest,
                  int tileset = 9) {
    return fmt::format(
        R"({{"__type": "{}", "__identifier": "{}", "layerDefUid": 1, "__gridSize": 2, "__cWid": 2, "__cHei": 1, "__tilesetDefUid": {}, {}}})",
        type, name, tileset, rest);
}

std::string level(std::string_view name, std::string_view layers) {
    return fmt::format(
        R"({{"identifier": "{0}", "iid": "id-{0}", "worldX": -1, "worldY": -1, "pxWid": 4, "pxHei": 2,
        "__neighbours": [{{"levelIid": "id-next", "dir": "e"}}], "layerInstances": {1}}})",
        name, layers);
}

std::string project(std::string_view contents) {
    return fmt::format(R"({{"jsonVersion": "1.5.3", "defs": {{
        "layers": [{{"uid": 1, "intGridValues": [{{"value": 1, "identifier": "wall", "color": "#ff0000"}}, {{"value": 4, "identifier": "water", "color": "#0000ff"}}]}}],
        "entities": [{{"uid": 5, "renderMode": "Tile", "tileRenderMode": "Repeat"}}, {{"uid": 6, "renderMode": "Rectangle"}}],
        "tilesets": [{{"uid": 9, "identifier": "Four", "relPath": "tiles.png", "tileGridSize": 2, "enumTags": [{{"enumValueId": "ice", "tileIds": [3]}}]}},
                     {{"uid": 8, "relPath": "lost.png", "tileGridSize": 2}}, {{"uid": 7, "relPath": null, "tileGridSize": 2}}]}}, {}}})",
                       contents);
}

std::string one_level(const std::string& layers) {
    return project(R"("levels": [)" + level("a", "[" + layers + "]") + "]");
}

} // namespace

TEST_F(Ldtk, LayersAreListedTopFirstAndFlipsAndOffsetsApply) {
    const auto map = load(
        "a.ldtk",
        one_level(
            layer(
                "Tiles", "Top",
                R"("__pxTotalOffsetX": 1, "gridTiles": [{"px": [0, 0], "src": [0, 0], "f": 3}])") +
            "," +
            layer(
                "AutoLayer", "Low",
                R"("autoLayerTiles": [{"px": [0, 0], "src": [4, 0]}, {"px": [2, 0], "src": [6, 0]}])")));
    EXPECT_EQ(rendered(*map), "gwbb ggrb");
    EXPECT_TRUE(map->tile(map->find_tile("Four", 3)).properties.flag("ice"));
}

TEST_F(Ldtk, TwoRulesInOneCellAreBothDrawnInFileOrder) {
    write_png("tiles.png", "r.ggbb .rggbb");
    const auto map =
        load("a.ldtk",
             one_level(layer(
                 "AutoLayer", "A",
                 R"("autoLayerTiles": [{"px": [0, 0], "src": [2, 0]}, {"px": [0, 0], "src": [0, 0]},
        {"px": [2, 0], "src": [4, 0], "a": 0.5}, {"px": [2, 0], "src": [0, 0]}])")));
    EXPECT_EQ(rendered(*map), "rgr? gr?r");
    Stage stage(map);
    stage.set_tile(0, {0, 0}, {});
    Image image({4, 2});
    Canvas canvas(image);
    stage.draw(canvas);
    EXPECT_EQ(text_of(image), "..r? ..?r");
}

TEST_F(Ldtk, IntGridValuesAreTagsAndTheLayerCarriesTilesToo) {
    Stage stage(
        load("a.ldtk",
             one_level(layer(
                 "IntGrid", "Ground",
                 R"("intGridCsv": [1, 4], "autoLayerTiles": [{"px": [1, 0], "src": [4, 0]}])"))));
    EXPECT_EQ(rendered(stage.map()), ".gg. .gg.");
    EXPECT_EQ(stage.world().cell_tags({0, 0}), stage.tag("wall"));
    const Tags water = stage.tag("water");
    EXPECT_EQ(stage.world().cell_tags({1, 0}), water);
    EXPECT_EQ(
        rendered(*load("a.ldtk", one_level(layer("IntGrid", "Sketch", R"("intGridCsv": [1, 4])")))),
        "rrbb rrbb");
}

TEST_F(Ldtk, EntitiesHavePivotsFieldsAndReferences) {
    const auto map = load("a.ldtk", one_level(layer("Entities", "Things", R"("entityInstances": [
        {"__identifier": "Door", "iid": "d", "defUid": 5, "px": [2, 2], "__pivot": [0.5, 1], "width": 4, "height": 2, "__tags": ["locked"],
         "__tile": {"tilesetUid": 9, "x": 0, "y": 0, "w": 2, "h": 2}, "fieldInstances": [
            {"__identifier": "Name", "__type": "String", "__value": "exit"}, {"__identifier": "hp", "__type": "Int", "__value": null},
            {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]},
            {"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "k", "levelIid": "id-a"}}]},
        {"__identifier": "Key", "iid": "k", "defUid": 6, "px": [0, 0], "width": 1, "height": 1, "__tile": {"tilesetUid": 7, "x": 0, "y": 0, "w": 2, "h": 2}}])")));
    const MapObject& door = map->object("exit");
    EXPECT_EQ(door.box(), (Rect{0, 0, 4, 2}));
    EXPECT_TRUE(door.type == "Door" && door.properties.flag("locked") &&
                door.properties.number("hp", 3) == 3);
    EXPECT_EQ(door.properties.find("path")->items.at(0).point, (Vec2{3, 1}));
    EXPECT_EQ(map->object(door.properties.text("key")).type, "Key");
    EXPECT_EQ(door.properties.find("key")->find("level")->text, "id-a");
    EXPECT_EQ(rendered(*map), "rgrg bwbw");
}

TEST_F(Ldtk, AnEntityShowsTheTileOfAFieldWhateverItsOwnLook) {
    const auto map = load("a.ldtk", one_level(layer("Entities", "Things", R"("entityInstances": [
        {"__identifier": "Item", "defUid": 6, "px": [2, 0], "width": 2, "height": 2,
         "__tile": {"tilesetUid": 9, "x": 2, "y": 0, "w": 2, "h": 2}}])")));
    EXPECT_EQ(rendered(*map), "..rr ..rr");
}

TEST_F(Ldtk, TilesWithNoPictureLoadWithANote) {
    const auto map = load(
        "a.ldtk",
        one_level(
            layer("Tiles", "Icons", R"("gridTiles": [{"px": [0, 0], "src": [0, 0]}])", 7) +
            R"(, {"__type": "Tiles", "__identifier": "Lost", "layerDefUid": 1, "__gridSize": 2, "__cWid": 2,
        "__cHei": 1, "__tilesetDefUid": null, "gridTiles": [{"px": [0, 0], "src": [-1, -1]}]})"));
    EXPECT_EQ(rendered(*map), ".... ....");
    EXPECT_THAT(findings("a.ldtk"),
                AllOf(HasSubstr("LDtk's own icons"), HasSubstr("has been removed")));
}

TEST_F(Ldtk, LevelsAreListedAcrossWorldsAndLoadedOnlyWhenAskedFor) {
    const std::string good =
        "[" + layer("Tiles", "T", R"("gridTiles": [{"px": [0, 0], "src": [2, 0]}])") + "]";
    const std::string broken =
        "[" + layer("Tiles", "T", R"("gridTiles": [{"px": [0, 0], "src": [2, 0]}])", 8) + "]";
    write("game/far.ldtkl", level("far", good));
    write(
        "game.ldtk",
        project(fmt::format(
            R"("levels": [], "worlds": [{{"identifier": "Up", "worldLayout": "LinearHorizontal", "levels": [{}, {}]}},
        {{"identifier": "Down", "levels": [{}]}}])",
            level("broken", broken), level("far", R"(null, "externalRelPath": "game/far.ldtkl")"),
            level("broken", good))));
    const auto all = assets();
    const std::vector<LevelInfo>& levels = all->levels("game.ldtk");
    ASSERT_EQ(levels.size(), 3);
    EXPECT_TRUE(levels[1].area == (Area{4, 0, 4, 2}) && levels[2].world == "Down" &&
                levels[0].neighbours.at(0).direction == "e");
    EXPECT_EQ(rendered(*all->map("game.ldtk", "far")), "rr.. rr..");
    EXPECT_EQ(all->map("game.ldtk", "id-far"), all->map("game.ldtk", "far"));
    EXPECT_EQ(rendered(*all->map("game.ldtk", "Down/broken")), "rr.. rr..");
    EXPECT_REFUSED(all->map("game.ldtk", "broken"),
                   "2 levels are named \"broken\"; choose one, as in \"Up/broken\"");
    EXPECT_REFUSED(all->map("game.ldtk"), "lost.png: no such file");
}

} // namespace troupe::test
