#pragma once

#include "app/notice.hpp"
#include "app/profile_files.hpp"

#include <mutex>

namespace troupe::detail {

/// Stores what a running game changes in its saves, slots and preferences, and reads the slots that
/// it asks for, without ever blocking on the disk.
class SaveKeeper {
public:
    /// `notice` hears of all that goes wrong.
    SaveKeeper(std::unique_ptr<Storage> storage, Notice& notice);

    /// As they were loaded, or last offered.
    const SaveSlots& latest() const { return latest_; }
    /// As a run would list them that began now.
    std::vector<StoredSlot> listed() const;
    /// Later offers are from a new run, which begins with `latest().common()` and `listed()`.
    void begin_run();
    Preferences preferences() const { return Preferences(latest_preferences_); }
    /// What differs between them is written with the next offer or flush.
    void change_preferences(const Preferences& before, const Preferences& after);
    /// After each tick. A game that saves all the time is written once in `spacing` ticks.
    void offer(const SaveSlots& saves, int spacing);
    /// Offers the saves that came of old input, perhaps on new code. If they lack anything that is
    /// stored, the run is not the one that the player had, and nothing is written from then on.
    void take_over(const SaveSlots& replayed);
    /// The next offer is from a run that has long held that slot, and these are what is stored.
    void assume_stored(const std::string& name, const Saves& saves);
    /// Begins to read a slot. Ask again in each tick until it is there.
    std::optional<StoredSlot> fetch_slot(const std::string& name);
    /// An offer may from now on be from an earlier tick than the last.
    void expect_rewinds() { files_->slots().expect_rewinds(); }

    /// Writes what was last offered, and waits for it where that can be done.
    void flush();
    /// For a run that has ended while calls waited for a slot: carries them out, and flushes.
    void finish_calls();
    /// Throws if a flush has left changes unwritten.
    void check_written() const;
    /// The same as `flush`, from another thread.
    void rescue();

private:
    bool has_news() const;
    void gather_changes();
    void start_writing();
    void collect();
    void write_now();
    void tell_of_saving();
    bool take_over_slots(const SaveSlots& replayed);

    std::unique_ptr<Storage> storage_;
    Notice& notice_;
    std::shared_ptr<ProfileFiles> files_ =
        std::make_shared<ProfileFiles>(); // an edit may outlive this
    bool may_write_ = true;
    std::vector<StoredSlot> listed_;
    std::shared_ptr<SlotFiles::Loaded> fetched_;
    std::future<void> fetching_;

    mutable std::mutex mutex_;
    SaveSlots latest_;
    Saves latest_preferences_;
    SaveSlots compared_; // the state that `unwritten_` leads up to
    Saves compared_preferences_;
    ProfileChanges unwritten_; // or being written
    std::string fault_;        // of the last write
    int wait_ = 0;
    std::future<void> writing_;
};

} // namespace troupe::detail
