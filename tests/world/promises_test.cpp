// The promises of docs/physics.md, over random scenes. Those about piles are in piles_test.cpp.
#include "support/allocations.hpp"
#include "support/expect.hpp"
#include "world/random_scene.hpp"

#include <cmath>

namespace troupe::test {
namespace {

constexpr int steps = 8;

bool is_simulated(const BodyView& body) { return !body.is_prop() && !body.parent(); }

void require_same_motion(const RandomScene& a, const RandomScene& b, Vec2 shift) {
    for (const BodyId id : a.world.bodies()) {
        const BodyView one = a.world[id];
        const BodyView other = b.world[id];
        require(one.position() + shift == other.position(), "position", id);
        require(one.velocity() == other.velocity() && one.thrust() == other.thrust(), "speed", id);
        require(one.sides() == other.sides() && one.crushed() == other.crushed(), "sides", id);
        require(one.touched() == other.touched(), "touched", id);
        require(one.pixel() + rounded(shift) == other.pixel(), "pixel", id);
    }
}

} // namespace

// A closed room of the thinnest walls, full of movers that shove each other at any speed.
TEST(Promise, NothingTunnelsOutOfARoom) {
    for_all_recipes([](Recipe recipe) {
        Random random(recipe.seed);
        World world;
        const Tags wall = world.tag("wall");
        const Tags thing = world.tag("thing");
        const double thin = 1.0 / 4096;
        const Rect room{0, 0, 120, 120};
        for (const Rect side : {Rect{-9, -thin, 138, thin},
                                {-9, 120, 138, thin},
                                {-thin, -9, thin, 138},
                                {120, -9, thin, 138}}) {
            world.spawn({.at = side.corner(), .size = side.size(), .tags = wall, .prop = true});
        }
        std::vector<BodyId> ids;
        ids.reserve(recipe.bodies);
        for (int i = 0; i < recipe.bodies; ++i) {
            ids.push_back(world.spawn({.at = {random.real(0, 110), random.real(0, 110)},
                                       .size = {random.real(0.1, 9), random.real(0.1, 9)},
                                       .tags = thing,
                                       .solid = random.chance(0.7) ? wall | thing : wall,
                                       .carries = random.chance(0.3),
                                       .pushable = random.chance(0.3)}));
        }
        for (int step = 0; step < steps; ++step) {
            for (const BodyId id : ids) {
                world[id].set_velocity(Vec2{random.real(-1, 1), random.real(-1, 1)} *
                                       std::pow(10, random.real(1, 8)));
            }
            world.step();
            for (const BodyId id : ids) {
                const Rect box = world[id].box();
                require(box.x >= 0 && box.y >= 0 && box.right() <= room.width &&
                            box.bottom() <= room.height,
                        "escaped", id);
            }
        }
    });
}

TEST(Promise, AMovingWallLeavesNothingBehindUncrushed) {
    for_all_recipes([](Recipe recipe) {
        RandomScene scene(recipe);
        World& world = scene.world;
        const Tags blade = world.tag("blade");
        std::vector<BodyId> ahead;
        for (const BodyId id : world.bodies()) {
            if (world[id].box().empty() || !is_simulated(world[id])) continue;
            world[id].set_solid(world[id].solid() | blade);
            world[id].set_confines({});
            ahead.push_back(id);
        }
        const BodyId wall =
            world.spawn({.at = {-200, -5000}, .size = {0.25, 10'000}, .tags = blade, .prop = true});
        const double goal = Random(recipe.seed).real(0, 400);
        world[wall].move_to({goal, -5000});
        world.step();
        for (const BodyId id : ahead)
            require(world[id].crushed() || world[id].box().x >= world[wall].box().right(),
                    "passed through", id);
    });
}

TEST(Promise, AStopIsFlush) {
    for_all_recipes([](Recipe recipe) {
        recipe.slopes = false;
        RandomScene scene(recipe);
        World& world = scene.world;
        Random random(recipe.seed);
        for (const BodyId id : world.bodies()) world[id].set_prop(true);
        for (int trial = 0; trial < 30; ++trial) {
            const double speed = random.real(-3000, 3000);
            const Body body =
                world[world.spawn({.at = {random.real(0, 80), random.real(0, 80)},
                                   .size = {random.real(1, 12), random.real(1, 12)},
                                   .thrust = trial % 2 == 0 ? Vec2{speed, 0} : Vec2{0, speed},
                                   .mass = 1e12,
                                   .gravity_scale = 0})];
            if (body.fits()) {
                const Vec2 wanted = body.thrust() / 60;
                world.step();
                const Sides sides = body.sides();
                require(sides.any() == (length(body.moved() - wanted) > 1.0 / 4096),
                        "a side without a stop, or the reverse");
                require(!is_inside_a_solid(world, body.id()), "overlaps");
                body.teleport(body.position() + normalized(wanted) / 4096);
                // Downward, it may be a one-way surface that stopped it.
                require(!sides.any() || sides.below || is_inside_a_solid(world, body.id()),
                        "left a gap");
            }
            world.remove(body.id());
        }
    });
}

TEST(Promise, ARunOverSeamsNeverSnags) {
    for_all_recipes([](Recipe recipe) {
        Random random(recipe.seed);
        World world;
        world.set_solid(world.tag("wall"));
        world.add_force(Gravity{});
        world.set_grid({.cells = {0, 0, 200, 12}, .tile = {8, 8}});
        // Rolling ground of slopes and flats, with no step in it.
        for (int x = 0, height = 40; x < 200; ++x) {
            const int floor = height / 8 * 8;
            const int next = x < 3 ? height
                                   : std::clamp(height + 2 * random.between(-4, 4),
                                                std::max(height == floor ? floor - 8 : floor, 8),
                                                std::min(floor + 8, 72));
            const int base = std::min(height, next) / 8 * 8;
            world.set_cell({x, 11 - base / 8},
                           world.cell_kind({.tags = world.solid(),
                                            .slope = {{1.0 * height - base, 1.0 * next - base}}}));
            for (int y = 12 - base / 8; y < 12; ++y)
                world.set_cell({x, y}, world.cell_kind({.tags = world.solid()}));
            height = next;
        }
        const double size = random.real(1, 20);
        const Body body = world[world.spawn(
            {.at = {0, 56 - std::round(size)}, .size = {size, std::round(size)}})];
        const double pace = random.between(1, 200) / 8.0;
        for (int step = 0; step < 120; ++step) {
            const double way = step < 60 ? pace : -pace;
            body.set_thrust({way * 60, 0});
            world.step();
            require(body.moved().x == way, "slowed");
            require(body.sides() == Sides{.below = true} &&
                        body.would_stop(Side::below, 1.0 / 4096),
                    "left the ground");
            require(!is_inside_a_solid(world, body.id()), "sank in");
        }
    });
}

TEST(Promise, ABodyEndsClearOfItsSolidsOrIsCrushed) {
    for_all_recipes([](Recipe recipe) {
        RandomScene scene(recipe);
        for (int step = 0; step < steps; ++step) {
            scene.stir();
            scene.world.step();
            for (const BodyId id : scene.world.bodies()) {
                const BodyView body = scene.world[id];
                require(!is_simulated(body) || body.crushed() ||
                            !is_inside_a_solid(scene.world, id),
                        "inside", id);
                const Vec2 off = to_vec(body.pixel()) - body.position();
                const double most = body.parent() || body.ground() ? 2.5 : 1;
                require(std::abs(off.x) < most && std::abs(off.y) < most, "drawn far off", id);
            }
        }
    });
}

TEST(Promise, PlaceDoesNotMatter) {
    for_all_recipes([](Recipe recipe) {
        RandomScene home(recipe);
        Random random(recipe.seed);
        recipe.shift = to_vec(
            Point{random.between(-245'000, 245'000), random.chance(0.5) ? 246'000 : -246'000});
        RandomScene abroad(recipe);
        for (int step = 0; step < steps; ++step) {
            for (RandomScene* scene : {&home, &abroad}) {
                scene->stir();
                scene->world.step();
            }
            require_same_motion(home, abroad, recipe.shift);
        }
    });
}

// Neither a copy, which has none of the caches, nor queries, which fill them, change a bit.
TEST(Promise, TheSameCallsGiveTheSameBits) {
    for_all_recipes([](Recipe recipe) {
        RandomScene scene(recipe);
        for (int step = 0; step < steps; ++step) {
            RandomScene twin = scene;
            for (int i = 0; i < 20; ++i) scene.world.bodies_at({4.0 * i, 20});
            for (RandomScene* each : {&scene, &twin}) {
                each->stir();
                each->world.step();
            }
            require(hash_of(scene.world) == hash_of(twin.world), "hash");
        }
    });
}

// Asking for contacts turns off every short cut for that body.
TEST(Promise, AskingForContactsChangesNoMove) {
    for_all_recipes([](Recipe recipe) {
        RandomScene quick(recipe);
        recipe.contacts = true;
        RandomScene thorough(recipe);
        for (int step = 0; step < 3 * steps; ++step) {
            for (RandomScene* scene : {&quick, &thorough}) {
                if (step % 3 == 0) scene->stir();
                scene->world.step();
            }
            require_same_motion(quick, thorough, {});
        }
    });
}

TEST(Promise, AWarmStepAllocatesNothing) {
    for_all_recipes([](Recipe recipe) {
        recipe.contacts = recipe.seed % 2 == 0;
        const RandomScene start(recipe);
        RandomScene scene = start;
        for (const bool warm : {false, true}) {
            scene = start;
            for (int step = 0; step < steps; ++step) {
                scene.stir();
                const std::size_t before = allocations();
                scene.world.step();
                const std::size_t made = allocations() - before;
                require(!warm || made == 0, "allocated");
            }
        }
    });
}

} // namespace troupe::test
