// Steps in which bodies meet, push and carry each other.
#include "wide/wide.hpp"
#include "workloads.hpp"

#include <troupe/core/trig.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

/// A world, and what its game does before each step.
struct Throng {
    World world;
    Tags thing = world.tag("thing");
    std::vector<BodyId> ids;
    Random random{7};
    int ticks = 0;
    std::function<void(Throng&)> steer = [](Throng&) {};

    void tick() {
        steer(*this);
        world.step(tick_time);
        ++ticks;
    }
    void add(BodyDef def) {
        def.tags = thing;
        ids.push_back(world.spawn(def));
    }
    void add_scattered(int count, BodyDef def) {
        const Workload scene = crowd(count);
        def.size = scene.size;
        for (const Workload::Mover& mover : scene.movers) {
            def.at = mover.at - scene.area.center();
            add(def);
        }
    }
    void add_ground(double width) {
        world.set_solid(thing);
        world.add_force(Gravity{});
        world.spawn({.at = {-16, 0}, .size = {width + 32, 16}, .tags = thing, .prop = true});
    }
};

using ThrongBuilder = std::function<void(Throng&, int count)>;

/// Timed from that many ticks on.
Subject throng(std::string name, int ticks, const ThrongBuilder& build) {
    return {std::move(name), [=](int count) {
                const auto scene = std::make_shared<Throng>();
                build(*scene, count);
                const auto bodies = static_cast<double>(scene->world.body_count());
                while (scene->ticks < ticks) scene->tick();
                return Job{[scene] { scene->tick(); }, bodies};
            }};
}

Subject tuned_throng(std::string name, Workload (*make)(int)) {
    return {std::move(name), [=](int count) {
                const std::shared_ptr<Simulation> scene = troupe_simulation(make(count));
                for (int i = 0; i < 20; ++i) scene->tick();
                return Job{[scene] { scene->tick(); }, 1.0 * count};
            }};
}

void head_for_the_middle(Throng& scene) {
    for (const BodyId id : scene.ids) {
        const Body body = scene.world[id];
        body.set_thrust(normalized(-body.position()) * 120);
    }
}

void lifts_with_riders(Throng& scene, int count, Vec2 speed) {
    scene.add_ground(0);
    for (const Workload::Mover& mover : crowd(count / 2).movers) {
        const Vec2 at = to_vec(rounded(mover.at * 6)) + Vec2{100, 100};
        scene.add({.at = at, .size = {24, 6}, .prop = true, .carries = true});
        scene.world.spawn({.at = at + Vec2{6, -14}, .size = {12, 14}});
    }
    scene.steer = [speed](Throng& self) {
        for (const BodyId id : self.ids) {
            const Body lift = self.world[id];
            const bool back = (self.ticks + id.slot) / 16 % 2 == 0;
            lift.move_to(lift.position() + speed * (back ? -tick_time : tick_time));
        }
    };
}

// Crates drop from all heights onto piles of `height`, each on one below it or astride two.
void crates_in_piles(Throng& scene, int count, int height, bool astride) {
    const int piles = std::max(count / height, 1);
    const double pitch = astride ? 9 : 14;
    scene.add_ground(pitch * piles);
    std::vector<Vec2> places;
    for (int i = 0; i < count; ++i) {
        const int row = i / piles;
        const double aside = astride ? 4 * (row % 2) : scene.random.real(0, 3);
        places.push_back(
            {pitch * (i % piles) + aside, -12.0 * (row + 1) + scene.random.real(0, 3)});
    }
    scene.random.shuffle(places);
    for (const Vec2 at : places)
        scene.add({.at = at, .size = {8, 8}, .carries = true, .pushable = true});
}

/// Courses of crates, each astride two if there are several in a course. In every tick they are
/// given the velocity for their share of the height.
struct Masonry {
    int width = 1;
    bool carries = false;
    Vec2 lowest{};
    Vec2 highest{};
    int riders = 0; // side by side on the last crate
};

void throw_masonry(Throng& scene, int count, const Masonry& plan) {
    scene.world.set_solid(scene.thing);
    scene.world.add_force(Gravity{});
    BodyDef def{.size = {8, 8}, .carries = plan.carries, .pushable = true};
    for (int i = 0; i < count; ++i) {
        const int row = i / plan.width;
        def.at = {9.0 * (i % plan.width) + (plan.width > 1 ? 4 * (row % 2) : 0), -8.0 * row};
        scene.add(def);
    }
    for (int i = 0; i < plan.riders; ++i)
        scene.add({.at = def.at + Vec2{4.0 * i, -3}, .size = {3, 3}, .pushable = true});
    scene.steer = [=](Throng& self) {
        for (const BodyId id : self.ids) {
            const Vec2 velocity = plan.lowest + (plan.highest - plan.lowest) * id.slot / count;
            self.world[id].set_velocity(velocity);
        }
    };
}

// Each crate is faster than the one ahead of it, and so drives all of those on.
void row_of_carriers_by_a_slope(Throng& scene, int count) {
    World& world = scene.world;
    world.set_solid(scene.thing);
    world.set_grid({.cells = {0, 4, 1, 1}});
    world.set_cell({0, 4}, world.cell_kind({.tags = scene.thing, .slope = Slope{0, 8}}));
    for (int i = 0; i < count; ++i) {
        scene.add({.at = {-8.0 * i, 0},
                   .size = {8, 8},
                   .velocity = {30 + 20.0 * i / count, 0},
                   .carries = true,
                   .pushable = true});
    }
}

// Each stands on the head of the last, and turns about before it walks off.
void tower_of_walkers(Throng& scene, int count) {
    scene.add_ground(8);
    for (int i = 0; i < count; ++i)
        scene.add({.at = {0, -8.0 * (i + 1)}, .size = {8, 8}, .carries = true});
    scene.steer = [](Throng& self) {
        for (const BodyId id : self.ids)
            self.world[id].set_thrust({(self.ticks + id.slot) % 4 < 2 ? 40.0 : -40.0, 0});
    };
}

// A square wall of crates, on a floor of props that rise as a wave.
void wall_on_a_wave(Throng& scene, int count) {
    const int width = static_cast<int>(std::sqrt(count));
    throw_masonry(scene, count, {.width = width});
    scene.ids.clear();
    for (int i = 0; i < width; ++i) scene.add({.at = {9.0 * i, 8}, .size = {9, 8}, .prop = true});
    scene.steer = [](Throng& self) {
        for (const BodyId id : self.ids) {
            const Body piston = self.world[id];
            const double speed = 40 + 30 * direction(0.3 * (id.slot + self.ticks)).x;
            piston.move_to(piston.position() - Vec2{0, speed * tick_time});
        }
    };
}

// A row of crates, each on a prop of its own. The hindmost are the fastest.
void row_on_a_belt(Throng& scene, int count) {
    scene.add_ground(0);
    for (int i = 0; i < count / 2; ++i) {
        scene.add({.at = {-8.0 * i, -16}, .size = {8, 8}, .prop = true, .carries = true});
        scene.world.spawn(
            {.at = {-8.0 * i, -24}, .size = {8, 8}, .tags = scene.thing, .pushable = true});
    }
    scene.steer = [count](Throng& self) {
        for (const BodyId id : self.ids) {
            const Body plate = self.world[id];
            plate.move_to(plate.position() + Vec2{(20 + 20.0 * id.slot / count) * tick_time, 0});
        }
    };
}

void converging(Throng& scene, int count, bool solid, const BodyDef& def) {
    if (solid) scene.world.set_solid(scene.thing);
    scene.add_scattered(count, def);
    scene.steer = head_for_the_middle;
}

void horde_round_a_hero(Throng& scene, int count, Tags heeds = {}) {
    scene.world.add_force(Spread{.tags = scene.thing});
    const BodyId hero = scene.world.spawn({.size = {12, 14}, .tags = scene.world.tag("hero")});
    for (int i = 0; i < count; ++i) {
        const Vec2 at = direction(scene.random.real(0, 2 * pi)) * scene.random.real(10, 400);
        scene.add({.at = at, .size = {12, 10}, .heeds = heeds});
    }
    for (int i = 0; i < 40; ++i) {
        scene.world.spawn({.at = direction(i) * 5 * i,
                           .size = {6, 6},
                           .velocity = direction(i) * 60,
                           .tags = scene.world.tag("shot"),
                           .heeds = scene.thing});
    }
    scene.steer = [hero](Throng& self) {
        self.world[hero].met(self.thing);
        head_for_the_middle(self);
    };
}

void mutual_walkers(Throng& scene, int count) {
    const Workload plan = walkers(count);
    build_walls(plan, scene.world);
    scene.world.add_force(Gravity{});
    for (const auto& [at, velocity] : plan.movers)
        scene.add({.at = at, .size = plan.size, .thrust = velocity});
    scene.steer = [](Throng& self) {
        for (const BodyId id : self.ids) {
            const Body body = self.world[id];
            if (body.sides().left) body.set_thrust({60, 0});
            if (body.sides().right) body.set_thrust({-60, 0});
        }
    };
}

void wandering(Throng& scene, int count, const BodyDef& def) {
    scene.world.set_solid(scene.thing);
    scene.add_scattered(count, def);
    scene.steer = [](Throng& self) {
        for (std::size_t i = self.ticks % 16; i < self.ids.size(); i += 16)
            self.world[self.ids[i]].set_velocity(direction(self.random.real(0, 2 * pi)) * 60);
    };
}

void give_swords(Throng& scene) {
    const Tags sword = scene.world.tag("sword");
    for (const BodyId id : scene.ids)
        scene.world.spawn({.at = {8, 2}, .size = {6, 3}, .tags = sword, .attached_to = id});
}

void wandering_with_swords(Throng& scene, int count) {
    wandering(scene, count / 2, {});
    give_swords(scene);
}

void converging_with_swords(Throng& scene, int count) {
    converging(scene, count / 2, false, {});
    give_swords(scene);
}

void wandering_among_coins(Throng& scene, int count) {
    const Tags coin = scene.world.tag("coin");
    const Workload field = crowd(count);
    for (const Workload::Mover& mover : field.movers) {
        scene.world.spawn(
            {.at = mover.at - field.area.center(), .size = {8, 8}, .tags = coin, .prop = true});
    }
    wandering(scene, count / 100, {});
}

void wandering_in_all_sizes(Throng& scene, int count) {
    wandering(scene, count, {.solid = Tags{}});
    for (std::size_t i = 0; i < scene.ids.size(); i += 10) {
        const double side = scene.random.real(8, i % 100 == 0 ? 200 : 48);
        scene.world[scene.ids[i]].set_box({0, 0, side, side});
    }
}

void asking_whom_they_met(Throng& scene, int count) {
    wandering(scene, count, {});
    scene.steer = [wander = scene.steer](Throng& self) {
        for (const BodyId id : self.ids) self.world[id].met();
        wander(self);
    };
}

void left_by_a_crowd(Throng& scene, int count) {
    wandering(scene, 100 * count, {});
    scene.tick();
    for (std::size_t i = 0; i < scene.ids.size(); ++i) {
        if (i % 100 != 99) scene.world.remove(scene.ids[i]);
    }
    scene.ids = scene.world.bodies();
}

WideCases crowd_cases() {
    const Subject usual = tuned_throng("the crowd", crowd);
    const auto lifts = [](Vec2 speed) {
        return [=](Throng& scene, int count) { lifts_with_riders(scene, count, speed); };
    };
    const auto piles = [](int height, bool astride) {
        return [=](Throng& scene, int count) { crates_in_piles(scene, count, height, astride); };
    };
    const auto meeting = [](bool solid, const BodyDef& def) {
        return [=](Throng& scene, int count) { converging(scene, count, solid, def); };
    };
    const auto thrown = [&](std::string name, const Masonry& plan) {
        const auto build = [=](Throng& scene, int count) { throw_masonry(scene, count, plan); };
        return WideCase{throng(std::move(name), 1, build), usual, 100, 30, 12};
    };
    const auto horde = [](Tags heeds) {
        return [=](Throng& scene, int count) { horde_round_a_hero(scene, count, heeds); };
    };
    const auto with_contacts = [](Throng& scene, int count) {
        wandering(scene, count, {.contacts = true});
    };
    return {{throng("lifts with a rider each", 8, lifts({0, 40})), usual, 1000, 4},
            {throng("lifts that go sideways too", 8, lifts({50, 30})), usual, 1000, 4},
            {throng("crates falling in piles of 10", 10, piles(10, false)), usual, 1000, 30},
            {throng("crates falling in piles of 250", 60, piles(250, false)), usual, 1000, 30},
            {throng("crates falling in a wall", 20, piles(30, true)), usual, 1000, 30},
            thrown("a pile whose speeds rise upward", {1, false, {0, 30}, {0, 50}}),
            thrown("a pile of carriers whose speeds rise", {1, true, {0, 30}, {0, 50}}),
            thrown("a pile of carriers under two riders", {1, true, {0, 30}, {0, 50}, 2}),
            thrown("a wall whose speeds rise upward", {4, false, {0, 30}, {0, 50}}),
            thrown("a wall of carriers whose speeds rise", {4, true, {0, 30}, {0, 50}}),
            thrown("a column blasted from below", {1, false, {0, -300}, {0, -100}}),
            thrown("a wall blasted from below", {10, false, {0, -300}, {0, -100}}),
            thrown("a tower of carriers blasted sideways", {1, true, {20, 0}, {40, 0}}),
            {throng("a row of carriers on a map with slopes", 1, row_of_carriers_by_a_slope), usual,
             100, 30, 12},
            {throng("a tower of walkers", 1, tower_of_walkers), usual, 100, 30, 12},
            {throng("a wall on a wave of props", 1, wall_on_a_wave), usual, 1000, {}, 12},
            {throng("a row on a belt of props", 1, row_on_a_belt), usual, 100, 30, 12},
            {throng("pushable bodies converging", 150, meeting(true, {.pushable = true})), usual,
             1000, 50, 20},
            {throng("solid bodies converging", 150, meeting(true, {})), usual, 1000, 50, 20},
            {throng("overlapping bodies converging", 150, meeting(false, {})), usual},
            {throng("the same with a child each", 150, converging_with_swords), usual},
            {throng("a horde round a hero", 30, horde({})), usual, 5000},
            {throng("a horde that heeds itself", 10, horde(Tags::all())), usual, 5000, {}, 12},
            {throng("walkers that heed each other", 120, mutual_walkers),
             tuned_throng("tuned walkers", walkers), 1000, 2.5},
            {throng("a crowd with contacts", 20, with_contacts), usual},
            {throng("a crowd with a child each", 20, wandering_with_swords), usual},
            {throng("a few among many coins", 20, wandering_among_coins), usual},
            {throng("a crowd of all sizes", 20, wandering_in_all_sizes), usual},
            {throng("a crowd that asks whom it met", 20, asking_whom_they_met), usual},
            {throng("the hundredth of a crowd that is left", 20, left_by_a_crowd), usual, 100}};
}

const WideTopic crowds_topic("bodies among bodies", crowd_cases);

} // namespace
} // namespace troupe::bench
