#pragma once

#include "app/slot_files.hpp"

#include <troupe/context/preferences.hpp>

namespace troupe::detail {

struct ProfileChanges {
    /// To the common saves and the preferences, whose keys never overlap.
    SaveChanges keys{};
    SlotChanges slots{};

    bool empty() const { return keys.empty() && slots.all().empty(); }
    std::string encode() const;
    static ProfileChanges decode(std::string_view bytes);
};

/// A player's saves, slots and preferences. One lock and one stash serve all their files.
class ProfileFiles {
public:
    struct Loaded {
        SaveFile::Loaded saves;
        SaveFile::Loaded preferences;
        std::vector<StoredSlot> slots{};
    };

    /// With what closed tabs have left. Refuses saves or preferences from a later release.
    Loaded load(const StoredFiles& files);
    SlotFiles::Loaded load_slot(const StoredFiles& files, const std::string& name);
    void store(StoredFiles& files, const ProfileChanges& changes);
    SlotFiles& slots() { return slots_; }

private:
    SaveFile saves_{"save", save_envelope};
    SaveFile preferences_{"preferences", {"TROUPPRF", "file of preferences", 1}};
    SlotFiles slots_;
    bool may_store_preferences_ = true;
};

} // namespace troupe::detail
