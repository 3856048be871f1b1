#pragma once

#include "app/save_file.hpp"

#include <future>
#include <optional>

namespace troupe::detail {

/// Puts a running game's saves on disk, without ever making a tick wait for the disk.
class SaveKeeper {
public:
    explicit SaveKeeper(std::filesystem::path folder);

    /// As they were loaded, or last offered.
    const Saves& latest() const { return latest_; }
    /// After each tick. A game that saves all the time is written once in `spacing` ticks.
    void offer(const Saves& saves, int spacing);
    /// Writes what was last offered, and waits for it.
    void flush();

private:
    void collect();

    SaveFile file_;
    Saves latest_;
    std::optional<std::uint64_t> written_; // its digest; empty after a failure
    int wait_ = 0;
    bool warned_ = false;
    std::future<void> writing_; // last, so that it is waited for before the file goes
};

} // namespace troupe::detail
