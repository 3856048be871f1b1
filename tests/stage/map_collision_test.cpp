// What is solid is what the editor shows.
#include "pipeline/check.hpp"
#include "support/files.hpp"

#include <troupe/troupe.hpp>

namespace troupe::test {
namespace {

struct MapCollision : Files {
    /// Gids 1 to 4 are tiles of 16 px, which `tiles` describes. Gid 9 is a tree of 40x60 px whose
    /// trunk is left of its middle.
    Stage tiled(const std::string& layers, const std::string& tiles = "",
                const std::string& map = R"(tilewidth="16" tileheight="16")",
                const std::string& trees = "") {
        write("sheet.png", encode_png(Image({64, 16}, red)));
        write("tree.png", encode_png(Image({40, 60}, green)));
        return Stage(load("map.tmx", fmt::format(R"(<map width="4" height="3" {}>
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="sheet.png"/>{}</tileset>
<tileset firstgid="9" name="trees" {}><tile id="0"><image source="tree.png"/>
<objectgroup><object x="4" y="44" width="12" height="16"/></objectgroup></tile></tileset>{}</map>)",
                                                 map, tiles, trees, layers)));
    }
    /// A level of 3x1 cells. Tile 1 has the enum tag `Wall`.
    Stage ldtk(const std::string& definition, const std::string& instance) {
        write("sheet.png", encode_png(Image({64, 16}, red)));
        return Stage(load("map.ldtk", fmt::format(R"({{"defs": {{"layers": [{{"uid": 1, {}}}],
"tilesets": [{{"uid": 2, "identifier": "t", "relPath": "sheet.png", "tileGridSize": 16,
  "enumTags": [{{"enumValueId": "Wall", "tileIds": [1]}}]}}]}},
"levels": [{{"identifier": "a", "pxWid": 48, "pxHei": 16, "layerInstances": [{{"__gridSize": 16,
  "__cWid": 3, "__cHei": 1, "layerDefUid": 1, "__tilesetDefUid": 2, {}}}]}}]}})",
                                                  definition, instance)));
    }
};

/// The box around all that is solid.
Rect solid_bounds(const Stage& stage) {
    std::vector<Vec2> corners;
    stage.world().cells().for_each([&](Point cell, CellKind kind) {
        for (const CellPart& part : stage.world().cell_parts(kind)) {
            if (std::ranges::count(part.names, "wall") == 0) continue;
            const Rect box = part.box->moved(stage.world().grid().squares().box_of(cell).corner());
            corners.insert(corners.end(), {box.corner(), box.corner() + box.size()});
        }
    });
    return MapObject{.points = corners}.box();
}

bool stops(const Stage& stage, Vec2 from, Vec2 to) {
    return stage.world().cast_ray(from, to, stage.world().solid()).has_value();
}

std::string props(const std::string& object) {
    return R"(<objectgroup name="props"><object id="1" name="it" )" + object + "/></objectgroup>";
}

const std::string one_tile = "0,0,0,0,0,1,0,0,0,0,0,0";

} // namespace

TEST_F(MapCollision, ATileObjectBringsItsShapesThroughScaleFlipTurnAndAlignment) {
    for (const auto& [object, trunk] :
         {std::pair(R"(gid="9" y="60")", Rect{4, 44, 12, 16}),
          {R"(gid="9" y="60" visible="0")", {4, 44, 12, 16}},
          {R"(gid="9" y="60" width="80" height="30")", {8, 52, 24, 8}},
          {R"(gid="2147483657" y="60")", {24, 44, 12, 16}},
          {R"(gid="1073741833" y="60")", {4, 0, 12, 16}},
          {R"(gid="9" x="10" y="5" rotation="90")", {10, 9, 16, 12}}}) {
        EXPECT_EQ(solid_bounds(tiled(props(object))), trunk) << object;
    }
    EXPECT_EQ(
        solid_bounds(tiled(props(R"(gid="9" x="20" y="30")"), "",
                           R"(tilewidth="16" tileheight="16")", R"(objectalignment="center")")),
        (Rect{4, 44, 12, 16}));
    EXPECT_EQ(
        solid_bounds(tiled(R"(<objectgroup name="walls"><object gid="9" y="60"/></objectgroup>)")),
        (Rect{4, 44, 12, 16}));
    EXPECT_EQ(solid_bounds(tiled(props(R"(gid="1" y="16")"))), Rect{});
}

TEST_F(MapCollision, ASlopeIsTheSameAsATileAndAsAnObject) {
    const Stage stage = tiled(
        csv_layer("ground", one_tile) + props(R"(gid="1" x="48" y="32")"),
        R"(<tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>)");
    EXPECT_EQ(stage.world().cell({3, 1}), stage.world().cell({1, 1}));
    EXPECT_TRUE(stage.world().cell_parts(stage.world().cell({3, 1}))[0].slope);
}

TEST_F(MapCollision, ARemovedObjectTakesItsPictureAndItsWallAndLeavesItsNeighbours) {
    const std::string trees =
        R"(<objectgroup name="props"><object id="1" name="oak" gid="9" y="60"/>
        <object id="2" name="elm" gid="9" x="6" y="60"/></objectgroup>)";
    Context ctx({.size = {64, 48}, .assets = assets()});
    tiled(trees);
    Stage stage(ctx.assets().map("map.tmx"));
    const Stage before = stage;
    const MapObject& oak = stage.map().object("oak");
    EXPECT_THAT(stage.objects_in({0, 50, 8, 2}), ElementsAre(&oak));
    EXPECT_EQ(stage.objects_in({0, 50, 12, 2}).size(), 2);
    stage.remove_object(oak);
    const auto expect_only_the_elm = [&] {
        Image image(ctx.size());
        Canvas canvas(image);
        stage.draw(canvas);
        EXPECT_EQ(find_color(image, green).x, 6);
        EXPECT_EQ(solid_bounds(stage), (Rect{10, 44, 12, 16}));
        EXPECT_TRUE(!stage.has_object(oak) && stage.objects_in({0, 50, 8, 2}).empty());
    };
    expect_only_the_elm();
    EXPECT_TRUE(before.has_object(oak) && solid_bounds(before).x == 4);
    EXPECT_NE(hash_of(before), hash_of(stage));
    tiled(csv_layer("grass", "0,0,0,0,0,0,0,0,0,0,0,0") + trees);
    ctx.assets().reload();
    stage.tick(ctx);
    expect_only_the_elm();
    EXPECT_REFUSED(stage.remove_object({.id = "7"}), "of another map");
}

TEST_F(MapCollision, AnObjectThatBecomesAnActorLeavesNoWallBehind) {
    Context ctx;
    Stage stage = tiled(props(R"(type="ent" gid="9" y="60")"));
    stage.add_character({.name = "ent"});
    stage.spawn_objects(ctx);
    EXPECT_EQ(solid_bounds(stage), Rect{});
}

TEST_F(MapCollision, NamesCountAsEditorsWriteThem) {
    const auto flag = [](const char* name, const char* value) {
        return fmt::format(
            R"(<tile id="0"><properties><property name="{}" type="bool" value="{}"/></properties></tile>)",
            name, value);
    };
    for (const char* name : {"Wall", "walls", "WALL", "Solid", "collides"}) {
        const std::string layer = csv_layer("ground", one_tile);
        EXPECT_EQ(solid_bounds(tiled(layer, flag(name, "true"))), (Rect{16, 16, 16, 16})) << name;
        EXPECT_EQ(solid_bounds(tiled(csv_layer("Walls", one_tile), flag(name, "false"))), Rect{});
        Stage stage = tiled(layer, fmt::format(R"(<tile id="0" type="{}"/>)", name));
        EXPECT_TRUE(stage.world().cell_tags({1, 1}).any(stage.tag("wall")));
        const Tags as_written = stage.tag(name);
        EXPECT_TRUE(stage.world().cell_tags({1, 1}).any(as_written));
    }
    for (const char* name : {"One_way", "one-way", "OneWay", "one way"}) {
        const Stage stage = tiled(csv_layer("ground", one_tile), flag(name, "true"));
        EXPECT_TRUE(stops(stage, {20, 0}, {20, 40}) && !stops(stage, {20, 40}, {20, 0})) << name;
    }
    EXPECT_EQ(solid_bounds(tiled(csv_layer("Wall_shadows", one_tile))), Rect{});
}

TEST_F(MapCollision, AStrayClickIsNoShape) {
    const std::string stray =
        R"(<tile id="0"><objectgroup><object x="5" y="7"/></objectgroup></tile>)";
    EXPECT_EQ(solid_bounds(tiled(csv_layer("Walls", one_tile), stray)), (Rect{16, 16, 16, 16}));
    EXPECT_EQ(solid_bounds(tiled(csv_layer("ground", one_tile), stray)), Rect{});
}

TEST_F(MapCollision, ALineIsAFenceWithNoThicknessAlsoAroundAField) {
    const auto fenced = [&](const char* object) {
        return tiled(fmt::format(R"(<objectgroup name="Collisions">{}</objectgroup>)", object));
    };
    for (const char* line : {R"(<object y="16"><polyline points="0,0 64,0.2"/></object>)",
                             R"(<object y="16" width="64"/>)"}) {
        const Stage stage = fenced(line);
        EXPECT_EQ(solid_bounds(stage), (Rect{0, 16, 64, 0}));
        EXPECT_TRUE(stops(stage, {8, 8}, {8, 24}) && stops(stage, {8, 24}, {8, 8}));
        EXPECT_EQ(findings("map.tmx"), "");
    }
    const Stage field = fenced(R"(<object><polyline points="0,0 48,0 48,48 0,48 0,0"/></object>)");
    EXPECT_TRUE(stops(field, {8, 8}, {60, 8}) && field.world().cell({1, 1}) == CellKind{});
}

TEST_F(MapCollision, AnLdtkTileKeepsItsTagsHoweverItGotThere) {
    const std::string rock = R"({"px": [16, 0], "src": [16, 0])";
    const std::string grass = R"({"px": [16, 0], "src": [0, 0]}, )";
    const std::string tiles = R"("__identifier": "Art", "__type": "Tiles", "gridTiles": [)";
    const std::string painted =
        R"("__identifier": "Collisions", "__type": "IntGrid", "intGridCsv": [0, 0, 0], "autoLayerTiles": [)";
    const std::array layers{tiles + rock + "}]", tiles + grass + rock + "}]",
                            tiles + rock + R"(, "a": 0.9}])",
                            tiles + R"({"px": [35, 1], "src": [0, 0]}, )" + rock + "}]",
                            painted + R"({"px": [0, 0], "src": [0, 0]}, )" + rock + "}]"};
    for (const std::string& layer : layers) {
        Stage stage = ldtk(R"("intGridValues": [])", layer);
        EXPECT_EQ(solid_bounds(stage), (Rect{16, 0, 16, 16})) << layer;
        stage.set_tile(0, {0, 0}, {});
        EXPECT_EQ(solid_bounds(stage), (Rect{16, 0, 16, 16})) << layer;
    }
    Stage offset = ldtk(R"("intGridValues": [])", tiles + R"({"px": [19, 2], "src": [16, 0]}])");
    EXPECT_EQ(solid_bounds(offset), (Rect{19, 2, 16, 16}));
    offset.set_tile(0, {1, 0}, {});
    EXPECT_EQ(solid_bounds(offset), Rect{});
}

TEST_F(MapCollision, AnIntGridValueIsWallByItsNameOrGroupButNotALadderOrWater) {
    const auto solid = [&](const char* layer, const char* value, int group = 0) {
        return !solid_bounds(
                    ldtk(
                        fmt::format(
                            R"("intGridValues": [{{"value": 1, "identifier": "{}", "groupUid": {}}}],
                    "intGridValuesGroups": [{{"uid": 1, "identifier": "walls"}}])",
                            value, group),
                        fmt::format(
                            R"("__identifier": "{}", "__type": "IntGrid", "intGridCsv": [0, 1, 0])",
                            layer)))
                    .empty();
    };
    EXPECT_TRUE(solid("IntGrid", "walls") && solid("IntGrid", "dirt", 1));
    EXPECT_TRUE(solid("Collisions", "dirt") && solid("Collisions", "Water_wall"));
    EXPECT_FALSE(solid("IntGrid", "dirt"));
    for (const char* name : {"ladder", "Ladders", "Water", "deep_water", "LadderTop"})
        EXPECT_FALSE(solid("Collisions", name)) << name;
}

TEST_F(MapCollision, ACheckNotesAMapInWhichNothingIsSolid) {
    const auto notes = [&] { return formats::check_assets(folder.path("map.tmx")).at(0).notes; };
    tiled(csv_layer("ground", one_tile));
    EXPECT_THAT(notes(), ElementsAre(HasSubstr("map.tmx: nothing is solid")));
    tiled(props(R"(gid="9" y="60")"));
    EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(MapCollision, AnIsometricWallIsASquareInGridSpace) {
    const std::string map = R"(orientation="isometric" tilewidth="16" tileheight="8")";
    EXPECT_EQ(solid_bounds(tiled(csv_layer("walls", one_tile), "", map)), (Rect{8, 8, 8, 8}));
    // The half of the diamond that lies up and to the left, drawn on the picture.
    const std::string half =
        R"(<tile id="0"><objectgroup><object><polygon points="8,8 12,10 4,14 0,12"/></object></objectgroup></tile>)";
    EXPECT_EQ(solid_bounds(tiled(csv_layer("art", one_tile), half, map)), (Rect{8, 8, 4, 8}));
    EXPECT_EQ(
        solid_bounds(tiled(
            R"(<objectgroup name="walls"><object x="3" y="5" width="9" height="7"/></objectgroup>)",
            "", map)),
        (Rect{3, 5, 9, 7}));
}

TEST_F(MapCollision, AStaggeredOrHexagonalWallFillsItsOwnCellAndNoOther) {
    for (const char* grid :
         {R"(orientation="staggered" staggeraxis="y" staggerindex="odd")",
          R"(orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even")",
          R"(orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="odd")"}) {
        Stage stage = tiled(csv_layer("walls", one_tile), "",
                            std::string(R"(tilewidth="16" tileheight="16" )") + grid);
        const auto expect_wall_at = [&](Point wall) {
            for (int i = 0; i < 12; ++i) {
                const Point cell{i % 4, i / 4};
                const Vec2 center = stage.map().layout.center_of(cell);
                const Rect around{center.x - 3, center.y - 3, 6, 6};
                EXPECT_EQ(!stage.world().cells_in(around, stage.tag("wall")).empty(), cell == wall)
                    << grid << cell;
            }
        };
        expect_wall_at({1, 1});
        stage.set_tile(0, {2, 1}, stage.tile(0, {1, 1}));
        stage.set_tile(0, {1, 1}, {});
        expect_wall_at({2, 1});
    }
}

TEST_F(MapCollision, AnyRunOfEditsLeavesTheCellsThatBuildingAfreshGives) {
    Stage stage = tiled(csv_layer("walls", one_tile) +
                            csv_layer("tall", one_tile, R"(offsetx="5" offsety="-3")") +
                            props(R"(gid="9" x="9" y="40")"),
                        R"(<tile id="1" type="lava"/>)");
    const auto parts_of = [](const Stage& of) {
        std::set<std::string> all;
        of.world().cells().for_each([&](Point cell, CellKind kind) {
            for (const CellPart& part : of.world().cell_parts(kind))
                all.insert(fmt::format("{},{} {}", cell.x, cell.y,
                                       Hasher().add(part.box, part.names).value()));
        });
        return all;
    };
    Random random(3);
    for (int i = 0; i < 200; ++i) {
        const auto tile = static_cast<std::uint32_t>(random.between(0, 5));
        stage.set_tile(random.between(0, 1), {random.between(0, 3), random.between(0, 2)},
                       TileRef(tile));
        Stage afresh = stage;
        afresh.set_tag_rule(0, nullptr);
        ASSERT_EQ(parts_of(stage), parts_of(afresh)) << i;
    }
}

TEST_F(MapCollision, AnAddedLayerCopiesAndSurvivesAReloadBeneathTheActors) {
    const std::string people = R"(<objectgroup name="people"/>)";
    tiled(people);
    Context ctx({.size = {64, 48}, .assets = assets()});
    Stage stage(ctx.assets().map("map.tmx"));
    const Actor hero = stage.spawn({.picture = Picture(Image({4, 4}, blue))});
    const Stage before = stage;
    const int walls = stage.add_layer("walls", stage.layer("people"));
    stage.set_tile(walls, {0, 0}, stage.map().find_tile("t", 0));
    const auto expect_a_wall_beneath = [&] {
        Image image(ctx.size());
        Canvas canvas(image);
        stage.draw(canvas);
        EXPECT_EQ(find_color(image, red), (Area{0, 0, 16, 16}));
        EXPECT_EQ(find_color(image, blue), (Area{0, 0, 4, 4}));
        EXPECT_EQ(solid_bounds(stage), (Rect{0, 0, 16, 16}));
        EXPECT_EQ(hero.layer(), stage.layer("people"));
    };
    expect_a_wall_beneath();
    EXPECT_EQ(before.map().layers.size(), 1);
    EXPECT_REFUSED(stage.add_layer("walls"), "already has a layer \"walls\"");
    tiled(csv_layer("sky", "0,0,0,0,0,0,0,0,0,0,0,0") + people);
    ctx.assets().reload();
    stage.tick(ctx);
    EXPECT_EQ(stage.layer("walls"), 1);
    expect_a_wall_beneath();
}

TEST_F(MapCollision, AGameMakesAMapWithNoFileOrFromTheTilesOfOne) {
    Map map = Map::blank({5, 4}, {.tile = {8, 8}});
    map.add_tileset("rock", Picture(Image({16, 8}, red)));
    const int walls = map.add_layer("walls");
    Stage stage(map);
    stage.set_tile(walls, {4, 3}, map.find_tile("rock", 1));
    EXPECT_EQ(solid_bounds(stage), (Rect{32, 24, 8, 8}));
    EXPECT_EQ(stage.camera().bounds, (Rect{0, 0, 40, 32}));
    EXPECT_REFUSED(Map::blank({0, 4}), "from 1 to 33,554,432 cells");
    EXPECT_REFUSED(Stage().add_layer("walls"), "has no map");

    Stage larger(tiled(csv_layer("walls", one_tile) + props(R"(gid="9")")).map().emptied({90, 90}));
    larger.set_tile(0, {89, 1}, larger.map().find_tile("t", 0));
    EXPECT_EQ(solid_bounds(larger), (Rect{1424, 16, 16, 16}));
}

using TerrainTags = Files;

TEST_F(TerrainTags, TheTopTileOfACellGivesThemWhereItIsMarked) {
    write("sheet.png", encode_png(Image({64, 16})));
    const auto map = load("a.tmx", R"(<map width="4" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/><wangsets>
        <wangset name="shore" type="corner"><wangcolor name="Deep water"/><wangcolor name="Wall"/>
        <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,2"/>
        </wangset></wangsets></tileset>)" +
                                       csv_layer("ground", "1,2,2147483650,1") +
                                       csv_layer("bridges", "0,0,0,3") + "</map>");
    Stage stage(map);
    const auto quarters = [&](const char* name) {
        const Tags tag = stage.tag(name);
        std::string found;
        for (const double y : {4, 12}) {
            for (double x = 4; x < 64; x += 8)
                found += stage.world().cells_at({x, y}, tag).empty() ? '.' : '#';
            found += ' ';
        }
        return found;
    };
    EXPECT_EQ(quarters("water"), "##.##... ##...... ");
    EXPECT_EQ(quarters("Deep water"), quarters("water"));
    EXPECT_EQ(quarters("wall"), "........ ........ ");
    stage.set_tile(1, {3, 0}, {});
    stage.set_tile(1, {0, 0}, map->layers[1].cells.at({3, 0}));
    EXPECT_EQ(quarters("water"), "...##.## ......## ");
}

} // namespace troupe::test
