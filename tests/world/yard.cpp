#include "world/yard.hpp"

#include <cmath>

namespace troupe::test {

Yard::Yard(const Recipe& recipe) : random_(recipe.seed), columns_(6 + recipe.bodies / 6) {
    world.set_solid(wall_);
    world.add_force(Gravity{});
    add_ground();

    // Each is dropped into place in a copy, so that the slots can be shuffled afterwards.
    World plan = world;
    std::vector<BodyDef> defs;
    for (int i = 0; i < 2 + recipe.bodies / 4; ++i) {
        BodyDef def = some_body();
        const double x = random_.between(0, columns_ * 16 - 24);
        const bool piled = !defs.empty() && random_.chance(0.6);
        def.at = {piled ? defs.back().at.x + random_.between(-8, 12) : x, -900};
        const Body body = plan[plan.spawn(def)];
        const auto hit = plan.cast_box(body.box(), {0, 2000}, wall_ | hero_, body.id());
        if (hit) def.at.y = hit->at.y - (random_.chance(0.15) ? random_.between(1, 40) : 0);
        body.teleport(def.at);
        if (!body.fits() || plan.bodies_in(body.box()).size() > 1) {
            plan.remove(body.id());
            continue;
        }
        defs.push_back(def);
    }
    random_.shuffle(defs);
    for (const BodyDef& def : defs) {
        ids.push_back(world.spawn(def));
        if (random_.chance(def.pushable ? 0.05 : 0.5)) walkers_.emplace_back(ids.back(), 0);
    }
}

void Yard::add_ground() {
    world.set_grid({.cells = {0, 0, columns_, 10}, .tile = {16, 16}});
    for (int x = 0, height = 48; x < columns_; ++x) {
        const int floor = height / 16 * 16;
        const int next = std::clamp(height + 8 * random_.between(-2, 2),
                                    std::max(height == floor ? floor - 16 : floor, 16),
                                    std::min(floor + 16, 96));
        const int base = std::min(height, next) / 16;
        const Slope slope{height - 16.0 * base, next - 16.0 * base};
        world.set_cell({x, 9 - base}, world.cell_kind({.tags = wall_, .slope = slope}));
        for (int y = 10 - base; y < 10; ++y) world.set_cell({x, y}, world.cell_kind({wall_}));
        if (random_.chance(0.3)) {
            world.set_cell({x, 9 - base - random_.between(1, 3)},
                           world.cell_kind({.tags = wall_, .one_way = random_.chance(0.8)}));
        }
        height = next;
    }
}

BodyDef Yard::some_body() {
    BodyDef def{.size = {2.0 * random_.between(3, 12), 2.0 * random_.between(3, 12)},
                .tags = wall_,
                .contacts = true};
    switch (random_.between(0, 3)) {
    case 0: def.tags = hero_; break;
    case 1: def.solid = wall_ | hero_; break;
    default: def.pushable = true;
    }
    def.carries = def.tags == wall_ && random_.chance(0.7);
    return def;
}

double Yard::step() {
    const bool calm = random_.chance(0.2);
    double walked = 0;
    for (auto& [id, thrust] : walkers_) {
        if (thrust == 0 || random_.chance(0.1))
            thrust = random_.between(-6, 6) * (random_.chance(0.1) ? 600 : 37);
        world[id].set_thrust({calm ? 0 : thrust, 0});
        walked += std::abs(world[id].thrust().x) / 60;
    }
    world.step();
    return walked;
}

} // namespace troupe::test
