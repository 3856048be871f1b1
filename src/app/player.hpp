#pragma once

#include "app/flags.hpp"
#include "app/notice.hpp"
#include "app/recording_file.hpp"
#include "app/replay.hpp"
#include "app/save_keeper.hpp"
#include "app/timeline.hpp"
#include "platform/signals.hpp"

#include <troupe/audio/mixer.hpp>
#include <troupe/input/script.hpp>
#include <troupe/loop/loop.hpp>
#include <troupe/platform/platform.hpp>

namespace troupe::detail {

class Player;

/// What a run has beside the game. A shipped game has none of it.
class Tools {
public:
    virtual ~Tools() = default;

    /// Before each frame's ticks.
    virtual void poll(const WindowState& window) = 0;
    /// After each tick that is played for the first time.
    virtual void ticked(std::chrono::nanoseconds time) = 0;
    /// In place of the player's own drawing.
    virtual const Image& draw(double slice) = 0;
    /// Whether someone is looking, so that a replay should wait at its end.
    virtual bool in_use() const = 0;
    virtual void finish() = 0;
};

using MakeTools = std::unique_ptr<Tools> (*)(Player&);

/// Joins a game to time, devices and files, as the flags say.
class Player {
public:
    Player(Settings settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
           RunFlags flags, MakeTools make_tools);

    /// False once the run is over, and has written all that the flags ask for.
    bool frame();

    const Settings& settings() const { return settings_; }
    const RunFlags& flags() const { return flags_; }
    Platform& platform() { return *platform_; }
    const InputCollector& devices() const { return devices_; }
    Timeline& timeline() { return timeline_; }
    /// Valid until the next call.
    const Image& draw(double slice, DrawListener* listener = nullptr);

    bool paused() const { return loop_.paused(); }
    /// The timeline may be moved only while paused.
    void pause();
    void play_on();
    /// Pauses, and has the next frame play one tick.
    void step();
    void reload();

private:
    std::optional<std::filesystem::path> find_data_folder();
    std::uint64_t choose_seed() const;
    Interval shortest_frame() const;

    void pump();
    void tick();
    void play_new_tick(InputFrame input);
    void sound_out();
    void resume();
    void start_recording();
    void branch();
    template <class Write>
    void write_recording(Write write);
    void flush_saves();
    void finish();
    [[noreturn]] void fail();

    Settings settings_;
    RunFlags flags_;
    InputScript script_;
    std::optional<Replay> replay_;
    Notice notice_;
    std::optional<std::filesystem::path> data_folder_;
    std::unique_ptr<SaveKeeper> saves_;
    Timeline timeline_;
    std::optional<std::int64_t> last_tick_;

    InputCollector devices_;
    Image frame_;
    Mixer mixer_{speaker_rate}; // the platform uses it until its own end
    std::unique_ptr<Platform> platform_;
    bool has_speaker_ = false;
    std::optional<RecordingFile> recording_;
    bool minimised_ = false;
    SteadyClock steady_clock_;
    ManualClock manual_clock_; // resting on it takes no time
    Loop loop_;
    std::unique_ptr<Tools> tools_;
    std::unique_ptr<QuitSignals> signals_; // last, since its thread may reach the saves
};

/// Runs a game to its end, and gives the exit status. A fault before the first frame is thrown.
int play(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
         const RunFlags& flags, MakeTools make_tools);

} // namespace troupe::detail
