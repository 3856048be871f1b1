// Maps as levels.
#include "context/driver.hpp"
#include "support/aseprite_writer.hpp"
#include "support/files.hpp"

#include <troupe/input/collector.hpp>
#include <troupe/troupe.hpp>

namespace troupe::test {
namespace {

struct Level : Files {
    /// Tiles of 16 px: red, green, blue and white. `tiles` describes them.
    Stage level(Size cells, const std::string& layers, const std::string& tiles = "",
                MapUse use = MapUse::level) {
        Image sheet({64, 16});
        for (const auto& [x, color] : {std::pair(0, red), {16, green}, {32, blue}, {48, white}})
            Canvas(sheet).fill_rect({x, 0, 16, 16}, color);
        write("big.png", encode_png(sheet));
        write("level.tmx",
              fmt::format(R"(<map width="{}" height="{}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="big" tilewidth="16" tileheight="16"><image source="big.png"/>{}</tileset>{}</map>)",
                          cells.width, cells.height, tiles, layers));
        return Stage(ctx.assets().map("level.tmx"), use);
    }
    Image drawn(const Stage& stage, Color under = transparent) const {
        Image image(ctx.size(), under);
        Canvas canvas(image);
        stage.draw(canvas);
        return image;
    }

    Context ctx{{.size = {32, 32}, .assets = assets()}};
};

std::string shape(int tile, std::string_view object) {
    return fmt::format(R"(<tile id="{}"><objectgroup>{}</objectgroup></tile>)", tile, object);
}

std::vector<std::string> tags_at(const Stage& stage, Point cell) {
    return stage.world().tag_names(stage.world().cell_tags(cell));
}

/// Where a ray straight down at that x lands.
double ground_at(const Stage& stage, double x) {
    const auto hit = stage.world().cast_ray({x, -64}, {x, 64}, stage.world().solid());
    return hit ? std::round(hit->at.y * 100) / 100 : -99;
}

} // namespace

TEST_F(Level, TilesGetTagsFromClassFlagsOrARuleAndTakeBitsOnlyWhenUsed) {
    Stage stage = level({3, 1}, csv_layer("ground", "1,2,3"), R"(<tile id="0" type="lava"/>
        <tile id="1"><properties><property name="ice" type="bool" value="true"/><property name="lava" type="bool" value="false"/></properties></tile>)");
    EXPECT_THAT(stage.world().tag_names(Tags::all()), ElementsAre("wall"));
    const Actor swimmer = stage.spawn({.box = Rect{0, 0, 4, 4}});
    stage.tick(ctx);
    EXPECT_TRUE(swimmer.touches("lava") && !swimmer.touches("ice"));
    stage.tag("ice");
    EXPECT_THAT(tags_at(stage, {1, 0}), ElementsAre("ice"));
    stage.set_tag_rule(0, [](const Tile& tile) {
        return tile.id == 2 ? std::vector<std::string>{"wall"} : std::vector<std::string>{};
    });
    EXPECT_THAT(tags_at(stage, {0, 0}), IsEmpty());
    EXPECT_THAT(tags_at(stage, {2, 0}), ElementsAre("wall"));
}

TEST_F(Level, TheTilesAndRectanglesOfACollisionLayerAreWall) {
    for (const char* name :
         {"collision", "Collisions", "SOLID", "solids", "Wall", "walls", "wallpaper"}) {
        ctx.assets().reload();
        const Stage stage = level(
            {3, 1},
            csv_layer(name, "1,0,0", R"(visible="0")") +
                fmt::format(
                    R"(<objectgroup name="{}"><object x="20.2" y="4.9" width="40" height="3"/></objectgroup>)",
                    name));
        const bool solid = name != std::string("wallpaper");
        EXPECT_THAT((std::array{ground_at(stage, 8), ground_at(stage, 18), ground_at(stage, 21),
                                ground_at(stage, 59)}),
                    solid ? ElementsAre(0, -99, 5, 5) : ElementsAre(-99, -99, -99, -99))
            << name;
    }
}

TEST_F(Level, ShapesBecomeCellsBoxesAndSlopesAndFlipWithTheirTile) {
    const Stage stage = level(
        {6, 1}, csv_layer("ground", fmt::format("1,{},2,{},3,4", 0x40000001U, 0x80000002U)),
        shape(0, R"(<object y="10" width="16" height="6"/>)") +
            shape(1, R"(<object><polygon points="0,16 16,8 16,16"/></object>)") +
            shape(2, R"(<object><polygon points="0,16 0,12 4,12 8,8 8,2 16,2 16,16"/></object>)") +
            R"(<tile id="3" type="one_way"/>)");
    EXPECT_THAT((std::array{ground_at(stage, 8), ground_at(stage, 24), ground_at(stage, 36),
                            ground_at(stage, 52)}),
                ElementsAre(10, 0, 14, 10));
    EXPECT_THAT((std::array{ground_at(stage, 66), ground_at(stage, 70), ground_at(stage, 75),
                            ground_at(stage, 88)}),
                ElementsAre(12, 10, 2, 0));
    EXPECT_FALSE(stage.world().cast_ray({88, 30}, {88, -30}, stage.world().solid()));
    EXPECT_EQ(findings("level.tmx"), "");
}

TEST_F(Level, ASlopeAcrossManyCellsIsWalkedWithoutASnag) {
    Stage stage = level(
        {12, 4},
        R"(<objectgroup name="walls"><object><polygon points="0,64 0,60 20,60 97,9 120,9 171,60 192,60 192,64"/></object></objectgroup>)");
    stage.world().add_force(Gravity{});
    const Actor walker = stage.spawn({.at = {0, 52}, .box = Rect{0, 0, 8, 8}});
    for (int i = 0; i < 140; ++i) {
        walker.set_thrust({75, 0});
        stage.tick(ctx);
        ASSERT_EQ(walker.sides(), Sides{.below = true}) << walker.position();
    }
    EXPECT_EQ(walker.position(), (Vec2{175, 52}));
}

TEST_F(Level, ACheckNamesAShapeThatCouldOnlyBeApproximated) {
    const Stage stage = level({1, 1}, csv_layer("ground", "3"),
                              shape(2, R"(<object width="16" height="16"><ellipse/></object>)"));
    EXPECT_THAT(
        findings("level.tmx"),
        HasSubstr(
            "note: level.tmx: the collision shape of tile 2 of \"big\" can only be approximated"));
    EXPECT_TRUE(ground_at(stage, 8) == 0 && ground_at(stage, 1) > 2);
}

TEST_F(Level, ChangingATileChangesPictureAndCollisionTogetherAndNotInACopy) {
    Stage stage = level(
        {2, 2},
        csv_layer("walls", "1,1,0,0") +
            R"(<objectgroup name="solid"><object y="12" width="32" height="2"/></objectgroup>)");
    const Stage before = stage;
    stage.set_tile(stage.layer("walls"), {0, 0}, {});
    stage.set_tile(0, {0, 1}, stage.map().find_tile("big", 2));
    EXPECT_TRUE(ground_at(stage, 8) == 12 && ground_at(stage, 24) == 0 &&
                ground_at(before, 8) == 0);
    EXPECT_THAT(tags_at(stage, {0, 1}), ElementsAre("wall"));
    EXPECT_TRUE(find_color(drawn(stage), red) == (Area{16, 0, 16, 16}) &&
                find_color(drawn(stage), blue) == (Area{0, 16, 16, 16}));
    EXPECT_TRUE(find_color(drawn(before), blue).empty() && hash_of(before) != hash_of(stage));
    EXPECT_REFUSED(stage.set_tile(0, {2, 0}, {}), "outside the map");
}

TEST_F(Level, SceneryIsDrawnButGivesTheWorldNoCells) {
    const Stage stage = level({2, 2}, csv_layer("walls", "1,0,0,0"), "", MapUse::scenery);
    EXPECT_TRUE(stage.world().grid().cells.empty() && !find_color(drawn(stage), red).empty());
}

TEST_F(Level, ObjectsSpawnTheirCharactersAndTheRestStayAsMarkers) {
    write("characters/door.character.json", R"({"properties": {"locked": true, "code": 1}})");
    Stage stage = level(
        {2, 2}, R"(<objectgroup name="things"><object id="4" name="gate" type="door" gid="2" y="16">
        <properties><property name="code" type="int" value="7"/></properties></object>
        <object id="5" name="twin" type="bat"><point/></object><object id="6" name="twin" type="bat" x="9" y="9"><point/></object>
        <object id="7" name="exit" type="zone" x="3" width="5" height="5"/></objectgroup>)" +
                    csv_layer("roof", "0,0,0,0"));
    stage.add_character({.name = "bat", .box = Rect{0, 0, 4, 2}});
    stage.spawn_objects(ctx);
    stage.spawn_objects(ctx);
    EXPECT_EQ(stage.actors({.layer = stage.layer("things")}).size(), 3);
    const Actor gate = stage[stage.named("gate")];
    EXPECT_TRUE(gate.object()->id == "4" && gate.properties().number("code") == 7 &&
                gate.properties().flag("locked"));
    EXPECT_EQ(stage[stage.spawned_from("6")].box(), (Rect{7, 7, 4, 2}));
    EXPECT_REFUSED(stage.named("twin"), "several actors are named \"twin\"");
    EXPECT_EQ(stage.map().object("exit").box(), (Rect{3, 0, 5, 5}));
    gate.teleport({16, 16});
    EXPECT_EQ(find_color(drawn(stage), green), (Area{16, 16, 16, 16}));
}

TEST_F(Level, ATileObjectLooksTheSameOnceSpawnedAndItsBoxCoversIt) {
    for (const auto& [place, box] :
         {std::pair(R"(x="2" y="20" width="28" height="8")", Area{2, 12, 28, 8}),
          {R"(x="4" y="2" width="24" height="8" rotation="90")", {4, 2, 8, 24}},
          {R"(x="20" y="4" width="16" height="16" rotation="180")", {4, 4, 16, 16}}}) {
        ctx.assets().reload();
        Stage stage = level(
            {2, 2},
            fmt::format(R"(<objectgroup><object name="it" type="lift" gid="2" {}/></objectgroup>)",
                        place));
        const Image before = drawn(stage);
        EXPECT_EQ(find_color(before, green), box);
        stage.add_character({.name = "lift"});
        stage.spawn_objects(ctx);
        EXPECT_EQ(stage[stage.named("it")].box(), to_rect(box));
        EXPECT_TRUE(drawn(stage) == before) << place;
    }
}

TEST_F(Level, AMissingActorOrMapIsExplained) {
    Stage stage = level({2, 2}, R"(<objectgroup><object name="hero" type="Hero"/></objectgroup>)");
    EXPECT_REFUSED(stage.named("hero"), "spawn_objects has not been called");
    stage.spawn_objects(ctx);
    EXPECT_REFUSED(stage.named("hero"), "its class \"Hero\" names no character");
    EXPECT_REFUSED(ctx.assets().map("levle.tmx"), "did you mean \"level.tmx\"?");
}

TEST_F(Level, ACharacterOfAnotherStageIsNotTakenForOneOfThis) {
    Stage cave;
    Stage hall;
    const CharacterId hero = cave.add_character({.name = "hero"});
    hall.add_character({.name = "bat"});
    EXPECT_REFUSED(hall.spawn(hero, {}), "of another stage");
    Stage copy = cave;
    EXPECT_EQ(copy.spawn(hero, {}).character()->name, "hero");
}

TEST_F(Level, AnActorWearsATileOrABlockAndHasItsTagsUnlessGivenItsOwn) {
    Stage stage = level({2, 2}, "", R"(<tile id="1" type="gem"/>)");
    const TileRef gem = stage.map().find_tile("gem");
    const Actor actor = stage.spawn({.tile = gem.flipped({.x = true}), .block = {2, 1}});
    EXPECT_TRUE(actor.tags() == stage.tag("gem") && actor.box() == (Rect{0, 0, 32, 16}));
    EXPECT_TRUE(find_color(drawn(stage), blue).x == 0 && find_color(drawn(stage), green).x == 16);
    actor.wear(stage.map().find_tile("big", 0));
    EXPECT_TRUE(!actor.tags() && actor.box().width == 32);
    EXPECT_EQ(stage.spawn({.tags = stage.tag("fake"), .tile = gem}).tags(), stage.tag("fake"));
    EXPECT_REFUSED(actor.wear(gem, {4, 1}), "runs off the edge");
}

TEST_F(Level, TallTilesAndActorsInterleaveByTheirFeetAndTiesKeepSlotOrder) {
    write("wall.png", encode_png(Image({16, 32}, black)));
    Stage stage =
        level({2, 2},
              R"(<tileset firstgid="9"><tile id="0"><image source="wall.png"/></tile></tileset>)" +
                  csv_layer("tall", "0,0,9,0") + R"(<objectgroup name="people"/>)");
    for (const int layer : {0, 1}) stage.sort_by_feet(layer);
    const auto person = [&](Color color, Vec2 at) {
        return stage.spawn({.at = at, .picture = Picture(Image({8, 8}, color))});
    };
    const Actor hero = person(red, {12, 23});
    EXPECT_EQ(find_color(drawn(stage), red).width, 4);
    hero.teleport({12, 25});
    EXPECT_EQ(find_color(drawn(stage), red).width, 8);
    person(green, {20, 0});
    person(blue, {22, 0});
    EXPECT_EQ(find_color(drawn(stage), green).width, 2);
}

TEST_F(Level, TheCameraDrivesParallaxAndTheMapCanGiveAPerspective) {
    Stage stage = level(
        {9, 2},
        csv_layer("far", "0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0", R"(parallaxx="0.5")") +
            R"(<objectgroup><object type="perspective" y="4" width="9" height="20"><properties><property name="top_scale" type="float" value="0.25"/></properties></object></objectgroup>)");
    for (const int x : {70, 80}) {
        stage.camera().look_at({1.0 * x, 16});
        EXPECT_EQ(find_color(drawn(stage), red).x, 48 - x / 2);
    }
    EXPECT_TRUE(stage.perspective()->bottom == 24 && stage.perspective()->top_scale == 0.25);
}

TEST_F(Level, NoSeamOrNeighbouringTileShowsAtAnyZoom) {
    Stage stage = level({4, 4}, csv_layer("grass", "2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2"));
    for (const double zoom : {1.0, 1.5, 3.0}) {
        stage.camera().zoom = zoom;
        for (int step = 0; step < 40; ++step) {
            stage.camera().look_at({30 + step * 0.1, 34 - step * 0.1});
            ASSERT_TRUE(drawn(stage, {255, 0, 255}) == Image(ctx.size(), green))
                << zoom << " " << step;
        }
    }
}

TEST_F(Level, AReloadedCharacterAndMapReachTheStageAtTheNextTick) {
    write("bat.character.json", R"({"box": [0, 0, 2, 2], "speed": 60})");
    const std::string bats =
        R"(<objectgroup name="bats"><object id="1" type="bat" x="1" y="30"><point/></object></objectgroup>)";
    Stage stage = level({2, 2}, csv_layer("walls", "1,1,0,0") + bats);
    stage.spawn_objects(ctx);
    const Actor bat = stage[stage.spawned_from("1")];
    bat.steer({1, 0});
    stage.set_tile(0, {0, 0}, {});

    write("bat.character.json", R"({"box": [0, 0, 3, 2], "speed": 120})");
    level({2, 2}, csv_layer("sky", "0,0,0,0") + csv_layer("walls", "2,2,0,0") + bats);
    ctx.assets().reload();
    EXPECT_FALSE(find_color(drawn(stage), red).empty());
    stage.tick(ctx);
    stage.spawn_objects(ctx);
    EXPECT_TRUE(bat.box() == (Rect{2, 28, 3, 2}) && bat.layer() == stage.layer("bats") &&
                stage.actors().size() == 1);
    EXPECT_TRUE(find_color(drawn(stage), green) == (Area{16, 0, 16, 16}) &&
                ground_at(stage, 8) == -99);
}

namespace {

// The first game of the README.
struct Hop {
    Stage stage;
    ActorId hero;
    int coins = 0;

    explicit Hop(Context& ctx) : stage(ctx.assets().map("level.tmx")) {
        stage.world().add_force(Gravity{});
        stage.spawn_objects(ctx);
        hero = stage.named("hero");
        stage.control(hero, Platformer{.jump_height = 40});
        stage.camera().follow(hero);
    }
    void tick(Context& ctx) {
        stage.tick(ctx);
        for (const Actor coin : stage[hero].touching("coin")) {
            coin.remove();
            ++coins;
        }
    }
    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        canvas.text({4, 4}, fmt::format("coins {}", coins));
    }
};

} // namespace

TEST_F(Level, AHeroRunsJumpsAndAnimatesFromThreeFilesAndAPageOfCodeIsAGame) {
    write("hero.ase", AsepriteWriter({1, 2})
                          .layer({})
                          .tags({{"idle", 0, 0}, {"jump", 1, 1}})
                          .art({}, "g g")
                          .frame()
                          .art({}, "b b")
                          .bytes());
    write("hero.character.json",
          R"({"sprite": "hero.ase", "speed": [90, 0], "control": "platformer",
        "animations": [{"when": ["airborne"], "play": "jump"}, {"when": [], "play": "idle"}]})");
    write("coin.character.json", R"({"tags": ["coin"], "gravity_scale": 0})");
    level({4, 2}, csv_layer("walls", "0,0,0,0,1,1,1,1") +
                      R"(<objectgroup><object name="hero" type="hero" x="4" y="16"><point/></object>
        <object type="coin" x="30" y="-28" width="8" height="8"/></objectgroup>)");
    Hop game(ctx);
    InputCollector keys{ControlMap()};
    keys.set_button(Key::right, true);
    detail::ContextDriver::tick(ctx, game, keys.take_frame());
    EXPECT_FALSE(find_color(drawn(game.stage), green).empty());
    keys.set_button(Key::space, true);
    for (int i = 0; i < 34; ++i) detail::ContextDriver::tick(ctx, game, keys.take_frame());
    Image frame(ctx.size());
    Canvas canvas(frame);
    game.draw(canvas, 0.5);
    EXPECT_TRUE(game.coins == 1 && game.stage[game.hero].animation() == "jump" &&
                !find_color(frame, white).empty());
}

TEST_F(Level, ACellThatTheGameSetOutlastsAllButATileOfItsOwn) {
    const std::string layers = csv_layer("walls", "1,1,0,0") + csv_layer("decor", "0,0,0,0");
    Stage stage = level({4, 1}, layers);
    World& world = stage.world();
    const CellKind lava = world.cell_kind({.tags = stage.tag("lava")});
    world.set_cell({1, 0}, {});
    world.set_cell({2, 0}, lava);
    const auto kept = [&] {
        return world.cell({1, 0}) == CellKind{} && world.cell({2, 0}) == lava;
    };
    const TileRef brick = stage.tile(0, {0, 0});
    stage.set_tile(0, {0, 0}, {});
    stage.set_tile(0, {3, 0}, brick);
    stage.set_tile(1, {2, 0}, brick);
    EXPECT_TRUE(kept());
    stage.set_tag_rule(0, nullptr);
    EXPECT_TRUE(kept());
    level({5, 1}, csv_layer("walls", "1,1,1,0,1") + csv_layer("decor", "0,0,0,0,0"));
    ctx.assets().reload();
    stage.tick(ctx);
    EXPECT_TRUE(kept());
    EXPECT_THAT(tags_at(stage, {2, 0}), ElementsAre("lava"));
    EXPECT_THAT(tags_at(stage, {4, 0}), ElementsAre("wall"));
    stage.set_tile(0, {1, 0}, brick);
    stage.set_tile(0, {2, 0}, {});
    EXPECT_THAT(tags_at(stage, {1, 0}), ElementsAre("wall"));
    EXPECT_THAT(tags_at(stage, {2, 0}), IsEmpty());
}

TEST_F(Level, AReloadLeavesAloneAMapOrAPerspectiveThatTheGameMade) {
    Stage loaded = level(
        {2, 1},
        csv_layer("walls", "1,0") +
            R"(<objectgroup><object type="perspective" width="9" height="20"/></objectgroup>)");
    Map copy = loaded.map();
    copy.layers[0].cells.set({1, 0}, copy.layers[0].cells.at({}));
    Stage own(std::make_shared<const Map>(copy));
    loaded.set_perspective({});
    ctx.assets().reload();
    own.tick(ctx);
    loaded.tick(ctx);
    EXPECT_THAT(tags_at(own, {1, 0}), ElementsAre("wall"));
    EXPECT_EQ(&loaded.map(), ctx.assets().map("level.tmx").get());
    EXPECT_FALSE(loaded.perspective());
}

} // namespace troupe::test
