#pragma once

#include <troupe/core/geometry.hpp>
#include <troupe/gfx/style.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What an editor knows about choosing tiles, kept with a map so that a stage can choose them too.
namespace troupe::detail {

/// One of LDtk's auto-layer rules.
struct AutoRule {
    /// One cell of the pattern.
    struct Test {
        Point at{};            ///< from the cell that is painted
        std::uint32_t set = 0; ///< index into `AutoRules::value_sets`
        bool wanted = true;    ///< whether the value there must be in that set, or must not

        TROUPE_FIELDS(at, set, wanted)
    };
    /// One tile of a stamp.
    struct Piece {
        std::uint32_t tile = 0; ///< index into `Map::tiles`, or 0 if the sheet has shrunk past it
        Point at{};             ///< in pixels, before any flip

        TROUPE_FIELDS(tile, at)
    };
    struct Stamp {
        std::vector<Piece> pieces{};
        /// No later rule paints the same cell.
        bool covers = false;

        TROUPE_FIELDS(pieces, covers)
    };
    struct Noise {
        int seed = 0;
        double scale = 0;
        int octaves = 0;

        TROUPE_FIELDS(seed, scale, octaves)
    };
    enum class Checker : std::uint8_t { none, horizontal, vertical };

    std::vector<Test> pattern{};
    /// The value of the cells beyond the level. Without one, no test passes there.
    std::optional<int> outside{};
    /// The ways in which it is also tried mirrored.
    Flip mirror{};
    bool break_on_match = false;
    /// It applies in every so many columns and rows, counted from `phase`.
    Size period{1, 1};
    Point phase{};
    Checker checker = Checker::none;
    int seed = 0;
    /// A mirrored match has random numbers of its own, as it does since LDtk 1.3.
    bool seed_by_flip = true;
    double chance = 1;
    std::optional<Noise> noise{};

    /// One is picked at random, and moved by from `least_shift` to `most_shift` pixels.
    std::vector<Stamp> stamps{};
    Point least_shift{};
    Point most_shift{};
    double alpha = 1;

    TROUPE_FIELDS(pattern, outside, mirror, break_on_match, period, phase, checker, seed,
                  seed_by_flip, chance, noise, stamps, least_shift, most_shift, alpha)
};

/// The rules that paint one layer of one level.
struct AutoRules {
    /// Those that are switched on there. The first is tried first, and drawn on top.
    std::vector<AutoRule> all{};
    /// Each is sorted. An empty cell's value is 0.
    std::vector<std::vector<int>> value_sets{};
    /// The IntGrid layer that they read, or -1 if there are no rules; and the tileset of its
    /// values.
    int source = -1;
    int values = -1;
    /// A layer in whose filled cells they paint nothing, or -1.
    int mask = -1;
    /// How many cells the widest pattern looks to each side.
    int reach = 0;
    /// The side of the tileset's tiles, and where one stands in a cell of another size.
    int tile_side = 0;
    Vec2 tile_pivot{};
    /// The lowest tile of a cell, unless faded, is the cell's own tile and not a decal.
    bool fills_cells = false;

    TROUPE_FIELDS(all, value_sets, source, values, mask, reach, tile_side, tile_pivot, fills_cells)
};

/// The terrains at a tile's eight places, a byte each from the lowest: its top edge, its top right
/// corner, and so on clockwise. 0 is no terrain.
using TerrainMarks = std::uint64_t;

/// One of Tiled's terrain sets.
struct TerrainSet {
    struct Terrain {
        std::string name{};
        /// All ones at the places that painting a whole cell sets: its corners, its edges or both.
        TerrainMarks places = 0;

        TROUPE_FIELDS(name, places)
    };
    struct Marked {
        std::uint32_t tile = 0; ///< index into `Map::tiles`
        Flip flip{};
        TerrainMarks marks = 0;
        double weight = 1;

        TROUPE_FIELDS(tile, flip, marks, weight)
    };
    static constexpr std::uint8_t unreachable = 255;

    std::string name{};
    /// The first stands for no terrain, and has all the places that the set uses.
    std::vector<Terrain> terrains{};
    /// Every tile of the set, unflipped and in order.
    std::vector<Marked> tiles{};
    /// What painting may use, flips included, in order of their marks.
    std::vector<Marked> choices{};
    /// How many tiles it takes to get from one terrain to another, with a row for each terrain.
    std::vector<std::uint8_t> distances{};

    TROUPE_FIELDS(name, terrains, tiles, choices, distances)
};

} // namespace troupe::detail
