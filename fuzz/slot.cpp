#include "fuzz.hpp"

#include "app/profile_files.hpp"
#include "app/slot_names.hpp"

// The same bytes as a file's name, a slot's label and a closed tab's changes.
void troupe::fuzz::try_input(std::string_view bytes) {
    detail::slot_of_file("slot-" + std::string(bytes));
    const StoredSlot slot = detail::read_label(detail::Envelope{"TROUPSLT", "slot"}.seal(bytes));
    const auto changes =
        detail::SlotChanges::decode(detail::Envelope{"TROUPSLC", "changes"}.seal(bytes));
    for (const auto& [name, change] : changes.all()) change.applied_to(slot);
}
