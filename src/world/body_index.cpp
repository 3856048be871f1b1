#include "world/body_index.hpp"

#include "world/hilbert.hpp"

#include <troupe/core/error.hpp>

#include <bit>
#include <utility>

namespace troupe::detail {
namespace {

// What each costs, in scans.
constexpr std::size_t scans_per_fit = 8;
constexpr std::size_t scans_per_sort = 32;
// Below this many bodies a scan beats a descent.
constexpr Slot smallest_tree = 64;

Spot center_of(const Box& box) {
    return {(box.low[0] >> 1) + (box.high[0] >> 1), (box.low[1] >> 1) + (box.high[1] >> 1)};
}

} // namespace

void BodyIndex::refuse_effort() {
    throw Error("the bodies are so many and so crowded that they take too much work");
}

void BodyIndex::clear() {
    fitted_ = false;
    searches_ = earlier_searches_ = old_news_ = 0;
    leaves_.clear();
    displaced_.clear();
}

void BodyIndex::forget() {
    fitted_ = false;
    stale_ = true;
    if (!leaves_.empty()) earlier_searches_ = std::exchange(searches_, 0);
}

void BodyIndex::grow(const Bodies& bodies, Slot slot) {
    if (!fitted_) return;
    if (slot >= seats_.size() || seats_[slot].node == none) return displace(slot);
    absorb_upward(seats_[slot].node, node_of(bodies, slot));
}

void BodyIndex::displace(Slot slot) {
    if (leaves_.empty()) return;
    if (slot >= seats_.size()) seats_.resize(slot + 1);
    if (seats_[slot].displaced) return;
    seats_[slot].displaced = true;
    displaced_.push_back(slot);
}

bool BodyIndex::is_worth_a_tree(Slot count, std::size_t used) const {
    const std::size_t cost = needs_sorting(count, used) ? scans_per_sort : scans_per_fit;
    return count >= smallest_tree && std::max(searches_, earlier_searches_) > (fitted_ ? 0 : cost);
}

bool BodyIndex::needs_sorting(Slot count, std::size_t used) const {
    const bool mostly_empty = leaf_keys_.size() * fan > 4 * (used + smallest_tree);
    return leaves_.empty() || wasted_ > count || displaced_.size() > count / 4 ||
           leaves_.size() > 2 * leaf_keys_.size() || mostly_empty;
}

std::uint32_t BodyIndex::key_of(const Box& reach) const {
    const Spot center = center_of(reach);
    const auto along = [&](int axis) {
        const Distance steps = (Distance{center[axis]} - corner_[axis]) >> coarseness_;
        return static_cast<std::uint32_t>(std::clamp<Distance>(steps, 0, 0xffff));
    };
    return hilbert_distance(along(0), along(1));
}

void BodyIndex::sort(std::span<const Box> reach) {
    Box extent = nowhere;
    for (const Box& box : reach) {
        if (has_area(box)) extent = unite(extent, {center_of(box), center_of(box)});
    }
    const auto widest = static_cast<std::uint32_t>(std::max(extent.size(0), extent.size(1)));
    corner_ = extent.low;
    coarseness_ = std::max(static_cast<int>(std::bit_width(widest)) - 16, 0);
    keyed_.resize(reach.size());
    std::uint32_t count = 0;
    for (Slot slot = 0; slot < reach.size(); ++slot) {
        if (has_area(reach[slot])) keyed_[count++] = {key_of(reach[slot]), slot};
    }
    keyed_.resize(count);
    sort_by_key(keyed_, spare_);

    const std::uint32_t leaves = std::max((count + fan - 1) / fan, 1U);
    first_leaf_ = 0;
    for (std::uint32_t level = 1; level < leaves; level *= fan) first_leaf_ += level;
    nodes_.resize(first_leaf_ + leaves + fan - 1); // every parent has all its children
    leaves_.assign(leaves, {});
    leaf_keys_.assign(leaves, 0);
    seats_.assign(reach.size(), {});
    for (std::uint32_t at = 0; at < count; ++at) {
        Leaf& leaf = leaves_[at / fan];
        leaf.slots[at % fan] = keyed_[at].item;
        leaf.taken |= 1U << at % fan;
        seats_[keyed_[at].item] = {first_leaf_ + at / fan, at};
    }
    for (std::size_t leaf = 1; leaf < leaves; ++leaf) leaf_keys_[leaf] = keyed_[leaf * fan].key;
    displaced_.clear();
    wasted_ = 0;
    fitted_ = stale_ = false;
}

// In the leaf where sorting would have put it.
void BodyIndex::seat(Slot slot, const Node& body) {
    Seat& own = seats_[slot];
    if (own.node != none) leaves_[own.place / fan].taken &= ~(1U << own.place % fan);
    own = {};
    if (!has_area(body.bounds)) return;
    const auto home = static_cast<std::uint32_t>(
        std::ranges::upper_bound(leaf_keys_, key_of(body.bounds)) - leaf_keys_.begin() - 1);
    const auto is_full = [&](std::uint32_t leaf) { return leaves_[leaf].taken == (1U << fan) - 1; };
    std::uint32_t leaf = is_full(home) ? leaves_[home].next : home;
    if (leaf == none || is_full(leaf)) {
        leaves_.push_back({.next = leaf});
        leaf = leaves_[home].next = static_cast<std::uint32_t>(leaves_.size() - 1);
    }
    const auto index = static_cast<std::uint32_t>(std::countr_one(leaves_[leaf].taken));
    leaves_[leaf].slots[index] = slot;
    leaves_[leaf].taken |= 1U << index;
    own = {first_leaf_ + home, leaf * fan + index};
    stale_ = true;
    if (fitted_) absorb_upward(own.node, body);
}

void BodyIndex::absorb_upward(std::uint32_t node, const Node& body) {
    for (;; node = (node - 1) / fan) {
        nodes_[node].absorb(body);
        if (node == 0) return;
    }
}

// As far as that changes what a query looks at.
void BodyIndex::replace_upward(std::uint32_t node, Node exact) {
    while (exact.bounds != nodes_[node].bounds || exact.tags != nodes_[node].tags) {
        nodes_[node] = std::exchange(exact, {});
        if (node == 0) return;
        node = (node - 1) / fan;
        for (std::uint32_t i = 1; i <= fan; ++i) exact.absorb(nodes_[node * fan + i]);
    }
}

void BodyIndex::fit_branches() {
    for (std::size_t node = first_leaf_ + leaf_keys_.size() - 1; node > 0; --node)
        nodes_[(node - 1) / fan].absorb(nodes_[node]);
    fitted_ = true;
}

void BodyIndex::put_nearest_last(std::span<std::uint32_t> nodes, Spot origin) const {
    if (nodes.size() < 2) return;
    Distance best = std::numeric_limits<Distance>::max();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Box& bounds = nodes_[nodes[i]].bounds;
        const auto gap = [&](int axis) {
            const Distance at = origin[axis];
            return std::max(std::max(bounds.low[axis] - at, at - bounds.high[axis]), Distance{0});
        };
        best = std::min(best, (gap(0) + gap(1)) * fan + static_cast<Distance>(i));
    }
    std::swap(nodes[best % fan], nodes.back());
}

} // namespace troupe::detail
