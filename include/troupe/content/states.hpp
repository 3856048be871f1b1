#pragma once

#include <troupe/core/flags.hpp>

#include <array>
#include <string_view>

namespace troupe {

/// What an actor is doing, as bits: it can be facing left, moving left and alive at once.
using States = Flags<struct StateKind>;

namespace state {

/// The built-in states, in the order of their bits. A game names up to 49 more.
inline constexpr std::array<std::string_view, 15> names{
    "face_down",   "face_left", "face_right",  "face_up",      "alive",
    "dying",       "dead",      "moving_left", "moving_right", "moving_up",
    "moving_down", "moving_in", "moving_out",  "airborne",     "rising"};

/// The states that moves set. Each is known everywhere, but takes one of the 49 bits once used.
inline constexpr std::array<std::string_view, 9> of_moves{
    "wall_sliding", "wall_jumping", "air_jumping", "dashing", "climbing",
    "swimming",     "hanging",      "pulling_up",  "launched"};

/// A name that is not in the table does not compile.
consteval States built_in(std::string_view name) {
    std::size_t bit = 0;
    while (names.at(bit) != name) ++bit;
    return {std::uint64_t{1} << bit};
}

inline constexpr States face_down = built_in("face_down");
inline constexpr States face_left = built_in("face_left");
inline constexpr States face_right = built_in("face_right");
inline constexpr States face_up = built_in("face_up");
inline constexpr States alive = built_in("alive");
inline constexpr States dying = built_in("dying");
inline constexpr States dead = built_in("dead");
inline constexpr States moving_left = built_in("moving_left");
inline constexpr States moving_right = built_in("moving_right");
inline constexpr States moving_up = built_in("moving_up");
inline constexpr States moving_down = built_in("moving_down");
/// Along z: in is toward the ground, and out is up from it.
inline constexpr States moving_in = built_in("moving_in");
inline constexpr States moving_out = built_in("moving_out");
/// Kept by the platformer control, and for an actor that is off the ground on z.
inline constexpr States airborne = built_in("airborne");
inline constexpr States rising = built_in("rising");

inline constexpr States facing = face_down | face_left | face_right | face_up;
inline constexpr States moving = moving_left | moving_right | moving_up | moving_down;

} // namespace state
} // namespace troupe
