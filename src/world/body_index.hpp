#pragma once

#include "world/box.hpp"
#include "world/radix_sort.hpp"

#include <troupe/world/detail/bodies.hpp>

#include <concepts>
#include <limits>
#include <span>
#include <vector>

namespace troupe::detail {

/// Finds bodies by their reach. A few searches are cheapest as plain scans, so a step that asks
/// little pays little. For more there is a tree. Its order outlasts a step: the bounds are fitted
/// again, and the bodies are sorted again only once stale order has wasted as much as that costs.
///
/// Bodies come in no fixed order, and no result may depend on theirs. Anything else with a `reach`
/// column and a `node_of` can be searched in their place.
class BodyIndex {
public:
    struct Node {
        Box bounds = nowhere;
        /// Whatever overlaps this overlaps every body below, wherever in its reach that now is.
        Box core = everywhere;
        Tags tags{};
        Tags listens{};
        Tags eager{}; // see `eager_for`
        Tags one_way{};
        bool unlogged = false;  // any is not yet in the meeting log
        bool uncrowded = false; // any keeps a list of its neighbours

        [[gnu::always_inline]] void absorb(const Node& part) {
            bounds = unite(bounds, part.bounds);
            core = intersect(core, part.core);
            tags |= part.tags;
            listens |= part.listens;
            eager |= part.eager;
            one_way |= part.one_way;
            unlogged |= part.unlogged;
            uncrowded |= part.uncrowded;
        }
    };

    /// These are other bodies altogether.
    void clear();
    /// Every body may have moved, or have other tags.
    void forget();
    /// Bodies have heard much since it was fitted. If it is busy, fitting it again will pay.
    void refresh() { fitted_ = fitted_ && searches_ < seats_.size() / 8; }
    /// A search has found a body that has heard all it could since it was fitted.
    void note_old_news() {
        if (++old_news_ < seats_.size()) return;
        old_news_ = 0;
        fitted_ = false;
    }
    /// One reach has grown a little.
    void grow(const Bodies& bodies, Slot slot);
    /// One body is new, has other tags, or may be anywhere.
    void displace(Slot slot);
    /// One body has gone.
    void vacate(Slot slot) {
        if (fitted_) displace(slot);
    }

    /// Calls `visit(slot)` for each body whose reach overlaps the region, except below nodes that
    /// `enter(node)` turns down. The visitor may shrink the region, and may then still be given a
    /// few from outside it. It must not search. Those near `origin` tend to come first.
    template <class Items, class Enter, class Visit>
    void search(const Items& items, const Box& region, Enter enter, Visit visit,
                const Spot* origin = nullptr) {
        ++searches_;
        if (!is_ready(items.count())) {
            if (!is_worth_a_tree(items.count(), in_use(items))) return scan(items, region, visit);
            update(items);
        }
        std::array<std::uint32_t, fan * max_depth> pending; // NOLINT(*-member-init): a stack
        std::size_t waiting = 0;
        pending[waiting++] = 0;
        while (waiting > 0) {
            const std::uint32_t node = pending[--waiting];
            if (!overlap(nodes_[node].bounds, region) || !enter(nodes_[node])) continue;
            spend(fan);
            if (node >= first_leaf_) {
                search_leaf(items.reach, node - first_leaf_, region, visit);
                continue;
            }
            const std::uint32_t first = node * fan + 1;
            const std::size_t before = waiting;
            unsigned hits = overlapping(region, [&](int i) { return nodes_[first + i].bounds; });
            for (; hits != 0; hits &= hits - 1) pending[waiting++] = first + std::countr_zero(hits);
            if (origin != nullptr)
                put_nearest_last({pending.data() + before, waiting - before}, *origin);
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

    static constexpr std::uint32_t fan = 8;
    static constexpr std::size_t max_depth = 10;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// Up to `fan` bodies that lie together. One that is full goes on in another.
    struct Leaf {
        std::array<Slot, fan> slots{};
        std::uint32_t taken = 0; // a bit for each of the slots
        std::uint32_t next = none;
    };
    struct Seat {
        std::uint32_t node = none;
        std::uint32_t place = 0; // among the slots of all the leaves
        bool displaced = false;
    };

    // Only bodies leave many slots vacant.
    template <class Items>
    static Slot skip_vacant(const Items& items, Slot slot) {
        if constexpr (std::derived_from<Items, Bodies>) return last_vacant(items, slot);
        return slot;
    }
    template <class Items>
    static std::size_t in_use(const Items& items) {
        if constexpr (std::derived_from<Items, Bodies>) return items.living;
        return items.count();
    }

    template <class BoxAt>
    [[gnu::always_inline]] static unsigned overlapping(const Box& region, BoxAt box_at) {
        return overlap_bits(lanes_of(region), box_at) |
               overlap_bits(lanes_of(region), [&](int i) { return box_at(i + 4); }) << 4;
    }

    template <class Items, class Visit>
    void scan(const Items& items, const Box& region, Visit& visit) {
        const std::span<const Box> reach = items.reach;
        spend(std::ssize(reach));
        Slot first = 0;
        while (first + fan <= reach.size()) {
            const Box* boxes = &reach[first];
            unsigned hits = overlapping(region, [&](int i) { return boxes[i]; });
            for (; hits != 0; hits &= hits - 1) visit(first + std::countr_zero(hits));
            first += fan;
            if (boxes[fan - 1].low == nowhere.low) first = skip_vacant(items, first - 1) + 1;
        }
        for (; first < reach.size(); ++first) {
            if (overlap(reach[first], region)) visit(first);
        }
    }

    template <class Visit>
    void search_leaf(std::span<const Box> reach, std::uint32_t at, const Box& region,
                     Visit& visit) {
        for (;;) {
            const Leaf& leaf = leaves_[at];
            unsigned hits =
                overlapping(region, [&](int i) { return reach[leaf.slots[i]]; }) & leaf.taken;
            wasted_ += hits == 0 && stale_ ? 1 : 0;
            for (; hits != 0; hits &= hits - 1) visit(leaf.slots[std::countr_zero(hits)]);
            if (leaf.next == none) return;
            at = leaf.next;
            spend(fan);
        }
    }

    template <class Items>
    [[gnu::noinline]] void update(const Items& items) {
        if (needs_sorting(items.count(), in_use(items))) sort(items.reach);
        seats_.resize(items.count());
        for (const Slot slot : displaced_) {
            const std::uint32_t left = seats_[slot].node;
            seat(slot, node_of(items, slot));
            if (fitted_ && left != none) tighten(items, left);
        }
        displaced_.clear();
        if (fitted_) return;
        std::ranges::fill(nodes_, Node{});
        for (Slot slot = 0, count = items.count(); slot < count; ++slot) {
            if (!has_area(items.reach[slot])) {
                slot = skip_vacant(items, slot);
                continue;
            }
            if (seats_[slot].node == none) seat(slot, node_of(items, slot));
            nodes_[seats_[slot].node].absorb(node_of(items, slot));
        }
        fit_branches();
    }

    // Or else taking the nearest body away, again and again, would search all that is emptied.
    template <class Items>
    void tighten(const Items& items, std::uint32_t node) {
        const Leaf& leaf = leaves_[node - first_leaf_];
        if (leaf.next != none) return; // there may be any number of them
        Node exact;
        for (unsigned taken = leaf.taken; taken != 0; taken &= taken - 1) {
            const Slot slot = leaf.slots[std::countr_zero(taken)];
            if (has_area(items.reach[slot])) exact.absorb(node_of(items, slot));
        }
        replace_upward(node, exact);
    }

    bool is_ready(Slot count) const { return fitted_ && displaced_.empty() && wasted_ <= count; }
    bool is_worth_a_tree(Slot count, std::size_t used) const;
    bool needs_sorting(Slot count, std::size_t used) const;
    void sort(std::span<const Box> reach);
    std::uint32_t key_of(const Box& reach) const;
    void seat(Slot slot, const Node& body);
    void absorb_upward(std::uint32_t node, const Node& body);
    void replace_upward(std::uint32_t node, Node exact);
    void fit_branches();
    void put_nearest_last(std::span<std::uint32_t> nodes, Spot origin) const;

    bool fitted_ = false;      // the nodes hold all but the displaced
    bool stale_ = false;       // sorting again could give another order
    std::size_t searches_ = 0; // since the bodies last moved, or since `clear` if there is no order
    std::size_t earlier_searches_ = 0; // before that, which foretell how many are to come
    std::size_t wasted_ = 0;           // leaves searched in vain while stale
    std::size_t old_news_ = 0;
    Spot corner_{}; // of the square that the keys cover
    int coarseness_ = 0;

    // A complete tree in one array: the children of node n start at n * fan + 1.
    std::vector<Node> nodes_;
    std::uint32_t first_leaf_ = 0;
    std::vector<Leaf> leaves_;             // one for each node from there, then those that go on
    std::vector<std::uint32_t> leaf_keys_; // the first of each
    std::vector<Seat> seats_;              // by slot
    std::vector<Slot> displaced_;
    std::vector<SortEntry> keyed_;
    std::vector<SortEntry> spare_;
};

/// The tags of the bodies that it could still make any difference for this one to meet in this
/// step.
inline Tags eager_for(const Bodies& bodies, Slot slot) {
    const Status& status = bodies.status[slot];
    const Filter& filter = bodies.filter(slot);
    return filter.solid | (filter.listens & ~(status.is(wants_contacts) ? Tags{} : status.touched));
}

inline Tags one_way_tags(const Bodies& bodies, Slot slot) {
    return bodies.status[slot].is(one_way) ? bodies.filter(slot).tags : Tags{};
}

[[gnu::always_inline]] inline BodyIndex::Node node_of(const Bodies& bodies, Slot slot) {
    const Status& status = bodies.status[slot];
    // No move meets a child, so until it is placed it must draw no search its way.
    if (status.is(attached) && status.marked(waiting)) return {.bounds = bodies.reach[slot]};
    const Lanes reach = lanes_of(bodies.reach[slot]);
    const Lanes box = lanes_of(bodies.place[slot].box);
    const Filter& filter = bodies.filter(slot);
    return {box_of(reach),
            box_of(wrapping_sum(box, swapped(wrapping_difference(reach, box)))),
            filter.tags,
            filter.listens,
            eager_for(bodies, slot),
            one_way_tags(bodies, slot),
            !status.step.logged,
            !status.marked(crowded)};
}

} // namespace troupe::detail
