#include "app/profile_files.hpp"

#include "app/report.hpp"

namespace troupe::detail {
namespace {

SaveChanges stashed_in(const StoredFiles& files) {
    SaveChanges changes;
    for (const std::string& stash : files.stashes()) {
        try {
            changes.add(SaveChanges::decode(stash));
        } catch (const Error& error) {
            warn(std::string("what a closed tab left ") + error.what() + ", so it is not used");
        }
    }
    return changes;
}

} // namespace

ProfileFiles::Loaded ProfileFiles::load(const StoredFiles& files) {
    Loaded loaded{saves_.load(files), preferences_.load(files)};
    auto& [saves, preferences] = loaded;
    // Their old keys stay in the save's file, so no failure on the way can lose them.
    const Preferences old = Preferences::take_from(saves.saves);
    if (preferences.is_missing) preferences_.begin_with(preferences.saves = old.table());
    may_store_preferences_ = !preferences.is_out_of_reach;

    SaveChanges stashed = stashed_in(files);
    preferences.saves = stashed.take_preferences().applied_to(preferences.saves);
    saves.saves = stashed.applied_to(saves.saves);
    return loaded;
}

void ProfileFiles::store(StoredFiles& files, const SaveChanges& changes) {
    SaveChanges all = stashed_in(files);
    all.add(changes);
    const SaveChanges to_preferences = all.take_preferences();
    saves_.store(files, all);
    if (may_store_preferences_) preferences_.store(files, to_preferences);
}

} // namespace troupe::detail
