#include "app/save_keeper.hpp"

#include "app/report.hpp"
#include "context/slot_book.hpp"
#include "core/errors.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {
namespace {

constexpr const char* backup_is_used =
    "Your last save could not be read, so the one before it is used.";

bool is_under_way(const std::future<void>& work) {
    return work.valid() && work.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
}

} // namespace

SaveKeeper::SaveKeeper(std::unique_ptr<Storage> storage, Notice& notice)
    : storage_(std::move(storage)), notice_(notice) {
    const auto [loaded, preferences, slots] = files_->load(storage_->files());
    latest_preferences_ = compared_preferences_ = preferences.saves;
    latest_ = compared_ = SaveSlots(loaded.saves);
    listed_ = slots;
    if (loaded.is_out_of_reach) {
        may_write_ = false;
        notice_.cannot_save(fault_ = loaded.faults.front());
        return;
    }
    for (const std::string& fault : preferences.faults) warn(fault + ", so it is not used");
    if (!preferences.faults.empty()) notice_.tell("Your last settings could not be read.");
    for (const std::string& fault : loaded.faults) warn(fault + ", so it is not used");
    if (!loaded.faults.empty()) {
        notice_.tell(loaded.saves.all().empty()
                         ? "Your save could not be read, so the game starts afresh."
                         : backup_is_used);
    }
    start_writing(); // of nothing, so that the player learns at once if it cannot be done
}

std::vector<StoredSlot> SaveKeeper::listed() const {
    std::vector<StoredSlot> slots = listed_;
    for (const auto& [name, entry] : SlotsDriver::entries(latest_)) {
        if (!entry.is_held()) continue;
        std::erase_if(slots, [&held = name](const StoredSlot& slot) { return slot.name == held; });
        if (entry.state == SlotState::whole) slots.push_back({name, summary_of(entry.saves)});
    }
    return slots;
}

void SaveKeeper::begin_run() {
    const std::scoped_lock lock(mutex_);
    write_now();
    listed_ = listed();
    for (const auto& [name, entry] : SlotsDriver::entries(latest_)) {
        if (entry.is_held()) files_->slots().assume_found({name, entry.saves, entry.state});
    }
    latest_ = compared_ = SaveSlots(std::as_const(latest_).common());
    fetching_ = {}; // it may be of a slot as it was
}

bool SaveKeeper::has_news() const {
    return !SlotsDriver::are_same(latest_, compared_) ||
           latest_preferences_.digest() != compared_preferences_.digest();
}

void SaveKeeper::gather_changes() {
    unwritten_.keys.add(compared_.common(), latest_.common());
    unwritten_.slots.add(compared_, latest_);
    unwritten_.keys.add(compared_preferences_, latest_preferences_);
    compared_ = latest_;
    compared_preferences_ = latest_preferences_;
}

void SaveKeeper::start_writing() {
    gather_changes();
    writing_ = storage_->edit([profile = files_, changes = unwritten_](StoredFiles& files) {
        profile->store(files, changes);
    });
}

void SaveKeeper::collect() {
    if (!writing_.valid()) return;
    try {
        writing_.get();
        unwritten_ = {};
        fault_.clear();
    } catch (const std::exception&) {
        fault_ = message_of(std::current_exception());
    }
}

void SaveKeeper::change_preferences(const Preferences& before, const Preferences& after) {
    SaveChanges changes;
    changes.add(before.table(), after.table());
    const std::scoped_lock lock(mutex_);
    latest_preferences_ = changes.applied_to(latest_preferences_);
}

void SaveKeeper::offer(const SaveSlots& saves, int spacing) {
    const std::scoped_lock lock(mutex_);
    latest_ = saves;
    wait_ = std::max(wait_ - 1, 0);
    if (!may_write_ || is_under_way(writing_)) return;
    collect();
    tell_of_saving();
    if (wait_ > 0 || (!has_news() && fault_.empty())) return;
    wait_ = spacing;
    start_writing();
}

void SaveKeeper::tell_of_saving() {
    if (!may_write_) return; // the player has been told why
    if (!fault_.empty()) return notice_.cannot_save(fault_);
    SlotsDriver::is_stranded(latest_) ? notice_.cannot_save("its slot cannot be read")
                                      : notice_.can_save();
}

// The stored slots are no longer those that the recording read, so each is written whole.
bool SaveKeeper::take_over_slots(const SaveSlots& replayed) {
    // The game would take such a slot for free, and begin a new game over it.
    const auto is_lacking = [&](const StoredSlot& slot) { return !replayed.has(slot.name); };
    if (std::ranges::any_of(listed_, is_lacking)) return false;
    SlotChanges changes;
    for (const auto& [name, entry] : SlotsDriver::entries(replayed)) {
        if (!entry.is_held()) continue;
        const StoredSlot stored = files_->load_slot(storage_->files(), name).slot;
        const bool is_kept = stored.state == entry.state && includes(entry.saves, stored.saves);
        if (stored.state != SlotState::empty && !is_kept) return false;
        if (entry.state == SlotState::whole) changes.replace(name, entry.saves);
        if (entry.as_read) files_->slots().assume_found({name, *entry.as_read});
    }
    const std::scoped_lock lock(mutex_);
    collect(); // or the end of that write would drop these
    unwritten_.slots = std::move(changes);
    const Saves common = compared_.common();
    latest_ = compared_ = replayed;
    compared_.common() = common;
    if (may_write_) start_writing();
    return true;
}

void SaveKeeper::assume_stored(const std::string& name, const Saves& saves) {
    const std::scoped_lock lock(mutex_);
    for (SaveSlots* state : {&latest_, &compared_}) SlotsDriver::deliver(*state, {name, saves});
}

void SaveKeeper::take_over(const SaveSlots& replayed) {
    if (includes(replayed.common(), latest_.common()) && take_over_slots(replayed)) return;
    const std::scoped_lock lock(mutex_);
    may_write_ = false;
    fault_.clear();
    notice_.cannot_save("the replayed input led to other saves than the stored ones");
}

std::optional<StoredSlot> SaveKeeper::fetch_slot(const std::string& name) {
    if (is_under_way(fetching_)) return {};
    // After a rewind, the game may want another than the one that has come.
    if (!fetching_.valid() || fetched_->slot.name != name) {
        fetched_ = std::make_shared<SlotFiles::Loaded>();
        fetched_->slot = {name, {}, SlotState::damaged};
        fetching_ =
            storage_->read([profile = files_, into = fetched_, name](const StoredFiles& files) {
                *into = profile->load_slot(files, name);
            });
        return {};
    }
    try {
        fetching_.get();
    } catch (const std::exception&) {
        fetched_->faults.push_back(message_of(std::current_exception()));
    }
    const auto [slot, faults] = *std::exchange(fetched_, nullptr);
    for (const std::string& fault : faults) warn(fault + ", so it is not used");
    if (slot.state == SlotState::newer) {
        notice_.tell("That save is from a later version of the game.");
    } else if (!faults.empty()) {
        notice_.tell(slot.state == SlotState::whole ? backup_is_used
                                                    : "That save could not be read.");
    }
    return slot;
}

void SaveKeeper::write_now() {
    if (storage_->can_wait() || !is_under_way(writing_)) collect();
    gather_changes();
    if (!may_write_ || unwritten_.empty()) return;
    start_writing();
    storage_->can_wait() ? collect() : storage_->stash(unwritten_.encode());
}

void SaveKeeper::flush() {
    const std::scoped_lock lock(mutex_);
    write_now();
    tell_of_saving();
}

void SaveKeeper::finish_calls() {
    if (!storage_->can_wait() || !latest_.waiting()) return;
    SaveSlots slots = latest_;
    for (; slots.waiting(); SlotsDriver::catch_up(slots)) {
        const std::string* name = SlotsDriver::wanted(slots);
        if (name == nullptr) continue;
        const std::optional<StoredSlot> slot = fetch_slot(*name);
        slot ? SlotsDriver::deliver(slots, *slot) : fetching_.wait();
    }
    offer(slots, 0);
    flush();
}

void SaveKeeper::check_written() const {
    const std::scoped_lock lock(mutex_);
    if (!unwritten_.empty() && !fault_.empty()) throw Error(fault_);
}

void SaveKeeper::rescue() {
    const std::scoped_lock lock(mutex_);
    write_now();
    if (!fault_.empty()) warn(fault_);
}

} // namespace troupe::detail
