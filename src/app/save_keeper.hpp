#pragma once

#include "app/save_file.hpp"

#include <future>
#include <optional>

namespace troupe::detail {

/// Puts a running game's saves on disk, without ever making a tick wait for the disk.
class SaveKeeper {
public:
    explicit SaveKeeper(std::filesystem::path folder);

    const Saves& loaded() const { return loaded_; }
    /// After each tick. A game that saves all the time is written once in `spacing` ticks.
    void offer(const Saves& saves, int spacing);
    /// Writes what was last offered and waits for it. `saves` is the game's own: if a failed tick
    /// has changed them since, they may be half done, and are left out.
    void flush(const Saves& saves);

private:
    void collect();

    SaveFile file_;
    Saves loaded_;
    std::uint64_t offered_ = 0;
    std::optional<std::uint64_t> written_; // empty after a failure
    int wait_ = 0;
    bool warned_ = false;
    std::future<void> writing_; // last, so that it is waited for before the file goes
};

} // namespace troupe::detail
