// Scenes that make a simple engine quadratic or worse. In each, the bodies are solid to each other.
#include "bench.hpp"
#include "workloads.hpp"

#include <troupe/core/trig.hpp>

namespace troupe::bench {
namespace {

struct Case {
    World world;
    Tags thing = world.tag("thing");
    std::vector<std::pair<BodyId, Vec2>> walkers;
    Random random{1};

    Case() { world.set_solid(thing); }

    BodyId add(Vec2 at, bool pushable = false) {
        return world.spawn({.at = at, .size = {8, 8}, .tags = thing, .pushable = pushable});
    }
    void add_walker(Vec2 at) {
        walkers.emplace_back(add(at), direction(random.real(0, 2 * pi)) * 60);
    }
    void add_crowd(int count, Vec2 shift) {
        for (const Workload::Mover& mover : crowd(count).movers) add_walker(mover.at + shift);
    }
    void add_lift(double width) {
        world.add_force(Gravity{});
        world.spawn({.at = {0, 8},
                     .size = {width, 8},
                     .thrust = {0, -60},
                     .gravity_scale = 0,
                     .tags = thing,
                     .solid = Tags{},
                     .carries = true});
    }

    void tick() {
        for (auto& [id, velocity] : walkers) {
            const Body body = world[id];
            if (body.sides().left || body.sides().right) velocity.x = -velocity.x;
            if (body.sides().above || body.sides().below) velocity.y = -velocity.y;
            body.set_velocity(velocity);
        }
        world.step(tick_time);
    }
};

void pile(Case& scene, int count, bool walking) {
    for (int i = 0; i < count; ++i) {
        if (walking) {
            scene.add_walker({});
        } else {
            scene.add({});
        }
    }
}

void staggered(Case& scene, int width, bool pushable) {
    for (int row = 0; row < 40; ++row) {
        for (int i = 0; i < width; ++i) scene.add({8.0 * i + 4 * (row % 2), -8.0 * row}, pushable);
    }
    scene.add_lift(8.0 * width + 8);
}

void stack(Case& scene, int count, bool pushable) {
    for (int i = count; i-- > 0;) scene.add({0, -8.0 * i}, pushable);
    scene.add_lift(8);
}

void falling_pile(Case& scene, int count) {
    scene.world.add_force(Gravity{});
    scene.world.spawn({.at = {0, 300}, .size = {8, 8}, .tags = scene.thing, .prop = true});
    for (int i = count; i-- > 0;) scene.world[scene.add({0, -8.0 * i}, true)].set_carries(true);
}

void giant(Case& scene, int count) {
    scene.add_crowd(count, {});
    scene.walkers.emplace_back(
        scene.world.spawn(
            {.at = {-249'000, -249'000}, .size = {498'000, 498'000}, .tags = scene.thing}),
        Vec2{60, 30});
}

void far_apart(Case& scene, int count) {
    for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})
        scene.add_crowd(count / 4, corner * 200'000);
}

} // namespace

Tables hard_cases(const Options& options) {
    const int share = options.smoke ? 20 : 1;
    const std::vector<std::pair<std::string, std::function<void(Case&)>>> cases{
        {"on one point, standing", [=](Case& c) { pile(c, 5000 / share, false); }},
        {"on one point, walking off", [=](Case& c) { pile(c, 5000 / share, true); }},
        {"lift under 40 staggered rows", [=](Case& c) { staggered(c, 40 / share, false); }},
        {"the same, pushable", [=](Case& c) { staggered(c, 40 / share, true); }},
        {"stack on a lift", [=](Case& c) { stack(c, 10'000 / share, false); }},
        {"the same, pushable", [=](Case& c) { stack(c, 10'000 / share, true); }},
        {"a pile of crates, falling", [=](Case& c) { falling_pile(c, 1000 / share); }},
        {"one the size of the world", [=](Case& c) { giant(c, 10'000 / share); }},
        {"400,000 px apart", [=](Case& c) { far_apart(c, 10'000 / share); }}};

    Table table{"Hard cases: the first 120 steps, in crowd steps of the same count",
                {"case", "bodies", "median ns each", "median", "worst step"}};
    for (const auto& [name, build] : cases) {
        Case scene;
        build(scene);
        const auto count = static_cast<int>(scene.world.body_count());
        const Workload plain = crowd(count);
        const auto usual = troupe_simulation(plain);
        const auto times =
            race({[&] { scene.tick(); }, [&] { usual->tick(); }}, options.smoke ? 8 : 120);
        table.rows.push_back({name, 1.0 * count, times[0].median / count,
                              times[0].median / times[1].median, times[0].worst / times[1].median});
    }
    return {table};
}

} // namespace troupe::bench
