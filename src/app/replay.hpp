#pragma once

#include "app/recording.hpp"
#include "app/session.hpp"

#include <map>

namespace troupe::detail {

/// Gives a game the input of a stored recording, and checks that the same comes of it.
class Replay {
public:
    /// Actions are matched by name, so the game may have gained or lost some.
    Replay(Recording recording, const std::string& file, const Settings& settings, bool checked);

    const Recording& recording() const { return recording_; }
    InputFrame next_input();
    /// Whether the tick that `next_input` last gave must be summed.
    bool needs_sum() const;
    /// After that tick. Throws if the session has parted from the recording.
    void check(const Session& session);

private:
    const Event* checksum_due() const;
    void compare_assets(const Assets& assets);

    Recording recording_;
    std::string file_;
    bool checked_;
    std::vector<Actions> bits_; // the game's, for each of the recording's
    Playhead playhead_;
    std::int64_t last_match_ = 0;
    std::map<std::string, std::uint64_t> digests_;
    std::size_t assets_compared_ = 0;
    std::string changes_;
};

} // namespace troupe::detail
