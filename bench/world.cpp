#include "bench.hpp"
#include "workloads.hpp"

#include <algorithm>

namespace troupe::bench {
namespace {

std::vector<Table::Cell> measure(const std::string& name, const Workload& scene,
                                 const Options& options) {
    const auto count = static_cast<double>(scene.movers.size());
    const int ticks = options.smoke ? 8 : std::clamp(static_cast<int>(1'200'000 / count), 24, 2000);
    const int warm_up = std::max(ticks / 4, scene.hills.empty() ? 0 : 15); // until all have landed
    const auto warmed = [&](std::unique_ptr<Simulation> player) {
        for (int i = 0; i < warm_up; ++i) player->tick();
        player->events = 0;
        return player;
    };
    std::vector<std::unique_ptr<Simulation>> players;
    const double heap_before = heap_in_use();
    players.push_back(warmed(troupe_simulation(scene)));
    const double bytes =
        (heap_in_use() - heap_before - static_cast<double>(players[0]->list_bytes)) / count;
    if (!options.alone) {
        players.push_back(warmed(box2d_simulation(scene)));
        players.push_back(warmed(chipmunk_simulation(scene, false)));
        players.push_back(warmed(chipmunk_simulation(scene, true)));
    }
    std::vector<std::function<void()>> contenders;
    contenders.reserve(players.size());
    for (const auto& player : players) contenders.emplace_back([&player] { player->tick(); });
    const std::vector<Timing> times = race(contenders, options.alone ? 10 * ticks : ticks);

    const auto each = [&](std::size_t who) { return times[who].median / count; };
    const auto events = [&](std::size_t who) { return static_cast<double>(players[who]->events); };
    if (options.alone) return {name, count, bytes, each(0)};
    const std::size_t chipmunk = each(2) < each(3) ? 2 : 3;
    return {name,
            count,
            bytes,
            each(0),
            each(1),
            each(chipmunk),
            each(1) / each(0),
            each(chipmunk) / each(0),
            events(0),
            events(1),
            events(chipmunk)};
}

} // namespace

Tables world_benchmarks(const Options& options) {
    Table table{
        "World: ns for each body and tick, with steering and contacts; events are turns or hits",
        {"scene", "bodies", "bytes each", "Troupe", "Box2D", "Chipmunk", "x Box2D", "x Chipmunk",
         "Troupe events", "Box2D events", "Chipmunk events"}};
    for (const auto& [name, make] : {std::pair("walkers", &walkers),
                                     {"slopes", &walkers_on_slopes},
                                     {"contacts", &walkers_with_contacts},
                                     {"all at once", &walkers_with_everything},
                                     {"crowd", &crowd},
                                     {"bullets", &bullets}}) {
        if (std::string_view(name).find(options.only) == std::string_view::npos) continue;
        for (const int count : options.counts)
            table.rows.push_back(measure(name, make(count), options));
    }
    return {table};
}

} // namespace troupe::bench
