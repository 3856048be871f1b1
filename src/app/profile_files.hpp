#pragma once

#include "app/save_file.hpp"

#include <troupe/context/preferences.hpp>

namespace troupe::detail {

/// A player's saves and preferences. They are two files, whose keys never overlap, so one list of
/// changes, one lock and one stash serve both.
class ProfileFiles {
public:
    struct Loaded {
        SaveFile::Loaded saves;
        SaveFile::Loaded preferences;
    };

    /// With what closed tabs have left. Refuses a file from a later release.
    Loaded load(const StoredFiles& files);
    void store(StoredFiles& files, const SaveChanges& changes);

private:
    SaveFile saves_{"save", {"TROUPSAV", "save", 2}};
    SaveFile preferences_{"preferences", {"TROUPPRF", "file of preferences", 1}};
    bool may_store_preferences_ = true;
};

} // namespace troupe::detail
