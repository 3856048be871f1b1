#include "content/terrain.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/core/random.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

// Tiles with every mix of two terrains at those places. A tile's id has a bit for each, set for
// `b`.
std::string wang_tiles(const std::vector<int>& places, int a, int b, int first_id = 0) {
    std::string all;
    for (int bits = 0; bits < 1 << places.size(); ++bits) {
        std::string id = "0,0,0,0,0,0,0,0";
        for (std::size_t i = 0; i < places.size(); ++i)
            id[std::size_t{2} * places[i]] =
                static_cast<char>('0' + ((bits >> i & 1) != 0 ? b : a));
        all += fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", first_id + bits, id);
    }
    return all;
}

std::string wang_set(std::string_view type, std::string_view tiles) {
    return fmt::format(R"(<wangsets><wangset name="Land" type="{}"><wangcolor name="grass"/>
        <wangcolor name="sand"/><wangcolor name="water"/>{}</wangset></wangsets>)",
                       type, tiles);
}

const std::vector<int> corner_indices{1, 3, 5, 7};
const std::vector<int> edge_indices{0, 2, 4, 6};

struct TiledTerrain : Files {
    TiledTerrain() { write("tiles.png", encode_png(Image({32, 34}, white))); }

    std::shared_ptr<const Map> field(Size size, std::string_view sets, int gid = 1,
                                     std::string_view attributes = "") const {
        std::string gids = std::to_string(gid);
        for (int i = 1; i < size.area(); ++i) gids += "," + std::to_string(gid);
        return load("a.tmx", tmx(size, csv_layer("ground", gids), attributes, sets));
    }
};

/// The first letter of the terrain at that side of each cell.
std::string terrain_rows(const Stage& stage, Point side = {}) {
    std::string rows;
    for (int y = 0; y < stage.map().cells.height; ++y) {
        if (y > 0) rows += ' ';
        for (int x = 0; x < stage.map().cells.width; ++x) {
            const std::string name = stage.terrain(0, {x, y}, side);
            rows += name.empty() ? '.' : name[0];
        }
    }
    return rows;
}

/// The places at which two cells that touch have different terrains. It goes by where they are
/// drawn.
int count_seams(const Stage& stage) {
    const Layout& layout = stage.map().layout;
    const bool square = layout.orientation == Orientation::orthogonal;
    const Area cells = stage.map().cells;
    std::map<std::pair<int, int>, std::set<std::string>> places;
    for (int i = 0; i < 9 * cells.size().area(); ++i) {
        const Point cell = cells.corner() + Point{i / 9 % cells.width, i / 9 / cells.width};
        const Point side{i % 3 - 1, i / 3 % 3 - 1};
        const std::string name = stage.terrain(0, cell, side);
        if (side == Point{} || name.empty()) continue;
        const Point way = square ? side + side : Point{side.x - side.y, side.x + side.y};
        const Point at = rounded(layout.center_of(cell) * 4) +
                         Point{way.x * layout.tile.width, way.y * layout.tile.height};
        places[{at.x, at.y}].insert(name);
    }
    return static_cast<int>(
        std::ranges::count_if(places, [](const auto& place) { return place.second.size() > 1; }));
}

void scribble(Stage& stage, const std::vector<std::string>& names, int strokes) {
    Random random(8);
    const Area cells = stage.map().cells;
    for (int i = 0; i < strokes; ++i) {
        const Point cell{random.between(cells.x, cells.right() - 1),
                         random.between(cells.y, cells.bottom() - 1)};
        const std::string& name = names.at(random.between(0, static_cast<int>(names.size()) - 1));
        stage.set_terrain(0, cell, name);
        ASSERT_EQ(stage.terrain(0, cell), name);
    }
}

} // namespace

TEST_F(TiledTerrain, ACellOfACornerSetGetsItsFourCornersAndTheNeighboursFit) {
    Stage stage(field({4, 4}, wang_set("corner", wang_tiles(corner_indices, 1, 2))));
    stage.set_terrain(0, {1, 1}, "sand");
    EXPECT_EQ(terrain_rows(stage, {-1, -1}), "gggg gssg gssg gggg");
    EXPECT_EQ(terrain_rows(stage), "gggg gsgg gggg gggg");
    EXPECT_EQ(count_seams(stage), 0);
    stage.set_terrain(0, {1, 1}, "Land/grass", {1, 1});
    EXPECT_EQ(terrain_rows(stage, {-1, -1}), "gggg gssg gsgg gggg");
}

TEST_F(TiledTerrain, TerrainsThatNoTileJoinsGetWhatLiesBetweenThem) {
    Stage stage(field({6, 6}, wang_set("corner", wang_tiles(corner_indices, 1, 2) +
                                                     wang_tiles(corner_indices, 2, 3, 16))));
    stage.set_terrain(0, {2, 2}, "water");
    EXPECT_EQ(terrain_rows(stage, {-1, -1}), "gggggg gssssg gswwsg gswwsg gssssg gggggg");
    EXPECT_EQ(count_seams(stage), 0);
}

TEST_F(TiledTerrain, AStrokeStaysSmallWhereThreeTerrainsMeetAndNoTileHasThemAll) {
    Stage stage(field({12, 12}, wang_set("corner", wang_tiles(corner_indices, 1, 2) +
                                                       wang_tiles(corner_indices, 1, 3, 16) +
                                                       wang_tiles(corner_indices, 2, 3, 32))));
    for (int i = 0; i < 72; ++i) stage.set_terrain(0, {i % 12, i / 12}, "sand");
    const Stage before = stage;
    stage.set_terrain(0, {6, 6}, "water");
    EXPECT_EQ(stage.terrain(0, {6, 6}), "water");
    EXPECT_LE(count_seams(stage), 4);
    for (int i = 0; i < 144; ++i) {
        const Point cell{i % 12, i / 12};
        EXPECT_TRUE(Area::of({4, 4}, {5, 5}).contains(cell) ||
                    stage.tile(0, cell) == before.tile(0, cell));
    }
}

TEST_F(TiledTerrain, ARoadIsPaintedEdgeByEdgeOnAnEmptyLayerAndCanBeErased) {
    Stage stage(field({3, 2}, wang_set("edge", wang_tiles(edge_indices, 0, 2)), 0));
    stage.set_terrain(0, {0, 0}, "sand", {1, 0});
    stage.set_terrain(0, {1, 0}, "sand", {0, 1});
    EXPECT_EQ(terrain_rows(stage), "ss. .s.");
    EXPECT_EQ(stage.map().tile(stage.tile(0, {1, 0})).id, 0b1100);
    stage.set_terrain(0, {1, 0}, "");
    EXPECT_EQ(terrain_rows(stage), "... ...");
    EXPECT_FALSE(stage.tile(0, {0, 0}));
}

TEST_F(TiledTerrain, NoSeamIsLeftByAnyKindOfSetOnAnyKindOfGrid) {
    for (const char* grid : {"", R"(orientation="isometric")",
                             R"(orientation="staggered" staggeraxis="y" staggerindex="odd")",
                             R"(orientation="staggered" staggeraxis="x" staggerindex="even")"}) {
        for (const auto& [type, places] : {std::pair("corner", corner_indices),
                                           {"edge", edge_indices},
                                           {"mixed", {0, 1, 2, 3, 4, 5, 6, 7}}}) {
            Stage stage(field({7, 7}, wang_set(type, wang_tiles(places, 1, 2)), 1, grid));
            scribble(stage, {"grass", "sand"}, 30);
            EXPECT_EQ(count_seams(stage), 0) << grid << type;
        }
    }
}

TEST_F(TiledTerrain, FlipsAndTurnsStandInForMissingTilesWhereTheTilesetAllowsThem) {
    const std::string few = wang_set("corner", R"(<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
        <wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,2,0,2,0,1,0,1"/>
        <wangtile tileid="3" wangid="0,2,0,2,0,2,0,2"/>)");
    Stage turned(field({3, 3}, R"(<transformations rotate="1" preferuntransformed="1"/>)" + few));
    turned.set_terrain(0, {1, 1}, "sand");
    EXPECT_EQ(count_seams(turned), 0);
    EXPECT_EQ(turned.tile(0, {1, 1}), turned.map().find_tile("four", 3));
    // A quarter turn clockwise brings the top right corner to the bottom right.
    EXPECT_EQ(turned.tile(0, {0, 0}),
              turned.map().find_tile("four", 1).flipped({true, false, true}));

    Stage mirrored(field({3, 3}, R"(<transformations hflip="1"/>)" + few));
    mirrored.set_terrain(0, {1, 1}, "sand");
    EXPECT_EQ(mirrored.terrain(0, {1, 1}), "sand");
    for (int i = 0; i < 9; ++i) {
        const TileRef tile = mirrored.tile(0, {i % 3, i / 3});
        EXPECT_TRUE(tile && !tile.flip().y && !tile.flip().diagonal);
    }
}

TEST_F(TiledTerrain, TilesArePickedByTheirProbabilityWhateverTheOrderOfPainting) {
    const auto map = field({20, 20},
                           R"(<tile id="0" probability="3"/><tile id="2" probability="0"/>)" +
                               wang_set("corner", R"(<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
        <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>)"),
                           0);
    Stage forwards(map);
    Stage backwards(map);
    forwards.set_terrain(0, {0, 0}, "grass");
    EXPECT_FALSE(forwards.tile(0, {1, 0})); // no tile leads from grass to nothing
    std::array<int, 3> counts{};
    for (int i = 0; i < 400; ++i) {
        forwards.set_terrain(0, {i % 20, i / 20}, "grass");
        backwards.set_terrain(0, {19 - i % 20, 19 - i / 20}, "grass");
        ++counts.at(map->tile(forwards.tile(0, {i % 20, i / 20})).id);
    }
    EXPECT_NEAR(counts[0], 300, 30);
    EXPECT_EQ(counts[2], 0);
    EXPECT_EQ(hash_of(forwards), hash_of(backwards));
}

TEST_F(TiledTerrain, EveryFormOfTheFileGivesTheSameSet) {
    const auto sets = [](const std::shared_ptr<const Map>& map) {
        return hash_of(map->tilesets.at(0).terrain_sets);
    };
    const auto json = [&](std::string_view rest) {
        return load(
            "a.tmj",
            fmt::format(R"({{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [],
            "tilesets": [{{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png", {}}}]}})",
                        rest));
    };
    const auto map =
        field({1, 1}, R"(<wangsets><wangset name="Terrains" type="corner"><wangcolor name="a"/>
        <wangcolor name="b"/><wangtile tileid="1" wangid="0,2,0,1,0,0,0,1"/></wangset></wangsets>)");
    EXPECT_EQ(detail::terrain_of(*map, map->find_tile("four", 1), {1, -1}), "b");
    EXPECT_EQ(sets(Assets(pack_loader(pack_of(folder.path()))).map("a.tmx")), sets(map));
    EXPECT_EQ(sets(field({1, 1}, R"(<wangsets><wangset name="Terrains"><wangcornercolor name="a"/>
        <wangcornercolor name="b"/><wangtile tileid="1" wangid="0x10001020"/></wangset></wangsets>)")),
              sets(map));
    EXPECT_EQ(
        sets(field({1, 1}, R"(<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>
        <tile id="1" terrain="0,1,,0"/>)")),
        sets(map));
    EXPECT_EQ(
        sets(json(
            R"("wangsets": [{"name": "Terrains", "type": "corner", "colors": [{"name": "a"}, {"name": "b"}],
        "wangtiles": [{"tileid": 1, "wangid": [0, 2, 0, 1, 0, 0, 0, 1]}]}])")),
        sets(map));
    EXPECT_EQ(
        sets(json(
            R"("terrains": [{"name": "a"}, {"name": "b"}], "tiles": [{"id": 1, "terrain": [0, 1, -1, 0]}])")),
        sets(map));
}

TEST_F(TiledTerrain, EditsAreStateAndSurviveAReload) {
    const std::string set = wang_set("corner", wang_tiles(corner_indices, 1, 2));
    field({3, 1}, set);
    Context ctx({.assets = assets()});
    Stage stage(ctx.assets().map("a.tmx"));
    const Stage before = stage;
    stage.set_terrain(0, {0, 0}, "sand");
    EXPECT_NE(hash_of(stage), hash_of(before));
    EXPECT_EQ(terrain_rows(before), "ggg");
    field({4, 1}, set);
    ctx.assets().reload();
    stage.tick(ctx);
    EXPECT_EQ(terrain_rows(stage, {-1, -1}), "ssgg");
}

TEST_F(TiledTerrain, MistakesAreRefusedWithTheirCause) {
    Stage stage(field({2, 2}, wang_set("corner", wang_tiles(corner_indices, 1, 2))));
    EXPECT_REFUSED(stage.set_terrain(0, {0, 0}, "snad"), "did you mean");
    EXPECT_REFUSED(stage.set_terrain(0, {0, 0}, "water"), "is on no tile");
    EXPECT_REFUSED(stage.set_terrain(0, {2, 0}, "sand"),
                   "set_terrain: the cell 2,0 is outside the map");
    EXPECT_REFUSED(stage.set_terrain(0, {0, 0}, "sand", {1, 0}), "only at corners");
    EXPECT_REFUSED(stage.terrain(0, {0, 0}, {2, 0}), "is not a side of a cell");
    EXPECT_REFUSED(field({1, 1}, wang_set("edge", wang_tiles(edge_indices, 1, 4))),
                   "names a terrain that the set does not have");
    EXPECT_REFUSED(field({1, 1}, wang_set("edge", R"(<wangtile tileid="0" wangid="1,2"/>)")),
                   "must list 8 terrains");
    std::string many;
    for (int i = 0; i < 252; ++i) many += "<wangcolor/>";
    EXPECT_REFUSED(field({1, 1}, wang_set("edge", many)), "passes the limit of 254 terrains");
}

TEST_F(TiledTerrain, PaintingTiledsOwnExamplesAddsNoSeam) {
    const std::string root = project_file("../shared/corpus/tiled/tiled-examples");
    if (!std::filesystem::exists(root)) GTEST_SKIP() << "there are no real files in ../shared";
    for (const std::string name :
         {"desert", "isometric_grass_and_water", "isometric_staggered_grass_and_water"}) {
        Stage stage(Assets(file_loader(root)).map(name + ".tmx"));
        std::vector<std::string> names;
        for (const auto& terrain : stage.map().tilesets.at(0).terrain_sets.at(0).terrains) {
            if (!terrain.name.empty()) names.push_back(terrain.name);
        }
        const int seams = count_seams(stage);
        scribble(stage, names, 150);
        EXPECT_LE(count_seams(stage), seams) << name;
    }
}

} // namespace troupe::test
