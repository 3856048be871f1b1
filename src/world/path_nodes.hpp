#pragma once

#include "world/axial.hpp"

#include <memory>
#include <unordered_map>

namespace troupe::detail {

/// What a search has found out about the walker's place at one cell.
struct PathNode {
    enum Flag : std::uint8_t {
        known = 1 << 0,   // `blocked` and `closed` have been worked out
        blocked = 1 << 1, // the footprint does not fit
        taken = 1 << 2,   // by a body
        flooded = 1 << 3, // the target can be reached from here
        row_known = 1 << 4,
        row_blocked = 1 << 5,
    };
    static constexpr std::uint32_t unreached = ~std::uint32_t{0};

    static std::uint32_t arrival_of(int cost, unsigned step) {
        return static_cast<std::uint32_t>(cost) << 3 | step;
    }

    /// The cost of the way here, and its last step. Less is better.
    std::uint32_t arrival = unreached;
    std::uint8_t flags = 0;
    /// The steps that a fence or a thin wall stops on this side of the edge.
    std::uint8_t closed = 0;
    /// The same for the footprint's top row alone, and those of them that stay within its width.
    std::uint8_t row_closed = 0;
    std::uint8_t row_inner = 0;

    bool is(unsigned any_flag) const { return (flags & any_flag) != 0; }
    void set(unsigned flag) { flags = static_cast<std::uint8_t>(flags | flag); }
    bool reached() const { return arrival != unreached; }
    /// Above any real one until it is reached.
    int cost() const { return static_cast<int>(arrival >> 3); }
    /// The step toward where the search began.
    Point step_back() const {
        return reached() && cost() > 0 ? -axial_steps[arrival & 7] : Point{};
    }
};

/// Nodes in chunks that are made on first use, so that a search costs nothing for the rest of the
/// map. A node goes by its place: its axial coordinates, shifted to centre the first chunk.
class PathNodes {
public:
    static constexpr int side_bits = 5;
    static constexpr int side = 1 << side_bits;

    PathNodes(const Lattice& lattice, Point middle)
        : lattice_(lattice), origin_(to_axial(lattice, middle) - Point{side / 2, side / 2}) {}

    const Lattice& lattice() const { return lattice_; }
    Point place_of(Point cell) const { return to_axial(lattice_, cell) - origin_; }
    Point cell_of(Point place) const { return from_axial(lattice_, place + origin_); }

    static Area chunk_around(Point place) { return {place.x & -side, place.y & -side, side, side}; }
    static bool share_a_chunk(Point a, Point b) {
        return ((a.x ^ b.x) | (a.y ^ b.y)) >> side_bits == 0;
    }
    /// From a node to another in its chunk.
    static constexpr int offset_of(Point by) { return by.y * side + by.x; }

    /// Null until its chunk has been added. A node never moves.
    PathNode* find(Point place) const {
        const auto found = chunks_.find(key_of(place));
        if (found == chunks_.end()) return nullptr;
        return found->second->data() + offset_of(place - chunk_around(place).corner());
    }
    /// Gives the chunk's first node.
    PathNode* add_chunk_around(Point place) {
        return chunks_.emplace(key_of(place), std::make_unique<Chunk>()).first->second->data();
    }

private:
    using Chunk = std::array<PathNode, std::size_t{side} * side>;

    static std::uint64_t key_of(Point place) {
        return std::uint64_t{static_cast<std::uint32_t>(place.y >> side_bits)} << 32 |
               static_cast<std::uint32_t>(place.x >> side_bits);
    }

    Lattice lattice_;
    Point origin_;
    std::unordered_map<std::uint64_t, std::unique_ptr<Chunk>> chunks_; // never walked
};

} // namespace troupe::detail
