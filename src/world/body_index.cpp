#include "world/body_index.hpp"

#include <troupe/core/error.hpp>

#include <bit>
#include <numeric>

namespace troupe::detail {
namespace {

constexpr std::uint32_t unplaced = ~std::uint32_t{0};
constexpr std::uint32_t unsorted = unplaced - 1;
// Building costs about this many scans.
constexpr std::size_t scans_per_build = 24;
// Below this many bodies a scan beats a descent.
constexpr Slot smallest_tree = 32;

// 16 bits, moved to the even places of 32.
std::uint32_t spread(std::uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

void absorb(BodyIndex::Node& node, const BodyIndex::Node& part) {
    node.bounds = unite(node.bounds, part.bounds);
    node.core = intersect(node.core, part.core);
    node.tags |= part.tags;
    node.listens |= part.listens;
}

} // namespace

BodyIndex::Node node_of(const Bodies& bodies, Slot slot) {
    const Box& reach = bodies.reach[slot];
    const Box& box = bodies.place[slot].box;
    Box core;
    for (const int axis : {0, 1}) {
        core.low[axis] = saturated(reach.high[axis] - box.size(axis));
        core.high[axis] = saturated(reach.low[axis] + box.size(axis));
    }
    return {reach, core, bodies.filter(slot).tags, bodies.filter(slot).listens};
}

void BodyIndex::refuse_effort() {
    throw Error("the bodies are so many and so crowded that they take too much work");
}

void BodyIndex::forget() {
    built_ = false;
    scanned_ = 0;
}

void BodyIndex::grow(const Bodies& bodies, Slot slot) {
    if (!built_ || slot >= place_of_.size() || place_of_[slot] >= unsorted) return;
    const Node part = node_of(bodies, slot);
    for (std::size_t node = first_leaf_ + place_of_[slot] / fan;; node = (node - 1) / fan) {
        absorb(nodes_[node], part);
        if (node == 0) return;
    }
}

void BodyIndex::displace(Slot slot) {
    if (!built_) return;
    if (slot >= place_of_.size()) place_of_.resize(slot + 1, unplaced);
    if (place_of_[slot] == unsorted) return;
    if (place_of_[slot] != unplaced) sorted_[place_of_[slot]].slot = gone;
    place_of_[slot] = unsorted;
    unsorted_.push_back(slot);
}

bool BodyIndex::is_worth_building(Slot count) {
    if (count < smallest_tree) return false;
    scanned_ += built_ ? unsorted_.size() : count;
    return scanned_ > scans_per_build * count;
}

// Along a Z curve through the centres, so that each run of entries is a compact clump.
void BodyIndex::sort_along_curve(std::span<const Box> reach) {
    const auto center = [&](Slot slot, int axis) {
        return static_cast<Unit>(reach[slot].low[axis] + reach[slot].size(axis) / 2);
    };
    sorted_.clear();
    Box extent = nowhere;
    for (Slot slot = 0; slot < reach.size(); ++slot) {
        if (!has_area(reach[slot])) continue;
        sorted_.push_back({0, slot});
        const Spot middle{center(slot, 0), center(slot, 1)};
        extent = unite(extent, {middle, middle});
    }
    const auto widest = static_cast<std::uint32_t>(std::max(extent.size(0), extent.size(1)));
    const int coarseness = std::max(static_cast<int>(std::bit_width(widest)) - 16, 0);
    for (Entry& entry : sorted_) {
        for (const int axis : {0, 1}) {
            const Distance along = Distance{center(entry.slot, axis)} - extent.low[axis];
            entry.key |= spread(static_cast<std::uint32_t>(along >> coarseness)) << axis;
        }
    }

    spare_.resize(sorted_.size());
    for (int shift = 0; shift < 32; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const Entry& entry : sorted_) ++starts[entry.key >> shift & 255];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
        for (const Entry& entry : sorted_) spare_[starts[entry.key >> shift & 255]++] = entry;
        sorted_.swap(spare_);
    }
}

void BodyIndex::build(std::span<const Box> reach, const std::function<Node(Slot)>& node_of) {
    sort_along_curve(reach);
    const std::size_t leaves = std::max<std::size_t>((sorted_.size() + fan - 1) / fan, 1);
    first_leaf_ = 0;
    for (std::uint32_t level = 1; level < leaves; level *= fan) first_leaf_ += level;
    nodes_.assign(first_leaf_ + leaves, {});
    place_of_.assign(reach.size(), unplaced);
    for (std::uint32_t at = 0; at < sorted_.size(); ++at) {
        place_of_[sorted_[at].slot] = at;
        absorb(nodes_[first_leaf_ + at / fan], node_of(sorted_[at].slot));
    }
    for (std::size_t node = nodes_.size() - 1; node > 0; --node) {
        absorb(nodes_[(node - 1) / fan], nodes_[node]);
    }
    unsorted_.clear();
    scanned_ = 0;
    built_ = true;
}

} // namespace troupe::detail
