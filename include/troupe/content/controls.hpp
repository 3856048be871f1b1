#pragma once

#include <troupe/core/fields.hpp>

#include <variant>

// The settings of the ready-made controllers. Speed and acceleration belong to the character.
namespace troupe {

struct TopDown {
    /// Eight ways, or else four with the last key winning.
    bool diagonals = true;
    /// It slips round the corner of a doorway that it misses by up to this many pixels.
    int corner_slip = 5;

    bool operator==(const TopDown&) const = default;

    TROUPE_FIELDS(diagonals, corner_slip)
};

struct Platformer {
    /// In pixels, with the button held.
    double jump_height = 40;
    /// The share of its upward speed that it keeps when the button is let go.
    double jump_cut = 0.45;
    /// It can still jump for this many ticks after leaving a ledge.
    int coyote_ticks = 6;
    /// A press counts for this many ticks before landing.
    int buffer_ticks = 6;
    /// It slips round the corner of a ceiling that it clips by up to this many pixels.
    int corner_slip = 4;
    /// Down and jump drops it through a one-way floor.
    bool drop_through = true;
    /// A jump off a lift keeps the lift's speed.
    bool keep_lift_speed = true;

    bool operator==(const Platformer&) const = default;

    TROUPE_FIELDS(jump_height, jump_cut, coyote_ticks, buffer_ticks, corner_slip, drop_through,
                  keep_lift_speed)
};

struct GridWalker {
    /// Also steps to the squares or diamonds that share only a corner. Hexagons have none.
    bool diagonals = false;

    bool operator==(const GridWalker&) const = default;

    TROUPE_FIELDS(diagonals)
};

/// In place of a player's number: the game itself says what the actor is to do.
inline constexpr int no_player = -1;

using Control = std::variant<std::monostate, TopDown, Platformer, GridWalker>;

} // namespace troupe
