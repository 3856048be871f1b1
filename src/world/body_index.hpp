#pragma once

#include "world/lanes.hpp"

#include <troupe/world/detail/bodies.hpp>

#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace troupe::detail {

/// Finds bodies by their reach. A few searches are cheapest as plain scans, so it builds its tree
/// only once scanning has cost about as much as building would; a step that asks nothing pays
/// nothing. Bodies come in no fixed order, and no result may depend on theirs. Anything else with a
/// `reach` column and a `node_of` can be searched in their place.
class BodyIndex {
public:
    struct Node {
        Box bounds = nowhere;
        /// Whatever overlaps this overlaps every body below, wherever in its reach that now is.
        Box core = everywhere;
        Tags tags;
        Tags listens;
    };

    /// Every reach may have changed.
    void forget();
    /// One reach has grown a little.
    void grow(const Bodies& bodies, Slot slot);
    /// One body is new or gone, has other tags, or may be anywhere.
    void displace(Slot slot);

    /// Calls `visit(slot)` for each body whose reach overlaps the region, except below nodes that
    /// `enter(node)` turns down. The visitor may shrink the region, but must not search.
    template <class Items, class Enter, class Visit>
    void search(const Items& bodies, const Box& region, Enter enter, Visit visit) {
        if (is_worth_building(bodies.count()))
            build(bodies.reach, [&](Slot slot) { return node_of(bodies, slot); });
        const auto check = [&](Slot slot) {
            if (overlap(bodies.reach[slot], region)) visit(slot);
        };
        spend(built_ ? std::ssize(unsorted_) + 1 : bodies.count());
        if (!built_) {
            const Box* reach = bodies.reach.data();
            Lanes wanted = lanes_of(region);
            for (Slot slot = 0, count = bodies.count(); slot < count; ++slot) {
                if (!overlap(lanes_of(reach[slot]), wanted)) [[likely]]
                    continue;
                visit(slot);
                wanted = lanes_of(region);
            }
            return;
        }
        for (const Slot slot : unsorted_) check(slot);

        std::array<std::uint32_t, fan * max_depth> pending; // NOLINT(*-member-init): a stack
        std::size_t waiting = 0;
        pending[waiting++] = 0;
        while (waiting > 0) {
            const std::uint32_t node = pending[--waiting];
            if (!overlap(nodes_[node].bounds, region) || !enter(nodes_[node])) continue;
            spend(fan);
            const std::size_t first = std::size_t{node} * fan + 1;
            if (node < first_leaf_) {
                const std::size_t end = std::min(first + fan, nodes_.size());
                for (auto child = first; child < end; ++child) {
                    pending[waiting] = static_cast<std::uint32_t>(child);
                    waiting += overlap(nodes_[child].bounds, region) ? 1 : 0;
                }
                continue;
            }
            const std::size_t start = std::size_t{node - first_leaf_} * fan;
            for (auto at = start; at < std::min(start + fan, sorted_.size()); ++at) {
                if (sorted_[at].slot != gone) check(sorted_[at].slot);
            }
        }
    }

    /// See `World::limit_effort`. It is counted here because all that a pile costs passes through.
    void spend(std::int64_t effort) {
        effort_left -= effort;
        if (effort_left < 0) refuse_effort();
    }
    std::int64_t effort_left = std::numeric_limits<std::int64_t>::max();

private:
    [[noreturn]] static void refuse_effort();

    static constexpr std::size_t fan = 8;
    static constexpr std::size_t max_depth = 9;
    static constexpr Slot gone = ~Slot{0};

    struct Entry {
        std::uint32_t key = 0;
        Slot slot = 0;
    };

    bool is_worth_building(Slot count);
    void build(std::span<const Box> reach, const std::function<Node(Slot)>& node_of);
    void sort_along_curve(std::span<const Box> reach);

    bool built_ = false;
    std::size_t scanned_ = 0;
    // A complete tree in one array: the children of node n start at n * fan + 1.
    std::vector<Node> nodes_;
    std::uint32_t first_leaf_ = 0;
    std::vector<Entry> sorted_;
    std::vector<Entry> spare_;
    std::vector<std::uint32_t> place_of_; // in `sorted_`, by slot
    std::vector<Slot> unsorted_;          // displaced since the build
};

BodyIndex::Node node_of(const Bodies& bodies, Slot slot);

} // namespace troupe::detail
