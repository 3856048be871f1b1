#include "app/profile.hpp"

namespace troupe::detail {

Profile::Profile(const std::optional<std::filesystem::path>& folder, int rate, Notice& notice)
    : keeper_(folder ? std::make_unique<SaveKeeper>(open_storage(*folder), notice) : nullptr),
      preferences_(keeper_ ? keeper_->preferences() : Preferences()), spacing_(rate / 2) {}

void Profile::set_preferences(const Preferences& preferences) {
    if (preferences == preferences_) return;
    if (keeper_) keeper_->change_preferences(preferences_, preferences);
    preferences_ = preferences;
}

void Profile::take_over(const Context& resumed) {
    if (!keeper_) {
        preferences_ = resumed.preferences();
    } else if (!keeper_->take_over(resumed.saves())) {
        keeper_.reset();
    }
}

void Profile::played(const Session& session, bool is_new) {
    if (is_new) set_preferences(session.context().preferences());
}

void Profile::confirmed(const TickResult& result) {
    if (keeper_) keeper_->offer(result.saves, spacing_);
}

} // namespace troupe::detail
