#pragma once

#include "app/save_changes.hpp"

#include <troupe/context/save_slots.hpp>

namespace troupe::detail {

struct SlotChange {
    // Their numbers are in stashes.
    enum class Kind : std::uint8_t {
        /// The keys are changed in what is stored.
        edit,
        /// They are all that it holds.
        replace,
        erase,
        /// After a rewind: it is put back as the run found it.
        restore,
    };

    Kind kind = Kind::edit;
    SaveChanges keys{};
    /// Among replacements. One may overwrite what an earlier one has copied.
    std::uint64_t order = 0;

    StoredSlot applied_to(StoredSlot slot) const;
};

/// What a run has done to its slots, by their names.
class SlotChanges {
public:
    const std::map<std::string, SlotChange>& all() const { return changes_; }
    /// Adds all that differs. `after` may be from an earlier tick.
    void add(const SaveSlots& before, const SaveSlots& after);
    void add(const SlotChanges& later);
    void replace(const std::string& name, const Saves& saves, std::uint64_t order = 0);

    std::string encode() const;
    static SlotChanges decode(std::string_view bytes);

private:
    void add(const std::string& name, const SlotChange& later);

    std::map<std::string, SlotChange> changes_;
};

} // namespace troupe::detail
