// Online play, with whole games and a relay in simulated time.
#include "bench.hpp"
#include "support/simulation.hpp"
#include "walking_stage.hpp"

#include "../examples/duel/duel.hpp"

#include "core/files.hpp"
#include "studio/workbench.hpp"

#include <unistd.h>

#include <cmath>

namespace troupe::bench {
namespace {

using namespace std::chrono_literals;

struct PressCounter {
    void tick(Context& ctx) {
        for (int player = 0; int& count : jumps)
            count += ctx.input().pressed("jump", player++) ? 1 : 0;
    }
    void draw(Canvas& /*canvas*/) const {}

    std::array<int, 4> jumps{};

    TROUPE_FIELDS(jumps)
};

/// A player who presses four buttons a second. In every tick, they also put each of the `movers`
/// (an input file's "stick", "aim" or "mouse") at a random place, which nothing can predict.
struct BusyPlayer {
    BusyPlayer(std::uint64_t seed, int ticks, const std::vector<std::string>& movers = {}) {
        Random random(seed);
        std::array<bool, 6> is_down{};
        for (int tick = 0; tick < ticks; ++tick) {
            for (const std::string& mover : movers) {
                const int least = mover == "mouse" ? 0 : -99;
                input += fmt::format("{} {} {} {}\n", tick, mover, random.between(least, 99),
                                     random.between(least, 99));
            }
            if (!random.chance(8 / 60.0)) continue;
            const auto button = static_cast<std::size_t>(random.between(0, 5));
            is_down[button] = !is_down[button];
            jumps += button == 0 && is_down[0] ? 1 : 0;
            input +=
                fmt::format("{} {} {}\n", tick,
                            std::array{"jump", "action", "left", "right", "up", "down"}[button],
                            is_down[button] ? "down" : "up");
        }
    }

    std::string input;
    int jumps = 0;
};

class OnlineFolder {
public:
    OnlineFolder() = default;
    OnlineFolder(const OnlineFolder&) = delete;
    OnlineFolder& operator=(const OnlineFolder&) = delete;
    ~OnlineFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string write(const std::string& name, std::string_view text) const {
        write_file(path_ / name, text);
        return (path_ / name).string();
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("troupe-online-{}", getpid());
};

std::vector<Table::Cell> four_players(const std::string& name, const detail::net::LineDef& line,
                                      const std::vector<std::string>& movers, int seconds) {
    const OnlineFolder folder;
    test::Simulation simulation({}, detail::maker_of<PressCounter>());
    const int ticks = seconds * 60;
    int pressed = 0;
    for (int i = 0; i < 4; ++i) {
        const BusyPlayer player(static_cast<std::uint64_t>(i), ticks - 60, movers);
        pressed += player.jumps;
        simulation.add({.flags = {"--players", "4", "--ticks", std::to_string(ticks), "--input",
                                  folder.write(std::to_string(i), player.input)},
                        .line = line,
                        .drift = (i - 1.5) * 1e-4,
                        .frames_a_second = 60});
    }
    int delay = 0;
    const auto has_ended = [&](test::Machine& machine) {
        delay = std::max(delay, machine.status().delay);
        if (!machine.fault().empty()) throw Error(machine.fault());
        return machine.has_ended();
    };
    simulation.run_until(
        [&] { return std::ranges::count_if(simulation.machines(), has_ended) == 4; }, 1h);

    double stalls = 0;
    double rollbacks = 0;
    double replayed = 0;
    double up = 0;
    double down = 0;
    for (const test::Machine& machine : simulation.machines()) {
        stalls += static_cast<double>(machine.figures().stalls);
        rollbacks += static_cast<double>(machine.figures().rollbacks);
        replayed += static_cast<double>(machine.figures().replayed);
        up = std::max(up, static_cast<double>(machine.bytes_sent) / seconds / 1000);
        down = std::max(down, static_cast<double>(machine.bytes_received) / seconds / 1000);
    }
    for (const int count : simulation.machines().front().game<PressCounter>().jumps)
        pressed -= count;
    return {name,
            stalls,
            1.0 * delay,
            1.0 * pressed,
            rollbacks / 4 / seconds,
            replayed / std::max(rollbacks, 1.0),
            up,
            down};
}

Table lines(const Options& options) {
    const int seconds = options.smoke ? 5 : 600;
    const detail::net::LineDef bad{150ms, 30ms, 0.05};
    return {fmt::format("Four players for {} s: round trip, jitter and loss", seconds),
            {"line", "stalls", "most delay", "lost presses", "rollbacks a second", "ticks each",
             "KB/s up", "KB/s down"},
            {four_players("150 ms, 30 ms, 5%", bad, {}, seconds),
             four_players("the same, with sticks", bad, {"stick"}, seconds),
             four_players("the same, with mice", bad, {"mouse"}, seconds),
             four_players("the same, with two sticks each", bad, {"stick", "aim"}, seconds),
             four_players("40 ms, 5 ms, 1%", {40ms, 5ms, 0.01}, {}, seconds),
             four_players("300 ms, 30 ms, 5%", {300ms, 30ms, 0.05}, {}, seconds)}};
}

struct WalkingGame {
    WalkingGame(Context& ctx, int count) : stage(walking_stage(walkers(count), ctx)) {}
    void tick(Context& ctx) {
        turn_at_walls(stage);
        stage.tick(ctx);
    }
    void draw(Canvas& /*canvas*/) const {}

    Stage stage;

    TROUPE_FIELDS(stage)
};

// Each call also plays and confirms one new tick, whose time is taken off.
std::vector<Table::Cell> rollback_of(int actors, int calls) {
    constexpr std::size_t window = 12;
    detail::Runner plain(detail::Session({}, nullptr, detail::maker_of<WalkingGame>(actors)));
    detail::Runner guessing = plain;
    detail::Runner correcting = plain;
    const auto guess = [](detail::Runner& runner) {
        runner.predict_input({});
        runner.play();
        runner.confirm(std::max<std::int64_t>(runner.now() - std::int64_t{window}, 0));
    };
    for (std::size_t i = 0; i < window; ++i) guess(correcting);
    const std::vector<detail::TickInput> inputs(window);
    const auto tick = [&] {
        plain.add_input({});
        plain.play();
    };
    const auto roll_back = [&] {
        correcting.replace_inputs(correcting.now() - std::int64_t{window}, inputs);
        guess(correcting);
    };
    const std::vector<Timing> times = race({tick, [&] { guess(guessing); }, roll_back}, calls);
    return {1.0 * actors, times[0].median / 1000, times[1].median / times[0].median,
            (times[2].median - times[1].median) / times[0].median};
}

Table rollbacks(const Options& options) {
    const int calls = options.smoke ? 3 : 400;
    return {"A rollback of 12 ticks, in ticks of the same game",
            {"actors", "us a tick", "a guessed tick", "the rollback"},
            {rollback_of(200, calls), rollback_of(2000, calls),
             rollback_of(options.smoke ? 64 : 20'000, calls)}};
}

// From a joiner's start until it has played that tick, with the line's time and its own.
Table joining(const Options& options) {
    const int ticks = options.smoke ? 120 : 36'000;
    const OnlineFolder folder;
    Settings settings = duel::settings();
    settings.assets = TROUPE_EXAMPLES "/duel/assets";
    test::Simulation simulation(settings, detail::maker_of<ScenesFrom<duel::Title>>(), 1,
                                detail::open_assets(settings));
    const std::string recording = folder.write("run.rec", "");
    for (int i = 0; i < 4; ++i) {
        const BusyPlayer player(static_cast<std::uint64_t>(i), ticks);
        test::MachineDef def{.flags = {"--players", "4", "--ticks", std::to_string(ticks),
                                       "--input", folder.write(std::to_string(i), player.input)}};
        if (i == 0) def.flags.insert(def.flags.end(), {"--record", recording});
        simulation.add(def);
    }
    // It keeps the room open when the players have gone.
    test::Machine& keeper = simulation.add({.flags = {"--watch", "--ticks", "999999"}});
    const auto& players = simulation.machines();
    simulation.run_until(
        [&] { return std::ranges::count(players, true, &test::Machine::has_ended) == 4; }, 1h);
    keeper.kill();

    Table table{fmt::format("Joining the duel after {} s", ticks / 60),
                {"line", "ms to join", "ms to replay", "ratio"}};
    for (const auto& [name, line] : {std::pair("none", detail::net::LineDef()),
                                     {"40 ms, 5 ms, 1%", {40ms, 5ms, 0.01}},
                                     {"150 ms, 30 ms, 5%", {150ms, 30ms, 0.05}}}) {
        double joined = 1e9;
        double replayed = 1e9;
        for (int turn = 0; turn < (options.smoke ? 1 : 3); ++turn) {
            const test::Time start = simulation.now();
            test::Machine& late = simulation.add(
                {.flags = {"--ticks", std::to_string(ticks)}, .line = line, .is_timed = true});
            if (!simulation.run_until([&] { return late.tick() == ticks; }))
                throw Error("the joiner did not catch up: " + late.fault());
            joined = std::min(
                joined,
                std::chrono::duration<double, std::milli>(late.next_frame() - start).count());
            simulation.run_until([&] { return late.has_ended(); });
            replayed = std::min(replayed,
                                race({[&] { simulation.replay(recording); }}, 1)[0].median / 1e6);
        }
        table.rows.push_back({name, joined, replayed, joined / replayed});
    }
    return table;
}

} // namespace

Tables online_benchmarks(const Options& options) {
    Tables tables;
    for (const auto& [name, run] :
         {std::pair("lines", &lines), {"rollbacks", &rollbacks}, {"joining", &joining}}) {
        if (std::string_view(name).find(options.only) != std::string::npos)
            tables.push_back(run(options));
    }
    return tables;
}

} // namespace troupe::bench
