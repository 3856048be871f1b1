// What a game asks of a world and does to it between steps, and searches for paths.
#include "wide/wide.hpp"
#include "workloads.hpp"

#include <troupe/world/paths.hpp>

namespace troupe::bench {
namespace {

/// The crowd, of which one in a hundred is also rare.
struct AskedCrowd {
    World world;
    Tags person = world.tag("person");
    Tags rare = world.tag("rare");
    std::vector<BodyId> ids;
    Rect area;
    Random random{3};
    World spare;

    explicit AskedCrowd(int count) {
        const Workload scene = crowd(count);
        area = scene.area;
        world.set_solid(person);
        for (const auto& [at, velocity] : scene.movers) {
            const Tags tags = ids.size() % 100 == 0 ? person | rare : person;
            ids.push_back(world.spawn({.at = at, .size = scene.size, .tags = tags}));
        }
        world.step(tick_time);
    }

    Vec2 somewhere() { return {random.real(0, area.width), random.real(0, area.height)}; }
    BodyId& some_id() { return ids[random.between(0, static_cast<int>(ids.size()) - 1)]; }
    Body someone() { return world[some_id()]; }
};

using CrowdCall = void (*)(AskedCrowd&);

Subject call_among_many(std::string name, CrowdCall call) {
    return {std::move(name), [=](int count) {
                const auto scene = std::make_shared<AskedCrowd>(count);
                const auto calls = [=] {
                    for (int i = 0; i < 200; ++i) call(*scene);
                };
                return Job{calls, 200};
            }};
}

Subject call_on_all(std::string name, CrowdCall call) {
    return {std::move(name), [=](int count) {
                const auto scene = std::make_shared<AskedCrowd>(count);
                return Job{[=] { call(*scene); }, 1.0 * count};
            }};
}

void ask_about_a_rect(AskedCrowd& c) {
    const Vec2 at = c.somewhere();
    c.world.bodies_in({at.x, at.y, 48, 48});
}

template <int Queries>
void step_and_ask(AskedCrowd& c) {
    c.world.step(tick_time);
    for (int i = 0; i < Queries; ++i) ask_about_a_rect(c);
}

// A hundred times as many have come, been asked about, and gone.
Subject call_after_a_crowd(std::string name, CrowdCall call) {
    return {std::move(name), [=](int count) {
                const auto scene = std::make_shared<AskedCrowd>(count);
                std::vector<BodyId> crowd(100 * scene->ids.size());
                for (BodyId& id : crowd)
                    id = scene->world.spawn({.at = scene->somewhere(), .size = {8, 8}});
                for (int i = 0; i < 100; ++i) ask_about_a_rect(*scene);
                for (const BodyId id : crowd) scene->world.remove(id);
                return Job{[=] { call(*scene); }, 1.0 * count};
            }};
}

void replace_a_body(AskedCrowd& c) {
    BodyId& id = c.some_id();
    c.world.remove(id);
    id = c.world.spawn({.at = c.somewhere(), .size = {8, 8}, .tags = c.person});
}

void attach_and_detach(AskedCrowd& c) {
    const Body child = c.someone();
    const Body parent = c.someone();
    if (child.id() == parent.id()) return;
    const Vec2 home = child.position();
    child.attach(parent.id(), {8, 0});
    parent.children();
    child.detach();
    child.teleport(home);
}

WideCases query_cases() {
    using C = AskedCrowd;
    const Subject step = call_on_all("a body's step", step_and_ask<0>);
    WideCases cases;
    const auto each = [&](std::string name, CrowdCall call) {
        cases.push_back({call_among_many(std::move(name), call), step});
    };
    const auto whole = [&](std::string name, CrowdCall call) {
        cases.push_back({call_on_all(std::move(name), call), step});
    };
    each("bodies_at", [](C& c) { c.world.bodies_at(c.somewhere()); });
    each("bodies_in", ask_about_a_rect);
    each("bodies_near", [](C& c) { c.world.bodies_near({c.somewhere(), 40}); });
    each("nearest", [](C& c) { c.world.nearest(c.somewhere()); });
    each("nearest with a rare tag", [](C& c) { c.world.nearest(c.somewhere(), c.rare); });
    each("nearest from far off", [](C& c) { c.world.nearest(c.somewhere() + Vec2{9000, 0}); });
    each("cast_ray", [](C& c) { c.world.cast_ray(c.somewhere(), c.somewhere(), c.person); });
    each("cast_box", [](C& c) {
        const Vec2 at = c.somewhere();
        c.world.cast_box({at.x, at.y, 8, 8}, c.somewhere() - at, c.person);
    });
    each("would_stop", [](C& c) { c.someone().would_stop(Side::left); });
    each("fits", [](C& c) { c.someone().fits({4, 0}); });
    each("ground", [](C& c) { c.someone().ground(); });
    each("drop", [](C& c) { c.someone().drop(); });
    each("remove and spawn", replace_a_body);
    each("teleport", [](C& c) { c.someone().teleport(c.somewhere()); });
    each("teleport and fits", [](C& c) {
        const Body body = c.someone();
        body.teleport(c.somewhere());
        body.fits();
    });
    each("set_tags", [](C& c) { c.someone().set_tags(c.random.chance(0.5) ? c.person : c.rare); });
    each("set_box", [](C& c) { c.someone().set_box({0, 0, c.random.real(4, 8), 8}); });
    each("attach, children and detach", attach_and_detach);
    whole("a step and 4 queries", step_and_ask<4>);
    whole("a step and 30 queries", step_and_ask<30>);
    whole("a step and 200 queries", step_and_ask<200>);
    cases.push_back({call_after_a_crowd("4, after a crowd has gone", step_and_ask<4>), step, 100});
    cases.push_back(
        {call_after_a_crowd("30, after a crowd has gone", step_and_ask<30>), step, 100});
    whole("bodies with a tag", [](C& c) { c.world.bodies(c.rare); });
    whole("a copy of the world", [](C& c) { c.spare = c.world; });
    whole("a hash of the world", [](C& c) { Hasher().add(c.world); });
    return cases;
}

/// A square map of which a twentieth is walls, and three open cells on it.
struct ScatteredWalls {
    World world;
    Point from;
    Point near;
    Point far;

    explicit ScatteredWalls(int size) {
        const int side = std::max(size, 32);
        from = {side / 4, side / 4};
        near = from + Point{10, 0};
        far = {3 * side / 4, side / 2};
        world.set_solid(world.tag("wall"));
        world.set_grid({.cells = {0, 0, side, side}});
        Random random(1);
        for (int i = 0; i < side * side / 20; ++i)
            wall({random.between(0, side - 1), random.between(0, side - 1)});
        for (const Point cell : {from, near, far}) world.set_cell(cell, {});
    }
    void wall(Point cell) { world.set_cell(cell, world.cell_kind({.tags = world.solid()})); }
};

Job short_path(int side, int bodies) {
    const auto map = std::make_shared<ScatteredWalls>(side);
    for (int i = 0; i < bodies; ++i) {
        const Rect cell = map->world.cell_box(map->far + Point{i % 70, i / 70});
        map->world.spawn({.at = cell.corner(), .size = {8, 8}, .tags = map->world.solid()});
    }
    return {[=] { find_path(map->world, map->from, map->near); }};
}

Job long_path(int side, bool walled_in) {
    const auto map = std::make_shared<ScatteredWalls>(side);
    for (const Point cell : map->world.lattice().neighbours(map->far)) {
        if (walled_in) map->wall(cell);
    }
    return {[=] { find_path(map->world, map->from, map->far); }};
}

Job whole_flow_field(int side, int footprint) {
    const auto map = std::make_shared<ScatteredWalls>(side);
    const PathRules rules{.footprint = {footprint, footprint}, .reach = 4 * side};
    return {[=] { const FlowField field(map->world, map->far, rules); }, 1.0 * side * side};
}

WideCases path_cases() {
    const Subject plain{"a path of 10 cells", [](int side) { return short_path(side, 0); }};
    const Subject among{"10 cells, with 5,000 solid bodies elsewhere",
                        [](int side) { return short_path(side, 5000); }};
    const Subject walled{"a walled-in goal", [](int side) { return long_path(side, true); }};
    const Subject far{"half the map", [](int side) { return long_path(side, false); }};
    const Subject field{"a cell of a flow field",
                        [](int side) { return whole_flow_field(side, 1); }};
    const Subject wide{"the same with a footprint of 2x2",
                       [](int side) { return whole_flow_field(side, 2); }};
    return {{among, plain, 100, 4, 120},
            {walled, plain, 100},
            {far, plain, 100},
            {field, plain, 100, {}, 8},
            {wide, field, 100, {}, 8}};
}

const WideTopic queries_topic("queries and edits", query_cases);
const WideTopic paths_topic("paths, on a map that many cells a side", path_cases);

} // namespace
} // namespace troupe::bench
