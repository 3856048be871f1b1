#pragma once

#include "app/recording.hpp"
#include "app/session.hpp"

namespace troupe::detail {

/// A session and the recording of how it got there. Every tick is played from the recording, even
/// the first time, so a replay cannot get other input than the game did.
class Timeline {
public:
    /// Enough to go back to.
    struct Moment {
        Session session;
        Playhead playhead{};
    };

    /// `summed` keeps `Session::hash` true after every tick, which costs about a tick again.
    Timeline(const Settings& settings, std::shared_ptr<Assets> assets, const MakeGame& make,
             std::uint64_t seed, const Saves& saves, bool summed = false);

    /// The number of ticks that have finished, and the most that ever have.
    std::int64_t now() const { return moment_.playhead.tick; }
    std::int64_t end() const { return played_; }
    const Session& session() const { return moment_.session; }
    const Recording& recording() const { return recording_; }
    const Moment& moment() const { return moment_; }

    /// Gives the next tick its input. Only at the end.
    void record(InputFrame frame);
    /// Plays the next tick, which must have been recorded.
    void step(bool summed = false);
    void go_back(const Moment& moment) { moment_ = moment; }
    /// Forgets all that comes after now.
    void cut();

    /// Has the assets read again. Only at the end.
    void reload();
    /// Ends the recording with a checksum, if it can.
    void close();

private:
    void add_checksum();
    void add_new_assets();

    Recording recording_;
    Moment moment_;
    bool summed_;
    std::int64_t played_ = 0;
    std::size_t assets_noted_ = 0;
};

} // namespace troupe::detail
