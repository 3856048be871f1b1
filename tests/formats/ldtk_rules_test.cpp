#include "content/auto_rules.hpp"
#include "content/ldtk_random.hpp"
#include "formats/readers.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/core/random.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>

#include <nlohmann/json.hpp>

namespace troupe::test {
namespace {

// A level of cells of 1 px, so that a picture of it has a letter for each. Its layers are "Ground",
// an IntGrid; "Trim", an auto layer; and "Hand", of tiles. The tiles are red, green, blue, white
// (tagged as a wall) and a clear one, over a row of magenta and black.
struct LdtkRules : Files {
    using Json = nlohmann::json;

    LdtkRules() {
        write_png("dots.png", "rgbw. mk...");
        fill("0");
    }

    /// Rows of values, with a space between them.
    void fill(std::string_view rows) {
        const auto width = static_cast<int>(std::min(rows.find(' '), rows.size()));
        Json values = Json::array();
        for (const char each : rows) {
            if (each != ' ') values.push_back(each - '0');
        }
        const int height = static_cast<int>(values.size()) / width;
        level().update({{"pxWid", width}, {"pxHei", height}});
        for (Json& each : level()["layerInstances"])
            each.update({{"__cWid", width}, {"__cHei", height}});
        level()["layerInstances"][2]["intGridCsv"] = values;
    }
    /// Each is what it has other than a pattern of one cell, value 1, that paints red and breaks.
    Json group(const std::vector<std::string>& rules, const std::string& more = "{}") {
        Json made = Json::parse(more);
        for (const std::string& each : rules) {
            Json rule =
                Json::parse(R"({"pattern": [1], "tileRectsIds": [[0]], "breakOnMatch": true})");
            rule.update(Json::parse("{" + each + "}"));
            rule["uid"] = ++last_uid;
            if (!rule.contains("size")) rule["size"] = rule["pattern"].size() == 9 ? 3 : 1;
            made["rules"].push_back(rule);
        }
        return made;
    }
    Json& level() { return file["levels"][0]; }
    Json& ground() { return file["defs"]["layers"][0]; }
    Json& trim() { return file["defs"]["layers"][1]; }

    /// As LDtk would save it.
    std::shared_ptr<const Map> painted_map() {
        Map map = *load("a.ldtk", file.dump());
        detail::paint_by_rules(map);
        return std::make_shared<const Map>(std::move(map));
    }
    std::string painted(std::string_view rows, const std::vector<std::string>& rules) {
        fill(rows);
        last_uid = 0;
        trim()["autoRuleGroups"] = Json::array({group(rules)});
        return rendered(*painted_map());
    }

    int last_uid = 0;
    Json file = Json::parse(R"({"defs": {
        "tilesets": [{"uid": 9, "identifier": "Dots", "relPath": "dots.png", "tileGridSize": 1,
                      "enumTags": [{"enumValueId": "wall", "tileIds": [3]}]}],
        "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock", "groupUid": 4},
                      {"value": 2, "identifier": "sand", "groupUid": 4}, {"value": 3, "identifier": "moss"}]},
                   {"uid": 2, "autoSourceLayerDefUid": 1}, {"uid": 3}]},
        "levels": [{"identifier": "a", "iid": "a", "layerInstances": [
            {"__identifier": "Hand", "__type": "Tiles", "layerDefUid": 3, "__gridSize": 1, "__tilesetDefUid": 9},
            {"__identifier": "Trim", "__type": "AutoLayer", "layerDefUid": 2, "__gridSize": 1, "__tilesetDefUid": 9, "seed": 77},
            {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 1, "__tilesetDefUid": 9, "seed": 5}]}]})");
};

std::string map_picture(const Stage& stage) {
    Image image(stage.map().bounds.size());
    Canvas canvas(image);
    stage.draw(canvas);
    return text_of(image);
}

/// A stage's pixels, and the tags of its cells.
std::uint64_t look_and_feel(const Stage& stage) {
    Image image(stage.map().bounds.size());
    Canvas canvas(image);
    stage.draw(canvas);
    Hasher hasher;
    hasher.add(image.pixels());
    for (int y = 0; y < stage.map().cells.height; ++y) {
        for (int x = 0; x < stage.map().cells.width; ++x) {
            std::set<std::string> names;
            for (const CellPart& part : stage.world().cell_parts(stage.world().cell({x, y})))
                names.insert(part.names.begin(), part.names.end());
            hasher.add(names);
        }
    }
    return hasher.value();
}

/// Sets cells of each IntGrid at random, and expects what painting the whole level then gives.
void expect_edits_to_paint_as_a_whole(const std::shared_ptr<const Map>& map, int edits) {
    Stage stage(map);
    Map whole = *map;
    Random random(3);
    for (const Layer& layer : map->layers) {
        if (layer.rules.source < 0) continue;
        const Tileset& values = map->tilesets.at(layer.rules.values);
        const Area area = layer.cells.area();
        for (int i = 0; i < edits; ++i) {
            const Point cell{random.between(0, area.width - 1), random.between(0, area.height - 1)};
            const auto pick =
                static_cast<std::uint32_t>(random.between(0, static_cast<int>(values.count)));
            const TileRef tile = pick == 0 ? TileRef() : TileRef(values.first + pick - 1);
            stage.set_tile(layer.rules.source, cell, tile);
            whole.layers.at(layer.rules.source).cells.set(cell, tile);
        }
    }
    detail::paint_by_rules(whole);
    EXPECT_EQ(look_and_feel(stage), look_and_feel(Stage(std::make_shared<const Map>(whole))))
        << map->level.name;
}

std::vector<std::shared_ptr<const Map>> real_ldtk_levels() {
    const std::string root = project_file("../shared/corpus/ldtk");
    std::vector<std::shared_ptr<const Map>> maps;
    if (!std::filesystem::exists(root)) return maps;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        if (entry.path().extension() != ".ldtk") continue;
        const formats::LevelFile file(entry.path());
        // Some of their background pictures are missing.
        formats::Reading reading{.findings = formats::Findings(formats::Findings::Mode::collect)};
        for (std::size_t i = 0; i < file.levels().size(); ++i)
            maps.push_back(std::make_shared<const Map>(file.read(i, reading)));
    }
    return maps;
}

} // namespace

TEST_F(LdtkRules, GiveTheTilesThatLdtkSavedInRealLevels) {
    const auto maps = real_ldtk_levels();
    if (maps.empty()) GTEST_SKIP() << "there are no real files in ../shared";
    std::size_t tiles = 0;
    for (const auto& saved : maps) {
        Map made = *saved;
        for (Layer& layer : made.layers) {
            if (layer.rules.source < 0) continue;
            layer.decals = {};
            if (&layer != &made.layers.at(layer.rules.source))
                layer.cells = Grid<TileRef>(layer.cells.area());
        }
        detail::paint_by_rules(made);
        for (std::size_t i = 0; i < made.layers.size(); ++i) {
            const Layer& layer = saved->layers[i];
            SCOPED_TRACE(saved->level.name + " " + layer.name);
            EXPECT_EQ(hash_of(made.layers[i].cells), hash_of(layer.cells));
            EXPECT_EQ(hash_of(made.layers[i].decals.all()), hash_of(layer.decals.all()));
            EXPECT_EQ(detail::count_stale_cells(*saved, layer), 0);
            if (layer.rules.source < 0) continue;
            tiles += layer.decals.all().size();
            if (layer.rules.fills_cells) layer.cells.for_each([&](Point, TileRef) { ++tiles; });
        }
    }
    EXPECT_GT(tiles, 7000U);
}

TEST_F(LdtkRules, PatternsAskForValuesGroupsAnythingOrTheirAbsence) {
    EXPECT_EQ(painted("0123", {R"("pattern": [2])"}), "..r.");
    EXPECT_EQ(painted("0123", {R"("pattern": [-2])"}), "rr.r");
    EXPECT_EQ(painted("0123", {R"("pattern": [5000])"}), ".rr.");
    EXPECT_EQ(painted("0123", {R"("pattern": [-5000])"}), "r..r");
    EXPECT_EQ(painted("0123", {R"("pattern": [1000])"}), "...r"); // those in no group
    EXPECT_EQ(painted("0123", {R"("pattern": [1000001])"}), ".rrr");
    EXPECT_EQ(painted("0123", {R"("pattern": [-1000001])"}), "r...");
}

TEST_F(LdtkRules, NoTestPassesBeyondTheLevelUnlessTheRuleGivesAValueForThat) {
    const std::string rule = R"("pattern": [0,0,0, -2,1,0, 0,0,0])";
    EXPECT_EQ(painted("11", {rule}), ".r");
    EXPECT_EQ(painted("11", {rule + R"(, "outOfBoundsValue": 0)"}), "rr");
    EXPECT_EQ(painted("11", {rule + R"(, "outOfBoundsValue": 2)"}), ".r");
}

TEST_F(LdtkRules, AMirroredMatchMirrorsItsStampAndItsOffset) {
    const std::string corner = R"("pattern": [2,0,0, 0,1,0, 0,0,0])";
    EXPECT_EQ(painted("101 020 101", {corner}), "... ... ..r");
    EXPECT_EQ(painted("101 020 101", {corner + R"(, "flipX": true)"}), "... ... r.r");
    EXPECT_EQ(painted("101 020 101", {corner + R"(, "flipX": true, "flipY": true)"}),
              "r.r ... r.r");
    EXPECT_EQ(painted("000121000", {R"("pattern": [0,0,0, 2,1,0, 0,0,0], "flipX": true,
        "tileMode": "Stamp", "tileRectsIds": [[1, 2]], "tileXOffset": 1)"}),
              ".bg...gb.");
}

TEST_F(LdtkRules, AStampStandsOnItsPivot) {
    const std::string stamp = R"("tileMode": "Stamp", "tileRectsIds": [[0, 1, 5, 6]])";
    EXPECT_EQ(painted("000 010 000", {stamp}), "... .rg .mk");
    EXPECT_EQ(painted("000 010 000", {stamp + R"(, "pivotX": 1, "pivotY": 1)"}), "rg. mk. ...");
    EXPECT_EQ(painted("100", {R"("tileMode": "Stamp", "tileRectsIds": null, "tileIds": [0, 2])"}),
              "r.b");
}

TEST_F(LdtkRules, ModulosOffsetsAndCheckersChooseCells) {
    EXPECT_EQ(painted("11111", {R"("xModulo": 3, "xOffset": 1)"}), ".r..r");
    EXPECT_EQ(painted("11 11 11", {R"("yModulo": 2)"}), "rr .. rr");
    EXPECT_EQ(painted("1111 1111", {R"("xModulo": 2, "checker": "Horizontal")"}), "r.r. .r.r");
    EXPECT_EQ(painted("11 11 11", {R"("yModulo": 3, "checker": "Vertical")"}), "r. .. .r");
}

TEST_F(LdtkRules, LaterRulesLieBeneathUnlessTheFirstBreaksOrIsOpaque) {
    const auto tiles_at_origin = [&](const std::string& first) {
        painted("1", {first, R"("tileRectsIds": [[2]])"});
        const auto map = painted_map();
        detail::PaintedCell cell;
        detail::run_rules(*map, map->layers[1], map->layers[0].cells, {}, cell);
        std::string ids = cell.tile ? std::to_string(map->tile(cell.tile).id) : "";
        for (const Decal& decal : cell.decals) ids += std::to_string(map->tile(decal.tile).id);
        return ids;
    };
    EXPECT_EQ(tiles_at_origin(R"("tileRectsIds": [[4]])"), "4");
    EXPECT_EQ(tiles_at_origin(R"("tileRectsIds": [[4]], "breakOnMatch": false)"), "24");
    EXPECT_EQ(tiles_at_origin(R"("breakOnMatch": false)"), "0");
    EXPECT_EQ(tiles_at_origin(R"("breakOnMatch": false, "alpha": 0.5)"), "20");
    EXPECT_EQ(tiles_at_origin(R"("breakOnMatch": false, "tileYOffset": 1)"), "20");
    EXPECT_EQ(tiles_at_origin(R"("active": false)"), "2");
}

TEST_F(LdtkRules, ChanceChoiceShiftAndNoiseUseLdtksNumbers) {
    const std::string row(24, '1');
    EXPECT_EQ(painted(row, {R"("chance": 0.5)"}), ".r...r..r.....r..rrrr...");
    EXPECT_EQ(painted(row, {R"("chance": 0)"}), std::string(24, '.'));
    EXPECT_EQ(painted(row, {R"("tileRectsIds": [[0], [1], [2]])"}), "rgrrbbbbrrbgrrgrgbbggbgb");
    EXPECT_EQ(painted(row, {R"("tileRectsIds": null, "tileIds": [0, 1, 2])"}),
              "rgrrbbbbrrbgrrgrgbbggbgb");
    EXPECT_EQ(painted(row, {R"("perlinActive": true, "perlinSeed": 9000000, "perlinScale": 0.3)"}),
              "r...rrr...r..rrr.rrrrrrr");
    EXPECT_EQ(painted(row, {R"("xModulo": 4, "tileRandomXMin": 1, "tileRandomXMax": 3)"}),
              ".r.....r.r...r....r...r.");
    EXPECT_EQ(detail::ldtk_random(9'999'999, {4000, 3000}, 1000), 174);
}

TEST_F(LdtkRules, GroupsApplyByLevelWhenOptionalOrOfABiome) {
    fill("1");
    const auto applies = [&](const std::string& settings) {
        trim()["autoRuleGroups"] =
            Json::array({group({""}, settings), group({R"("tileRectsIds": [[2]])"})});
        return rendered(*painted_map()) == "r";
    };
    EXPECT_FALSE(applies(R"({"active": false})"));
    EXPECT_FALSE(applies(R"({"uid": 50, "isOptional": true})"));
    level()["layerInstances"][1]["optionalRules"] = {50};
    EXPECT_TRUE(applies(R"({"uid": 50, "isOptional": true})"));

    trim()["biomeFieldUid"] = 60;
    level()["fieldInstances"] = Json::parse(
        R"([{"__identifier": "biome", "__type": "Array<LocalEnum.Biome>", "defUid": 60, "__value": ["Cave", "Ice"]}])");
    EXPECT_TRUE(applies(R"({"requiredBiomeValues": ["Lava", "Ice"]})"));
    EXPECT_FALSE(applies(R"({"requiredBiomeValues": ["Lava"]})"));
    EXPECT_FALSE(applies(R"({"requiredBiomeValues": ["Lava", "Ice"], "biomeRequirementMode": 1})"));
    EXPECT_TRUE(applies(R"({"requiredBiomeValues": ["Cave", "Ice"], "biomeRequirementMode": 1})"));
}

TEST_F(LdtkRules, CheckNotesStaleTilesAndUnknownKindsAndRefusesWhatIsPastALimit) {
    const auto found = [&](const std::string& rule) {
        fill("11");
        trim()["autoRuleGroups"] = Json::array({group({rule})});
        write("a.ldtk", file.dump());
        return findings("a.ldtk");
    };
    level()["layerInstances"][1]["autoLayerTiles"] =
        Json::parse(R"([{"px": [0, 0], "src": [0, 0]}])");
    EXPECT_THAT(found(""), HasSubstr("other tiles than its rules give, in 1 of its cells"));
    EXPECT_EQ(found(R"("xModulo": 2)"), "");
    EXPECT_THAT(found(R"("tileMode": "Spray")"), HasSubstr("keeps its saved tiles"));
    Stage stage(assets()->map("a.ldtk"));
    stage.set_tile(0, {0, 0}, {});
    EXPECT_EQ(map_picture(stage), "r.");

    EXPECT_THAT(found(R"("size": 3)"), HasSubstr("rules[0].pattern: has 1 values for 3x3 cells"));
    EXPECT_THAT(found(R"("size": 17)"), HasSubstr("rules[0].size"));
    EXPECT_THAT(found(R"("perlinActive": true, "perlinOctaves": 99)"), HasSubstr("perlinOctaves"));
    EXPECT_THAT(found(R"("tileRectsIds": [)" + Json(std::vector(1025, 0)).dump() + "]"),
                HasSubstr("passes the limit of 1024"));
}

TEST_F(LdtkRules, ADugHoleGetsItsEdgesInEveryLayerAndTheyCollideByTheirTags) {
    fill("111 111 111");
    ground()["autoRuleGroups"] = Json::array({group({""})});
    trim()["autoRuleGroups"] =
        Json::array({group({R"("pattern": [0,-1,0, 0,1,0, 0,0,0], "tileRectsIds": [[3]])"})});
    Stage stage(painted_map());
    const Stage before = stage;
    stage.set_tile(stage.layer("Ground"), {1, 1}, {});
    EXPECT_EQ(map_picture(stage), "rrr r.r rwr");
    EXPECT_TRUE(stage.world().cell_tags({1, 2}).has(stage.tag("wall")));
    EXPECT_EQ(map_picture(before), "rrr rrr rrr");
    EXPECT_NE(hash_of(stage), hash_of(before));

    stage.set_tile(stage.layer("Ground"), {1, 1}, stage.map().find_tile("rock"));
    EXPECT_EQ(look_and_feel(stage), look_and_feel(before));
}

TEST_F(LdtkRules, EditsGiveWhatPaintingTheWholeLevelGives) {
    std::string rows(12, '0');
    for (int y = 1; y < 10; ++y) rows += y % 3 == 0 ? " 111122221111" : " 100130011002";
    fill(rows);
    const std::vector<std::string> rules{
        R"("pattern": [0,-1,0, 0,1,0, 0,0,0], "flipY": true, "breakOnMatch": false, "alpha": 0.5)",
        R"("pattern": [2], "tileMode": "Stamp", "tileRectsIds": [[2, 3, 5, 6], [1]], "pivotX": 1)",
        R"("pattern": [3], "tileRectsIds": [[3], [6]], "tileRandomXMin": -3, "tileRandomXMax": 3, "tileYOffset": -2)",
        R"("size": 5, "pattern": [1,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0, 0,0,0,0,0], "flipX": true, "tileRectsIds": [[5]])",
        R"("pattern": [0], "chance": 0.7, "tileRectsIds": [[1], [2]])"};
    ground()["autoRuleGroups"] = Json::array({group(rules)});
    trim()["autoRuleGroups"] = Json::array({group({rules[0], rules[3]})});
    for (const int edits : {1, 2, 5, 20, 200})
        expect_edits_to_paint_as_a_whole(painted_map(), edits);
}

TEST_F(LdtkRules, EditsOfRealLevelsGiveWhatPaintingThemWholeGives) {
    const auto maps = real_ldtk_levels();
    if (maps.empty()) GTEST_SKIP() << "there are no real files in ../shared";
    for (const auto& map : maps) expect_edits_to_paint_as_a_whole(map, 6);
}

TEST_F(LdtkRules, PaintNothingUnderTheTilesOfTheirMaskOrOverTheGamesOwn) {
    trim()["autoTilesKilledByOtherLayerUid"] = 3;
    level()["layerInstances"][0]["gridTiles"] =
        Json::parse(R"([{"px": [0, 0], "src": [4, 0], "a": 0.5}])");
    EXPECT_EQ(painted("1111", {""}), ".rrr");
    Stage stage(painted_map());
    stage.set_tile(stage.layer("Ground"), {0, 0}, stage.map().find_tile("rock"));
    EXPECT_EQ(map_picture(stage), ".rrr");
    stage.set_tile(stage.layer("Hand"), {0, 0}, {});
    stage.set_tile(stage.layer("Hand"), {1, 0}, stage.map().find_tile("Dots", 4));
    stage.set_tile(stage.layer("Trim"), {2, 0}, stage.map().find_tile("Dots", 2));
    stage.set_tile(stage.layer("Ground"), {2, 0}, {});
    EXPECT_EQ(map_picture(stage), "r.br");
}

TEST_F(LdtkRules, EditsArePaintedByTheNewRulesAfterAReload) {
    painted("0000", {R"("pattern": [0,0,0, 1,0,0, 0,0,0])"});
    Context ctx({.assets = assets()});
    Stage stage(ctx.assets().map("a.ldtk"));
    stage.set_tile(stage.layer("Ground"), {1, 0}, stage.map().find_tile("rock"));
    EXPECT_EQ(map_picture(stage), "..r.");
    painted("0000", {R"("pattern": [0,0,0, 0,0,1, 0,0,0], "tileRectsIds": [[3]])"});
    ctx.assets().reload();
    stage.tick(ctx);
    EXPECT_EQ(map_picture(stage), "w...");
    EXPECT_TRUE(stage.world().cell_tags({0, 0}).has(stage.tag("wall")));
}

TEST_F(LdtkRules, WorkFromAPackInAnEmptiedMapAndAboveAnAddedLayer) {
    painted("0", {"", R"("pattern": [0], "tileRectsIds": [[1]])"});
    Stage stage(Assets(pack_loader(pack_of(folder.path()))).map("a.ldtk")->emptied({3, 1}));
    EXPECT_EQ(map_picture(stage), "ggg");
    stage.set_tile(stage.layer("Ground"), {0, 0}, stage.map().find_tile("rock"));
    stage.add_layer("Under", 0);
    stage.set_tile(stage.layer("Ground"), {2, 0}, stage.map().find_tile("rock"));
    EXPECT_EQ(map_picture(stage), "rgr");
}

} // namespace troupe::test
