#include "bench.hpp"
#include "scenes.hpp"

#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <array>

namespace troupe::bench {
namespace {

Character walker() {
    const Sprite sprite = cut_into_frames(Picture(Image({80, 16}, white)), {16, 16});
    const std::vector<int> walk{1, 2, 3, 4};
    return {.name = "walker",
            .sprite = std::make_shared<const Sprite>(sprite),
            .box = Rect{0, 0, 12, 14},
            .tuning = {.speed = {60, 0}, .acceleration = {900, 0}},
            .tags = {"walker"},
            .heeds = std::vector<std::string>(),
            .mirror = "face_left",
            .animations = {{.when = {"moving_left"}, .frames = walk},
                           {.when = {"moving_right"}, .frames = walk},
                           {.frames = {0}}}};
}

// The walkers as actors. They are spawned over several ticks, so their frames do not change as one.
std::vector<Table::Cell> walking_actors(int count, int ticks) {
    const Scene scene = walkers(count);
    Context ctx;
    const double heap_before = heap_in_use();
    Stage stage;
    build_walls(scene, stage.world());
    stage.world().add_force(Gravity{});
    const CharacterId character = stage.add_character(walker());
    for (const auto& [at, velocity] : scene.movers) {
        stage.spawn(character, at).steer(velocity);
        if (stage.world().body_count() % static_cast<std::size_t>(count / 6 + 1) == 0)
            stage.tick(ctx);
    }
    const double bytes = (heap_in_use() - heap_before) / count;

    // Turning at walls is the game's own work, and is not timed. The bare step is that of a copy of
    // the stage's world, a tick before.
    std::vector<double> stage_times;
    std::vector<double> world_times;
    World bare;
    for (int round = 0; round < ticks; ++round) {
        for (const Actor actor : stage.actors()) {
            if (actor.sides().left || actor.sides().right) actor.steer(-actor.facing());
        }
        stage_times.push_back(race({[&] { stage.tick(ctx); }}, 1)[0].median);
        bare = stage.world();
        world_times.push_back(race({[&] { bare.step(ctx.dt()); }}, 1)[0].median);
    }
    // A history of copies is kept as a ring, with the oldest making way.
    std::array<Stage, 4> kept;
    std::size_t copies = 0;
    const double copy = race({[&] { kept[copies++ % kept.size()] = stage; }}, ticks)[0].median;
    const auto median = [](std::vector<double>& times) {
        std::ranges::sort(times);
        return times[times.size() / 2];
    };
    const double tick = median(stage_times);
    const double step = median(world_times);
    return {std::string("walking, animated"),
            1.0 * count,
            bytes,
            tick / count,
            step / count,
            tick / step,
            copy / tick};
}

std::vector<Table::Cell> turnover(int count) {
    Stage stage;
    const CharacterId character = stage.add_character(walker());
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
    return {ticking, replacing};
}

} // namespace troupe::bench
