#pragma once

#include "content/outline.hpp"

#include <troupe/content/map.hpp>
#include <troupe/world/world.hpp>

#include <unordered_map>

namespace troupe::detail {

/// What a shape puts in each of a world's cells, counted from some cell.
struct Footprint {
    std::vector<std::pair<Point, CellKind>> cells;
    Area bounds;
};

/// Cuts an outline, once moved by `shift`, into those of the world's cells that are in `limit`.
Footprint cut_into_cells(World& world, const Outline& outline, Vec2 shift, Area limit);

/// Remembers how tiles were cut into cells, and which kind of cell holds two others. The kinds are
/// of one world, so it is copied along with that. Copies share all until one learns more.
class Footprints {
public:
    /// What a tile is there as.
    enum class Role : std::uint8_t { cell, decal, terrain };

    struct Key {
        std::uint32_t layer = 0;
        TileRef tile{};
        Role role = Role::cell;
        /// Where the tile's corner falls in a cell of the world.
        Point phase{};

        bool operator==(const Key&) const = default;
    };

    /// Null if it is not known yet.
    const Footprint* find(const Key& key) const {
        const auto known = known_->footprints.find(key);
        return known != known_->footprints.end() ? &known->second : nullptr;
    }
    const Footprint& add(const Key& key, Footprint footprint);

    /// The kind that has the parts of both.
    CellKind sum(World& world, CellKind under, CellKind over) {
        return under == CellKind{} || under == over ? over : sum_of_two(world, under, over);
    }

private:
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return key.tile.key() + 7919U * key.layer +
                   104729U * static_cast<std::uint32_t>(key.phase.x << 14 | key.phase.y);
        }
    };
    struct Known {
        std::unordered_map<Key, Footprint, KeyHash> footprints;
        std::unordered_map<std::uint32_t, CellKind> sums;
    };

    CellKind sum_of_two(World& world, CellKind under, CellKind over);
    Known& own();

    std::shared_ptr<Known> known_ = std::make_shared<Known>();
};

} // namespace troupe::detail
