#pragma once

#include "app/display.hpp"
#include "app/hurried_clock.hpp"
#include "app/online/room_follower.hpp"
#include "app/replay.hpp"
#include "app/rumbler.hpp"
#include "app/run.hpp"
#include "app/speaker.hpp"
#include "platform/signals.hpp"

#include <troupe/loop/loop.hpp>

namespace troupe::detail {

class App;

/// What a run has beside the game. A shipped game has none of it.
class Tools {
public:
    virtual ~Tools() = default;

    /// Before each frame's ticks.
    virtual void poll(const WindowState& window) = 0;
    /// After each new tick, with the time that it and its listeners took.
    virtual void ticked(std::chrono::nanoseconds time) = 0;
    /// All ticks until that one will be played at once, with nobody watching.
    virtual void skip_to(std::int64_t tick) = 0;
    /// After the game has drawn, with the time that it took.
    virtual void drawn(std::chrono::nanoseconds time) = 0;
    virtual bool has_overlay() const = 0;
    /// In place of the app's own drawing, while there is an overlay.
    virtual const Image& draw(double slice) = 0;
    /// Whether someone is looking, so that a replay should wait at its end.
    virtual bool in_use() const = 0;
    virtual void finish() = 0;
};

using MakeTools = std::unique_ptr<Tools> (*)(App&);

/// Gives a `Run` the input source and the listeners that the flags ask for, a window and a clock.
/// Going online and coming back each begin a new run.
class App final : private RunListener {
public:
    App(Settings settings, std::shared_ptr<Assets> assets, MakeGame make, RunFlags flags,
        MakeTools make_tools, Surroundings surroundings = {});

    /// False once the run is over, and has written all that the flags ask for.
    bool frame();

    const Settings& settings() const { return settings_; }
    const RunFlags& flags() const { return flags_; }
    Platform& platform() { return display_.platform(); }
    const OnlineStatus& online() const { return connection_.status(); }
    /// Others are playing along, so it must not be paused, rewound or reloaded.
    bool is_shared() const { return online().phase != OnlineStatus::Phase::offline; }
    const InputCollector& devices() { return live_.devices(); }
    /// It may be sent to another tick only while paused.
    Runner& runner() { return run_->runner(); }
    /// As one image, on whole pixels. Valid until the next call.
    const Image& draw(double slice, const DrawListener* listener = nullptr);

    bool paused() const { return loop_.paused(); }
    void pause();
    void play_on();
    /// Pauses, and has the next frame play one tick.
    void step();
    /// Has the assets read again. What comes after the present tick is dropped.
    void reload();

private:
    std::unique_ptr<Run> make_run(const MakeGame& make, RunStart start) const;
    std::unique_ptr<Run> first_run();
    RunStart offline_start() const;
    void begin_run();
    void go_live();
    void skip_through_replay();
    void end_run();
    void drop_run();
    void switch_to(std::unique_ptr<Run> next);

    void pump();
    void follow_room();
    void leave_room(const std::string& fault);
    void follow_game();
    void tick();
    void tick_online(OnlineRun& shared);
    void tick_offline();
    void stand_still();
    void play_new_tick();
    void tick_local_scene(const Session& scene);
    void close_local_scene();
    Screen& draw_game(double slice, bool smooth, const DrawListener* listener = nullptr);
    void present(double slice);
    void present_banner(const std::string& words);
    void confirmed(const TickResult& result) override;

    void flush_saves();
    void finish();
    std::string give_up();

    Settings settings_;
    std::shared_ptr<Assets> assets_;
    MakeGame make_;
    RunFlags flags_;
    MakeTools make_tools_;
    Surroundings surroundings_;
    SteadyClock steady_clock_;
    Clock& clock_;
    Notice notice_;
    std::optional<std::filesystem::path> data_folder_;

    // The input comes from the replay while there is one.
    std::optional<Replay> replay_;
    Profile profile_;
    LiveInput live_;
    Connection connection_;
    RoomFollower follower_;
    std::unique_ptr<Run> run_; // never null, and made before the window, since a game may throw
    Speaker speaker_;
    std::optional<std::int64_t> last_tick_;

    Display display_;
    bool is_minimised_ = false;
    Rumbler rumbler_;
    LocalScenes local_;
    HurriedClock loop_clock_;
    Loop loop_;
    std::unique_ptr<Tools> tools_;
    std::unique_ptr<QuitSignals> signals_; // last, since its thread may reach the saves
};

/// Runs a game to its end, and gives the exit status. A fault before the first frame is thrown.
int play(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
         const RunFlags& flags, MakeTools make_tools);

} // namespace troupe::detail
