#pragma once

#include "core/cache.hpp"

#include <troupe/stage/actor.hpp>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace troupe::detail {

/// Finds what some actors own in a list that grows at its end. It catches up when it is asked.
class OwnerIndex {
public:
    /// Their places in the list, in order. `owner_of(item)` gives an id.
    template <class Item, class OwnerOf>
    std::vector<std::size_t> find(std::span<const ActorId> actors, const std::vector<Item>& list,
                                  OwnerOf owner_of) const {
        auto& [latest, earlier] = *chains_;
        while (earlier.size() < list.size()) {
            const ActorId owner = owner_of(list[earlier.size()]);
            if (owner && owner.slot >= latest.size()) latest.resize(owner.slot + 1, none);
            earlier.push_back(owner ? std::exchange(latest[owner.slot], earlier.size()) : none);
        }
        std::vector<std::size_t> found;
        for (const ActorId actor : actors) {
            if (actor.slot >= latest.size()) continue;
            // Those of the slot's former actors are all earlier.
            for (std::size_t at = latest[actor.slot]; at != none && owner_of(list[at]) == actor;
                 at = earlier[at])
                found.push_back(at);
        }
        std::ranges::sort(found);
        return found;
    }
    /// Items have been taken out of the list.
    void forget() { chains_.clear(); }

private:
    static constexpr std::size_t none = SIZE_MAX;

    struct Chains {
        std::vector<std::size_t> latest;  // by slot
        std::vector<std::size_t> earlier; // by place: the one before it with the same slot

        void clear() { *this = {}; }
    };

    Cache<Chains> chains_;
};

} // namespace troupe::detail
