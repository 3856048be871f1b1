#pragma once

#include "app/online/online_run.hpp"
#include "app/recorder.hpp"
#include "app/sync_test.hpp"

namespace troupe::detail {

/// One game from its constructor on, with what lasts no longer than it does: its recording, its
/// sync test and its part in a room.
class Run {
public:
    /// Makes the game. The settings must outlive it.
    Run(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
        RunStart start);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    const RunStart& start() const { return start_; }
    Runner& runner() { return runner_; }
    /// Null unless it is shared.
    OnlineRun* online() { return online_ ? &*online_ : nullptr; }
    bool is_sync_tested() const { return sync_test_.has_value(); }

    // These two come before its first tick.

    /// Sums, tests and records it as the flags ask. With no `--record`, the recording goes to the
    /// data folder, if there is one.
    void follow_flags(const RunFlags& flags, const std::optional<std::filesystem::path>& folder);
    /// The room gives its input, up to `last_tick`.
    void share(const OnlineRun::Needs& needs, std::optional<std::int64_t> last_tick);

    /// Plays the next tick, which must have input.
    void play() { sync_test_ ? sync_test_->play() : runner_.play(); }
    /// The assets have been read again.
    void note_reload();

    /// Drops all guesses, and gives the recording a checksum of the tick that this leaves.
    void settle();
    /// Marks the recording as whole.
    void finish_recording();
    /// How to play it again. Empty if it is not being recorded.
    std::string replay_hint() const;
    /// Lets go of its room and its recording, which leaves only the game to look at.
    void close();

private:
    void record(const RunFlags& flags, const std::optional<std::filesystem::path>& folder);

    const Settings& settings_;
    const Assets& assets_;
    RunStart start_;
    Runner runner_;
    std::optional<Recorder> recorder_;
    std::optional<SyncTest> sync_test_;
    std::optional<OnlineRun> online_;
};

} // namespace troupe::detail
