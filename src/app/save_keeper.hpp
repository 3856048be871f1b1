#pragma once

#include "app/notice.hpp"
#include "app/profile_files.hpp"

#include <mutex>

namespace troupe::detail {

/// Stores what a running game changes in its saves and preferences, without ever making a tick wait
/// for the disk.
class SaveKeeper {
public:
    /// `notice` hears of all that goes wrong.
    SaveKeeper(std::unique_ptr<Storage> storage, Notice& notice);

    /// As they were loaded, or last offered.
    const Saves& latest() const { return latest_; }
    Preferences preferences() const { return Preferences(latest_preferences_); }
    /// What differs between them is written with the next offer or flush.
    void change_preferences(const Preferences& before, const Preferences& after);
    /// After each tick. A game that saves all the time is written once in `spacing` ticks.
    void offer(const Saves& saves, int spacing);
    /// Offers the saves that came of old input, perhaps on new code. False if they lack anything
    /// that is stored: the run is then not the one that the player had, and must not be saved.
    bool take_over(const Saves& replayed);

    /// Writes what was last offered, and waits for it where that can be done.
    void flush();
    /// Throws if a flush has left changes unwritten.
    void check_written() const;
    /// The same as `flush`, from another thread.
    void rescue();

private:
    bool is_writing() const;
    bool has_news() const;
    void gather_changes();
    void start_writing();
    void collect();
    void write_now();

    std::unique_ptr<Storage> storage_;
    Notice& notice_;
    std::shared_ptr<ProfileFiles> files_ =
        std::make_shared<ProfileFiles>(); // an edit may outlive this
    bool may_write_ = true;

    mutable std::mutex mutex_;
    Saves latest_;
    Saves latest_preferences_;
    Saves compared_; // the state that `unwritten_` leads up to
    Saves compared_preferences_;
    SaveChanges unwritten_; // or being written
    std::string fault_;     // of the last write
    int wait_ = 0;
    std::future<void> writing_;
};

} // namespace troupe::detail
