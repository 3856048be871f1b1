// The calls that take a tag's name.
#include "stage/cast.hpp"

namespace troupe::test {
namespace {

struct TagNames : Cast {
    template <class Call>
    static std::string notes_of(Call call) {
        testing::internal::CaptureStderr();
        call();
        return testing::internal::GetCapturedStderr();
    }
};

// Walls, one-way floors and things to pass through, each with a name and no bit for it.
void scatter_named_cells(Stage& stage, Random& random) {
    World& world = stage.world();
    world.set_grid({.cells = {0, 0, 12, 12}, .tile = {8, 8}});
    const std::array<CellPart, 4> parts{{{.names = {"wall", "ice"}},
                                         {.names = {"wall", "mud"}},
                                         {.one_way = true, .names = {"wall", "plank"}},
                                         {.box = Rect{2, 4, 3, 2}, .names = {"spike"}}}};
    for (int i = 0; i < 40; ++i) {
        const Point cell{static_cast<int>(random.real(0, 12)),
                         static_cast<int>(random.real(2, 12))};
        world.set_cell(cell, world.cell_kind(parts.at(i % 4)));
    }
}

} // namespace

TEST_F(TagNames, AskingAboutOneTakesNoBitAndChangesNothing) {
    World& world = stage.world();
    world.set_grid({.cells = {0, 0, 1, 1}});
    CellPart part;
    for (int i = 0; i < 100; ++i) part.names.push_back(fmt::format("kind{}", i));
    world.set_cell({}, world.cell_kind(part));
    const Actor actor = box({});
    tick();
    const std::uint64_t before = hash_of(stage);
    for (int i = 0; i < 200; ++i) {
        const std::string name = fmt::format("kind{}", i);
        EXPECT_EQ(actor.touches(name), i < 100);
        EXPECT_TRUE(actor.touching(name).empty() && stage.tagged(name).empty());
    }
    EXPECT_EQ(hash_of(stage), before);
    actor.teleport({100, 0});
    EXPECT_TRUE(actor.touches("kind7"));
    tick();
    EXPECT_FALSE(actor.touches("kind7"));
}

TEST_F(TagNames, ACellIsTouchedAlikeWhetherItsNameHasABitOrNot) {
    Random random(3);
    int touches = 0;
    for (int scene = 0; scene < 100; ++scene) {
        stage = Stage();
        scatter_named_cells(stage, random);
        stage.world().add_force(Gravity{});
        const Actor actor = box({random.real(0, 88), 0});
        Stage twin = stage;
        twin.world().tags({"ice", "mud", "plank", "spike"});
        for (int i = 0; i < 60; ++i) {
            const double top = i % 7 == 0 ? 1500 : 120;
            const Vec2 thrust{random.real(-top, top), random.real(-top, top)};
            for (Stage* each : {&stage, &twin}) {
                (*each)[actor.id()].set_thrust(thrust);
                each->tick(ctx);
            }
            for (const char* name : {"ice", "mud", "plank", "spike"}) {
                ASSERT_EQ(actor.touches(name), twin[actor.id()].touches(name))
                    << name << " in scene " << scene << ", tick " << i << ", thrust " << thrust
                    << " moved " << actor.moved();
                touches += actor.touches(name) ? 1 : 0;
            }
        }
    }
    EXPECT_GT(touches, 1000);
}

TEST_F(TagNames, AWalkerTouchesTheSlopesAndFloorsThatItCrosses) {
    World& world = stage.world();
    world.set_grid({.cells = {0, 0, 9, 3}});
    const auto put = [&](Point cell, const char* name, std::optional<Slope> slope = {}) {
        world.set_cell(cell, world.cell_kind({.slope = slope, .names = {"wall", name}}));
    };
    for (int x = 0; x < 9; ++x) put({x, 2}, x < 4 ? "ice" : "mud");
    put({2, 1}, "ramp", Slope{0, 16});
    put({3, 1}, "plank");
    put({4, 1}, "ramp", Slope{16, 0});
    world.add_force(Gravity{});
    const Actor actor = box({0, 24});
    actor.set_thrust({70, 0});
    Stage twin = stage;
    twin.world().tags({"ice", "mud", "ramp", "plank"});
    for (int i = 0; i < 100; ++i) {
        tick();
        twin.tick(ctx);
        for (const char* name : {"ice", "mud", "ramp", "plank"})
            EXPECT_EQ(actor.touches(name), twin[actor.id()].touches(name))
                << name << " at " << actor.position();
    }
    EXPECT_TRUE(actor.touches("mud"));
}

TEST_F(TagNames, AMisspeltOneIsNotedOnceWithTheNearestRealOne) {
    const Actor actor = box({}, "lantern");
    stage.world().set_grid({.cells = {0, 0, 1, 1}});
    stage.world().cell_kind({.names = {"quicksand"}});
    EXPECT_EQ(notes_of([&] { actor.touching("latnern"); }),
              "note: nothing has the tag \"latnern\"; did you mean \"lantern\"?\n");
    EXPECT_EQ(notes_of([&] { Stage(stage).tagged("latnern"); }), "");
    EXPECT_THAT(notes_of([&] { stage.tagged("lanterns"); }), HasSubstr("\"lanterns\""));
    EXPECT_THAT(notes_of([&] { actor.touches("quiksand"); }), HasSubstr("\"quicksand\""));
    EXPECT_THAT(notes_of([&] { stage.world().find_tag("Lantern"); }), HasSubstr("\"lantern\""));
    stage.tag("lanten");
    stage.add_character({.name = "moth", .solid = std::vector<std::string>{"walll"}});
    EXPECT_THAT(notes_of([&] { tick(); }), AllOf(HasSubstr("\"lanten\""), HasSubstr("\"walll\"")));
}

TEST_F(TagNames, OneThatIsOnlyAbsentIsNotNoted) {
    box({}, "team1");
    stage.add_character({.name = "later", .tags = {"walls"}});
    EXPECT_EQ(notes_of([&] {
                  for (const char* name : {"team2", "ball", "bullet", "walls"}) stage.tagged(name);
                  tick();
              }),
              "");
}

TEST_F(TagNames, TouchingAndCollideHooksListACrowdEvenAfterATeleport) {
    for (int i = 0; i < 40; ++i) box({10, 0}, "enemy");
    const Actor bullet = box({}, "bullet");
    bullet.set_velocity({600, 0});
    bullet.hooks().collide = [](Actor self, Context&, const Contact&) {
        self.teleport({500, 0});
        ++self.data<int>();
    };
    tick();
    EXPECT_EQ(bullet.data<int>(), 40);
    EXPECT_EQ(bullet.touching("enemy").size(), 40);
}

} // namespace troupe::test
