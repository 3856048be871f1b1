#include "app/save_keeper.hpp"

#include "app/report.hpp"
#include "core/errors.hpp"

namespace troupe::detail {

SaveKeeper::SaveKeeper(std::unique_ptr<Storage> storage, Notice& notice)
    : storage_(std::move(storage)), notice_(notice) {
    const auto [loaded, preferences] = files_->load(storage_->files());
    latest_preferences_ = compared_preferences_ = preferences.saves;
    latest_ = compared_ = loaded.saves;
    if (loaded.is_out_of_reach) {
        may_write_ = false;
        notice_.cannot_save(fault_ = loaded.faults.front());
        return;
    }
    for (const std::string& fault : preferences.faults) warn(fault + ", so it is not used");
    if (!preferences.faults.empty()) notice_.tell("Your last settings could not be read.");
    for (const std::string& fault : loaded.faults) warn(fault + ", so it is not used");
    if (!loaded.faults.empty()) {
        notice_.tell(latest_.all().empty()
                         ? "Your save could not be read, so the game starts afresh."
                         : "Your last save could not be read, so the one before it is used.");
    }
    start_writing(); // of nothing, so that the player learns at once if it cannot be done
}

bool SaveKeeper::is_writing() const {
    return writing_.valid() &&
           writing_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
}

bool SaveKeeper::has_news() const {
    return latest_.digest() != compared_.digest() ||
           latest_preferences_.digest() != compared_preferences_.digest();
}

void SaveKeeper::gather_changes() {
    unwritten_.add(compared_, latest_);
    unwritten_.add(compared_preferences_, latest_preferences_);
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

void SaveKeeper::offer(const Saves& saves, int spacing) {
    const std::scoped_lock lock(mutex_);
    latest_ = saves;
    wait_ = std::max(wait_ - 1, 0);
    if (!may_write_ || is_writing()) return;
    collect();
    fault_.empty() ? notice_.can_save() : notice_.cannot_save(fault_);
    if (wait_ > 0 || (!has_news() && fault_.empty())) return;
    wait_ = spacing;
    start_writing();
}

bool SaveKeeper::take_over(const Saves& replayed) {
    if (!includes(replayed, latest_)) {
        notice_.cannot_save("the replayed input led to other saves than the stored ones");
        return false;
    }
    offer(replayed, 0);
    return true;
}

void SaveKeeper::write_now() {
    if (storage_->can_wait() || !is_writing()) collect();
    gather_changes();
    if (!may_write_ || unwritten_.empty()) return;
    start_writing();
    storage_->can_wait() ? collect() : storage_->stash(unwritten_.encode());
}

void SaveKeeper::flush() {
    const std::scoped_lock lock(mutex_);
    write_now();
    fault_.empty() ? notice_.can_save() : notice_.cannot_save(fault_);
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
