#include "bench.hpp"
#include "walking_stage.hpp"

#include <algorithm>
#include <array>

namespace troupe::bench {
namespace {

double time_once(const std::function<void()>& call) { return race({call}, 1)[0].median; }

double median_of(std::vector<double>& times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::vector<Table::Cell> walking_actors(int count, int ticks) {
    const Workload scene = walkers(count);
    Context ctx;
    const double heap_before = heap_in_use();
    Stage stage = walking_stage(scene, ctx);
    const double bytes = (heap_in_use() - heap_before) / count;

    // Turning at walls is the game's own work, and is not timed. The bare step is that of a copy of
    // the stage's world, a tick before.
    std::vector<double> stage_times;
    std::vector<double> world_times;
    World bare;
    for (int round = 0; round < ticks; ++round) {
        turn_at_walls(stage);
        stage_times.push_back(time_once([&] { stage.tick(ctx); }));
        bare = stage.world();
        world_times.push_back(time_once([&] { bare.step(ctx.dt()); }));
    }
    // A history of copies is kept as a ring, with the oldest making way.
    std::array<Stage, 4> kept;
    std::size_t copies = 0;
    const double copy = race({[&] { kept[copies++ % kept.size()] = stage; }}, ticks)[0].median;
    const double tick = median_of(stage_times);
    const double step = median_of(world_times);
    return {std::string("walking, animated"),
            1.0 * count,
            bytes,
            tick / count,
            step / count,
            tick / step,
            copy / tick};
}

struct Monster {
    int health = 3;
    double pace = 40;
    Vec2 home;
};

// Each is timed once after each tick, as in play, and so finds the cache as the others left it.
std::vector<Table::Cell> snapshots(int count, int ticks) {
    Context ctx;
    Stage stage = walking_stage(walkers(count), ctx);
    for (const Actor actor : stage.actors()) {
        actor.set_data(Monster{.home = actor.position()});
        actor.look().alpha = 0.5;
    }
    const double heap_before = heap_in_use();
    const Stage first = stage;
    const double bytes = heap_in_use() - heap_before;

    std::array<Stage, 4> assigned;
    std::array<std::optional<Stage>, 4> fresh;
    std::array<std::vector<double>, 5> times;
    Hasher hasher;
    for (int round = 0; round < ticks; ++round) {
        const std::size_t at = static_cast<std::size_t>(round) % assigned.size();
        turn_at_walls(stage);
        times[0].push_back(time_once([&] { stage.tick(ctx); }));
        times[1].push_back(time_once([&] { fresh[at].emplace(stage); }));
        times[2].push_back(time_once([&] { assigned[at] = stage; }));
        times[3].push_back(time_once([&] { stage = *fresh[at]; }));
        times[4].push_back(time_once([&] { stage.hash(hasher); }));
    }
    const double tick = median_of(times[0]);
    std::vector<Table::Cell> row{1.0 * count, bytes / count,
                                 static_cast<double>(heap_bytes_of(first)) / count, tick / count};
    for (std::size_t i = 1; i < times.size(); ++i) row.emplace_back(median_of(times[i]) / tick);
    return row;
}

std::vector<Table::Cell> turnover(int count) {
    Stage stage;
    const CharacterId character = stage.add_character(walking_character());
    std::vector<ActorId> ids;
    ids.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) ids.push_back(stage.spawn(character, {}).id());
    // The same thousand each time, spread over all slots, so that the cache treats each size alike.
    const auto replace = [&] {
        for (std::size_t i = 0; i < ids.size(); i += ids.size() / 1000 | 1) stage[ids[i]].remove();
        for (std::size_t i = 0; i < ids.size(); i += ids.size() / 1000 | 1)
            ids[i] = stage.spawn(character, {}).id();
    };
    const std::size_t replaced = (ids.size() - 1) / (ids.size() / 1000 | 1) + 1;
    return {1.0 * count, race({replace}, 40)[0].median / static_cast<double>(replaced)};
}

} // namespace

Tables stage_benchmarks(const Options& options) {
    Table ticking{
        "Stage: ns for each actor and tick, with default hooks",
        {"scene", "actors", "bytes each", "stage tick", "bare step", "tick / step", "copy / tick"}};
    for (const int count : options.counts) {
        if (count >= 1000) ticking.rows.push_back(walking_actors(count, options.smoke ? 4 : 200));
    }
    Table replacing{"Stage: ns to remove one actor and spawn another", {"actors", "ns"}};
    for (const int count : {1000, options.smoke ? 2000 : 1'000'000})
        replacing.rows.push_back(turnover(count));
    Table copying{"Stage: actors with data and a look; the last four are shares of a tick",
                  {"actors", "bytes each", "as measured", "ns a tick", "fresh copy",
                   "assigned copy", "restore", "checksum"}};
    for (const int count : options.counts) {
        if (count < 1000) continue;
        copying.rows.push_back(snapshots(count, options.smoke ? 4 : 200));
    }
    return {ticking, copying, replacing};
}

} // namespace troupe::bench
