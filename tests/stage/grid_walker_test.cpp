#include "stage/cast.hpp"
#include "support/files.hpp"

#include <troupe/world/paths.hpp>

namespace troupe::test {
namespace {

struct GridWalkers : Cast {
    static constexpr int step_ticks = 16; // across a square

    static std::vector<Layout> every_layout() {
        using enum Orientation;
        return {
            {},
            {.orientation = isometric, .tile = {32, 16}, .rows = 6},
            {.orientation = staggered, .tile = {32, 16}},
            {.orientation = staggered, .tile = {32, 16}, .stagger_x = true, .stagger_even = true},
            {.orientation = hexagonal, .tile = {16, 16}, .hex_side = 8},
            {.orientation = hexagonal, .tile = {16, 16}, .stagger_x = true, .hex_side = 8}};
    }

    /// Six cells by six.
    void begin_on(const Layout& layout = {}, const std::vector<Point>& walls = {}) {
        Map map = Map::blank({6, 6}, layout);
        map.add_tileset("tiles", Picture(Image(layout.tile, red)));
        const int layer = map.add_layer("walls");
        stage = Stage(std::make_shared<const Map>(map));
        for (const Point cell : walls) stage.set_tile(layer, cell, map.find_tile("tiles", 0));
    }

    Actor walker(Point cell, int player = no_player, GridWalker settings = {}, double side = 4) {
        const Actor actor = add({.box = Rect{0, 0, side, side},
                                 .tuning = {.speed = {60, 60}},
                                 .control = settings,
                                 .player = player});
        actor.teleport(stage.world().cell_box(cell).center() - Vec2{side, side} / 2);
        return actor;
    }
    GridWalkerController& walk(Actor actor) {
        return stage.controller<GridWalkerController>(actor.id());
    }
    bool stands_on(Actor actor, Point cell) {
        return actor.box().center() == stage.world().cell_box(cell).center();
    }
    void tap(std::string_view action) {
        hold(action);
        tick();
        hold(action, false);
    }
};

struct FencedMap : Files {};

} // namespace

TEST_F(GridWalkers, ATapIsOneWholeStepAndATapDuringItIsTheNext) {
    begin_on();
    const Actor hero = walker({1, 1}, 0);
    tick();
    tap("right");
    tick(4);
    EXPECT_TRUE(hero.is(state::moving_right | state::face_right));
    EXPECT_EQ(stage.reserved_by({1, 1}), hero.id());
    EXPECT_EQ(stage.reserved_by({2, 1}), hero.id());
    tap("down");
    tick(step_ticks - 6);
    EXPECT_TRUE(stands_on(hero, {2, 1}));
    EXPECT_EQ(stage.reserved_by({1, 1}), ActorId{});
    tick(3 * step_ticks);
    EXPECT_TRUE(stands_on(hero, {2, 2}));
    EXPECT_EQ(hero.state() & (state::moving | state::facing), state::face_down);
}

TEST_F(GridWalkers, AHeldWayGoesOnWithNoPauseAsFarAsAWallAFenceABodyOrTheEdge) {
    begin_on({}, {{4, 0}});
    World& world = stage.world();
    world.set_cell({4, 1}, world.cell_kind({.tags = world.solid(), .box = {{0, 0, 0, 16}}}));
    block({64, 32, 16, 16});
    std::vector<Actor> walkers;
    walkers.reserve(4);
    for (int y = 0; y < 4; ++y) walkers.push_back(walker({0, y}, 0, {}, 16));
    hold("right");
    tick(1 + 3 * step_ticks);
    for (int y = 0; y < 4; ++y) EXPECT_TRUE(stands_on(walkers[y], {3, y}));
    tick(4 * step_ticks);
    for (int y = 0; y < 4; ++y) {
        EXPECT_TRUE(stands_on(walkers[y], {y < 3 ? 3 : 5, y}));
        EXPECT_TRUE(walk(walkers[y]).is_blocked());
    }
}

TEST_F(GridWalkers, EachKeyLeadsItsOwnWayOnEveryKindOfGrid) {
    for (const Layout& layout : every_layout()) {
        begin_on(layout);
        const Actor hero = walker({2, 2}, 0);
        std::vector<Point> reached;
        for (const auto& [key, way] : {std::pair("right", Vec2{1, 0}),
                                       {"down", {0, 1}},
                                       {"left", {-1, 0}},
                                       {"up", {0, -1}}}) {
            const Vec2 start = stage.world().cell_box({2, 2}).center();
            hero.teleport(start - Vec2{2, 2});
            tap(key);
            tick(30);
            const Point cell = walk(hero).cell().value();
            EXPECT_TRUE(stands_on(hero, cell));
            EXPECT_EQ(stage.world().lattice().distance({2, 2}, cell), 1);
            EXPECT_GT(dot(layout.center_of(cell) - layout.center_of({2, 2}), way), 0) << key;
            EXPECT_THAT(reached, testing::Not(testing::Contains(cell)));
            reached.push_back(cell);
        }
    }
}

TEST_F(GridWalkers, TwoKeysNameASlantedSideAndADiagonalSlidesAlongAWall) {
    for (const Layout& layout : every_layout()) {
        begin_on(layout);
        const Actor hero = walker({2, 2}, 0, {.diagonals = true});
        for (const bool down : {true, false}) {
            for (const char* key : {"left", "up"}) hold(key, down);
            tick(down ? 2 : 40);
        }
        const Point cell = walk(hero).cell().value();
        const Vec2 move = layout.center_of(cell) - layout.center_of({2, 2});
        EXPECT_TRUE(move.x < 0 && move.y < 0 && stands_on(hero, cell)) << move;
        EXPECT_EQ(stage.world().lattice().distance({2, 2}, cell, true), 1);
    }
    begin_on({}, {{1, 2}});
    const Actor guard = walker({2, 2}, no_player, {.diagonals = true});
    stage.set_intent(guard.id(), {.way = {-1, -1}});
    tick(2);
    EXPECT_EQ(walk(guard).cell(), (Point{2, 1}));
}

TEST_F(GridWalkers, FollowAPathRoundTheMapsWallsOnEveryKindOfGrid) {
    const std::vector<Point> walls{{2, 2}, {3, 2}, {2, 3}};
    for (const Layout& layout : every_layout()) {
        for (const bool diagonals : {false, true}) {
            begin_on(layout, walls);
            const Actor actor = walker({1, 1}, no_player, {diagonals});
            for (const Point wall : walls)
                EXPECT_THAT(find_path(stage.world(), {1, 1}, wall), IsEmpty());
            walk(actor).follow(find_path(stage.world(), {1, 1}, {4, 4}));
            for (int i = 0; i < 400 && walk(actor).is_following(); ++i) {
                const Point was = walk(actor).cell().value_or(Point{1, 1});
                tick();
                ASSERT_LE(stage.world().lattice().distance(was, *walk(actor).cell(), diagonals), 1);
                ASSERT_FALSE(actor.sides().any());
            }
            EXPECT_TRUE(stands_on(actor, {4, 4})) << static_cast<int>(layout.orientation);
        }
    }
}

TEST_F(GridWalkers, NeverShareACellAndPlayTheSameFromACopy) {
    for (const Layout& layout : every_layout()) {
        begin_on(layout, {{2, 3}});
        std::vector<ActorId> ids;
        ids.reserve(10);
        for (int i = 0; i < 10; ++i)
            ids.push_back(walker({i % 5, 1 + i / 5}, no_player, {i % 2 == 0}).id());
        const auto wander = [&](std::uint64_t seed) {
            Random random(seed);
            double walked = 0;
            for (int i = 0; i < 80; ++i) {
                stage.set_intent(ids[i % 10], {.way = to_vec(Point{random.between(-1, 1),
                                                                   random.between(-1, 1)})});
                tick();
                for (const ActorId id : ids) {
                    EXPECT_EQ(stage.reserved_by(stage.world().cell_of(stage[id].box().center())),
                              id);
                    EXPECT_EQ(stage.world().bodies_in(stage[id].box()).size(), 1);
                    walked += length(stage[id].moved());
                }
            }
            EXPECT_GT(walked, 50);
            return hash_of(stage);
        };
        wander(1);
        const Stage copy = stage;
        const std::uint64_t end = wander(2);
        stage = copy;
        EXPECT_EQ(wander(2), end);
    }
}

TEST_F(GridWalkers, GiveUpTheirCellWhenRemovedTeleportedOrGivenAnotherController) {
    begin_on();
    const Actor waiting = walker({0, 0});
    const std::array others{walker({1, 0}), walker({2, 0}), walker({3, 0})};
    walk(waiting).follow(find_path(stage.world(), {0, 0}, {3, 0}));
    const auto expect_at = [&](int x) {
        tick(2 * step_ticks);
        EXPECT_TRUE(stands_on(waiting, {x, 0})) << x;
    };
    expect_at(0);
    others[0].remove();
    expect_at(1);
    others[1].teleport({35, 67});
    expect_at(2);
    EXPECT_TRUE(stands_on(others[1], {2, 4}));
    stage.control(others[2].id(), {});
    expect_at(3);
    EXPECT_FALSE(walk(waiting).is_following());
}

TEST_F(GridWalkers, TurnBackWhenSomethingGetsInTheWay) {
    begin_on();
    const Actor hero = walker({0, 0}, 0);
    tap("right");
    tick(3);
    block({20, 0, 8, 16});
    tick(3 * step_ticks);
    EXPECT_TRUE(stands_on(hero, {0, 0}));
    EXPECT_EQ(stage.reserved_by({1, 0}), ActorId{});
}

TEST_F(GridWalkers, OneLargerThanACellReservesAllThatItCoversAndNeedsRoomForIt) {
    begin_on({}, {{4, 1}});
    const Actor ogre = walker({0, 0}, 0, {}, 28);
    ogre.teleport({2, 2});
    hold("right");
    tick(5 * step_ticks);
    EXPECT_EQ(ogre.position(), (Vec2{34, 2}));
    EXPECT_EQ(stage.reserved_by({3, 1}), ogre.id());
}

TEST_F(FencedMap, AGridWalkerComesFromACharacterFileAndKeepsToItsSide) {
    write(
        "hero.character.json",
        R"({"box": [0, 0, 16, 16], "control": {"type": "grid_walker", "diagonals": true}, "player": "none"})");
    Context ctx{{.size = {32, 32}, .assets = assets()}};
    Stage stage(load("fence.tmx", R"(<map width="3" height="2" tilewidth="16" tileheight="16">
        <objectgroup name="Collisions"><object x="0" y="16"><polyline points="0,0 48,0"/></object>
        </objectgroup></map>)"));
    const Actor hero = stage.spawn(ctx, "hero", {});
    EXPECT_TRUE(stage.controller<GridWalkerController>(hero.id()).settings.diagonals);
    stage.set_intent(hero.id(), {.way = {1, 1}});
    for (int i = 0; i < 60; ++i) stage.tick(ctx);
    EXPECT_EQ(hero.position(), (Vec2{32, 0}));
}

TEST_F(FencedMap, LinesOnTheEdgesOfCellsLeaveBothSidesFreeForPaths) {
    const Stage stage(
        load("fences.tmx", R"(<map width="5" height="3" tilewidth="16" tileheight="16">
        <objectgroup name="Collisions"><object id="1" x="0" y="16"><polyline points="0,0 80,0"/></object>
        <object id="2" x="32" y="16"><polyline points="0,0 0,16"/></object></objectgroup></map>)"));
    EXPECT_THAT(find_path(stage.world(), {2, 1}, {4, 1}),
                ElementsAre(Point{2, 1}, Point{3, 1}, Point{4, 1}));
    EXPECT_EQ(find_path(stage.world(), {0, 0}, {4, 0}).size(), 5);
    EXPECT_EQ(find_path(stage.world(), {1, 1}, {2, 1}).size(), 4);
    EXPECT_THAT(find_path(stage.world(), {2, 0}, {2, 1}), IsEmpty());
}

} // namespace troupe::test
