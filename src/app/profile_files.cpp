#include "app/profile_files.hpp"

#include "app/report.hpp"
#include "app/slot_names.hpp"

#include <utility>

namespace troupe::detail {
namespace {

ProfileChanges stashed_in(const StoredFiles& files) {
    ProfileChanges changes;
    for (const std::string& stash : files.stashes()) {
        try {
            const ProfileChanges later = ProfileChanges::decode(stash);
            changes.keys.add(later.keys);
            changes.slots.add(later.slots);
        } catch (const Error& error) {
            warn(std::string("what a closed tab left ") + error.what() + ", so it is not used");
        }
    }
    return changes;
}

} // namespace

std::string ProfileChanges::encode() const {
    ByteWriter out;
    out.text(keys.encode());
    out.text(slots.encode());
    return std::move(out.bytes);
}

ProfileChanges ProfileChanges::decode(std::string_view bytes) {
    ByteReader in(bytes);
    return {SaveChanges::decode(in.text()), SlotChanges::decode(in.text())};
}

ProfileFiles::Loaded ProfileFiles::load(const StoredFiles& files) {
    Loaded loaded{saves_.load(files), preferences_.load(files)};
    auto& [saves, preferences, slots] = loaded;
    // Their old keys stay in the save's file, so no failure on the way can lose them.
    const Preferences old = Preferences::take_from(saves.saves);
    if (preferences.is_missing) preferences_.begin_with(preferences.saves = old.table());
    may_store_preferences_ = !preferences.is_out_of_reach;

    ProfileChanges stashed = stashed_in(files);
    preferences.saves = stashed.keys.take_preferences().applied_to(preferences.saves);
    saves.saves = stashed.keys.applied_to(saves.saves);
    slots = SlotFiles::list(files, stashed.slots);
    return loaded;
}

SlotFiles::Loaded ProfileFiles::load_slot(const StoredFiles& files, const std::string& name) {
    return slots_.load(files, stashed_in(files).slots, name);
}

void ProfileFiles::store(StoredFiles& files, const ProfileChanges& changes) {
    auto [keys, stashed] = stashed_in(files);
    bool are_at_hand = true;
    for (const SlotChanges* slots : {&std::as_const(stashed), &changes.slots}) {
        for (const auto& [name, change] : slots->all())
            are_at_hand = files.fetch(file_of_slot(name)) && are_at_hand;
    }
    if (!are_at_hand) return;

    keys.add(changes.keys);
    const SaveChanges to_preferences = keys.take_preferences();
    for (const bool erasures : {false, true}) slots_.store(files, stashed, erasures);
    // In this order, progress that moves between files is in both for a moment, never in neither.
    slots_.store(files, changes.slots, false);
    saves_.store(files, keys);
    slots_.store(files, changes.slots, true);
    if (may_store_preferences_) preferences_.store(files, to_preferences);
}

} // namespace troupe::detail
