#pragma once

#include <troupe/core/fields.hpp>

#include <optional>
#include <variant>

// The settings of the ready-made controllers. Speed and acceleration belong to the character.
namespace troupe {

/// Pushing against a wall slows a fall.
struct WallSlide {
    /// In px/s.
    double speed = 45;

    bool operator==(const WallSlide&) const = default;

    TROUPE_FIELDS(speed)
};

/// A jump in the air beside a wall kicks off it, at running speed.
struct WallJump {
    /// In pixels, with the button held.
    double height = 32;
    /// It is steered away from the wall for this long, whatever is held.
    int lock_ticks = 10;
    /// It can still kick off for this many ticks after leaving the wall.
    int coyote_ticks = 6;
    /// Whether it can climb one wall by kicking off it again and again.
    bool same_wall = false;

    bool operator==(const WallJump&) const = default;

    TROUPE_FIELDS(height, lock_ticks, coyote_ticks, same_wall)
};

struct AirJump {
    /// How many between landings: 1 is a double jump.
    int count = 1;
    /// In pixels, with the button held.
    double height = 32;

    bool operator==(const AirJump&) const = default;

    TROUPE_FIELDS(count, height)
};

/// The action `dash` sends it in a straight line, the way that is held or else the way it faces.
struct Dash {
    /// In px/s.
    double speed = 240;
    int ticks = 10;
    /// From the end of one to the start of the next.
    int cooldown_ticks = 12;
    /// For a platformer: how many between landings, and whether it can aim up and down.
    int count = 1;
    bool vertical = true;

    bool operator==(const Dash&) const = default;

    TROUPE_FIELDS(speed, ticks, cooldown_ticks, count, vertical)
};

/// Up and down climb the cells and bodies that have the tag `ladder`.
struct Climb {
    /// In px/s.
    double speed = 50;

    bool operator==(const Climb&) const = default;

    TROUPE_FIELDS(speed)
};

/// It swims while its middle is in a cell or a body that has the tag `water`.
struct Swim {
    /// In px/s, any way. Sideways it is never faster than it runs.
    double speed = 60;
    /// How fast it floats up when left alone, in px/s. Below 0 it sinks.
    double buoyancy = 15;

    bool operator==(const Swim&) const = default;

    TROUPE_FIELDS(speed, buoyancy)
};

/// Falling past a ledge while pushing toward it, it hangs by the top of its box.
struct LedgeGrab {
    /// At which it pulls itself up, in px/s.
    double speed = 70;

    bool operator==(const LedgeGrab&) const = default;

    TROUPE_FIELDS(speed)
};

struct TopDown {
    /// Eight ways, or else four with the last key winning.
    bool diagonals = true;
    /// It slips round the corner of a doorway that it misses by up to this many pixels.
    int corner_slip = 5;
    std::optional<Dash> dash{};

    bool operator==(const TopDown&) const = default;

    TROUPE_FIELDS(diagonals, corner_slip, dash)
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

    /// Each move is off until it is given: `.dash = Dash{}`.
    std::optional<WallSlide> wall_slide{};
    std::optional<WallJump> wall_jump{};
    std::optional<AirJump> air_jump{};
    std::optional<Dash> dash{};
    std::optional<Climb> climb{};
    std::optional<Swim> swim{};
    std::optional<LedgeGrab> ledge_grab{};

    bool operator==(const Platformer&) const = default;

    TROUPE_FIELDS(jump_height, jump_cut, coyote_ticks, buffer_ticks, corner_slip, drop_through,
                  keep_lift_speed, wall_slide, wall_jump, air_jump, dash, climb, swim, ledge_grab)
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
