#pragma once

#include "core/cache.hpp"
#include "stage/record.hpp"
#include "world/slot_set.hpp"

#include <map>
#include <span>

namespace troupe::detail {

/// Finds the actors of a character or of a layer. A group is gathered when it is first asked for,
/// and is told of newcomers from then on. Those that have left it are dropped as they are met.
class ActorGroups {
public:
    enum class By : std::uint8_t { character, layer };
    using Group = std::pair<By, int>;

    /// The actor is new, or has another character or layer.
    void note(Slot slot, const ActorRecord& record) {
        for (const By by : {By::character, By::layer}) {
            if (const auto found = groups_->find(group_of(record, by)); found != groups_->end())
                found->second.add(slot);
        }
    }

    /// Calls `visit(slot)` for its actors in order, until that gives false.
    template <class Visit>
    void for_each(Group group, std::span<const ActorRecord> records, Visit visit) const {
        const auto belongs = [&](Slot slot) {
            return records[slot].generation != 0 && group_of(records[slot], group.first) == group;
        };
        const auto [entry, is_new] = groups_->try_emplace(group);
        SlotSet& members = entry->second;
        for (Slot slot = 0; is_new && slot < records.size(); ++slot) {
            if (belongs(slot)) members.add(slot);
        }
        members.for_each([&](Slot slot) {
            if (belongs(slot)) return visit(slot);
            members.remove(slot);
            return true;
        });
    }

private:
    static Group group_of(const ActorRecord& record, By by) {
        return {by, by == By::character ? record.character : record.layer};
    }

    Cache<std::map<Group, SlotSet>> groups_;
};

} // namespace troupe::detail
