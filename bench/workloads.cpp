#include "workloads.hpp"

#include <troupe/core/trig.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

constexpr double area_each = 640;

// One mover in each square of a lattice, anywhere in it, so that none overlap at first.
Workload scattered(Workload::Kind kind, int count, double size, double speed) {
    Random random(1);
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const double extent = std::round(std::sqrt(count * area_each));
    const double pitch = extent / side;
    Workload scene{kind, {size, size}, {0, 0, extent, extent}};
    for (int i = 0; i < side * side; ++i) {
        const Vec2 square = to_vec(Point{i % side, i / side}) * pitch;
        scene.movers.push_back({square + Vec2{random.real(), random.real()} * (pitch - size - 0.1),
                                direction(random.real(0, 2 * pi)) * speed});
    }
    random.shuffle(scene.movers);
    scene.movers.resize(static_cast<std::size_t>(count));
    return scene;
}

// Hills of both steepnesses between two walls. About half of the ground slopes.
void add_hills(Workload& scene, Random& random, Rect room) {
    for (double x = room.x + 16;;) {
        const double run = 16.0 * random.between(1, 2);
        const Rect box{x, room.bottom() - 16, 2 * run + 16.0 * random.between(0, 1), 16};
        if (box.right() > room.right() - 16) return;
        scene.hills.push_back({box, run});
        x = box.right() + 16.0 * random.between(0, 1);
    }
}

// One walker for every four cells of floor. Among hills, they drop into place.
Workload on_floors(int count, bool hilly) {
    Random landscape(2);
    Random random(1);
    const int floors = std::max(static_cast<int>(std::sqrt(count) / 1.5), 1);
    const int columns = 4 * count / floors + 2;
    Workload scene{Workload::Kind::walkers, {12, 14}, {0, 0, 16.0 * columns, 64.0 * floors}};
    for (int floor = 0; floor < floors; ++floor) {
        const double top = 64.0 * floor;
        scene.walls.push_back({0, top + 48, scene.area.width, 16});
        for (int column = 0, next_wall = 0; column < columns; ++column) {
            if (column == next_wall || column == columns - 1) {
                scene.walls.push_back({16.0 * column, top, 16, 48});
                next_wall += random.between(8, 24);
                const int room = std::min(next_wall, columns - 1) - column - 1;
                if (hilly) add_hills(scene, landscape, {16.0 * (column + 1), top, 16.0 * room, 48});
            } else {
                scene.movers.push_back(
                    {{16.0 * column + random.real(0, 4), top + (hilly ? 18 : 34)},
                     {random.chance(0.5) ? 60.0 : -60.0, 0}});
            }
        }
    }
    random.shuffle(scene.movers);
    scene.movers.resize(static_cast<std::size_t>(count));
    return scene;
}

} // namespace

Workload walkers(int count) { return on_floors(count, false); }
Workload walkers_on_slopes(int count) { return on_floors(count, true); }

Workload heeding_walkers(int count) {
    Workload scene = walkers(count);
    scene.heed_each_other = true;
    return scene;
}

Workload walkers_with_contacts(int count) {
    Workload scene = walkers(count);
    scene.contacts = true;
    return scene;
}

Workload walkers_with_everything(int count) {
    Workload scene = walkers_on_slopes(count);
    scene.heed_each_other = scene.contacts = true;
    return scene;
}

Workload crowd(int count) {
    Workload scene = scattered(Workload::Kind::crowd, count, 8, 60);
    const double side = scene.area.width;
    scene.walls = {{-16, -16, side + 32, 16},
                   {-16, side, side + 32, 16},
                   {-16, 0, 16, side},
                   {side, 0, 16, side}};
    return scene;
}

Workload bullets(int count) {
    Workload scene = scattered(Workload::Kind::bullets, count, 4, 300);
    Random random(2);
    const double room = scene.area.width - 16;
    for (int i = 0; i < (count + 99) / 100; ++i)
        scene.targets.push_back({random.real(0, room), random.real(0, room), 16, 16});
    return scene;
}

} // namespace troupe::bench
