#pragma once

#include "world/box.hpp"

#include <troupe/core/flags.hpp>

#include <optional>

namespace troupe::detail {

/// A part of a cell, in units: a box, a box whose top slopes, or a fence. A fence needs no rules of
/// its own in the step: a box overlaps it only by straddling it, and then lies in the cells on both
/// its sides, so it does not matter which of them holds it.
struct Piece {
    Box box; // tight, so a slope's high end touches its top
    Tags tags;
    Unit drop = 0;  // how far the low end of the top lies below the high end
    int uphill = 0; // the sign of x toward the high end; 0 for a plain box
    bool one_way = false;
    bool fence = false; // its box is a line

    bool sloped() const { return uphill != 0; }
    bool has_shape() const { return fence || has_area(box); }
    /// Of a fence: the axis on which it has no size.
    int thin_axis() const { return box.size(0) == 0 ? 0 : 1; }

    /// The y at which a box over the piece rests on it. On a slope, that is by its corner.
    Distance surface(const Box& over) const {
        if (!sloped()) return box.low[1];
        // Both are worked out, since no branch could guess the way of a slope.
        const Distance from_left = Distance{over.high[0]} - box.low[0];
        const Distance from_right = Distance{box.high[0]} - over.low[0];
        const Distance along = std::clamp<Distance>(
            from_left ^ ((from_left ^ from_right) & (uphill >> 1)), 0, box.size(0));
        return Distance{box.low[1]} + drop - drop * along / box.size(0);
    }

    /// The y of the top at its left end, for -1, or at its right.
    Distance top_at(int end) const { return Distance{box.low[1]} + (drop & (uphill * end >> 1)); }

    /// The plain box that the piece amounts to, for a box at that x.
    Box under(const Box& over) const {
        return {{box.low[0], static_cast<Unit>(surface(over))}, box.high};
    }

    bool overlaps(const Box& other) const { return overlap(under(other), other); }

    /// Points out of the top.
    Vec2 normal() const { return normalized({-uphill * to_pixels(drop), -to_pixels(box.size(0))}); }
};

/// No slope is steeper than 45 degrees. For a reach that is well within the limits.
inline Box with_room_to_climb(const Box& reach, Unit across) {
    return box_of(lanes_of(reach) + Lanes{0, -across, 0, across});
}

/// How far a box goes before it would overlap something.
struct Approach {
    Distance gap = 0;
    bool ramp = false; // what it reaches is the inclined face of a slope
};

/// Empty if the box never reaches the piece that way, or is inside it already.
inline std::optional<Approach> approach(const Box& box, Way way, const Piece& piece) {
    if (!overlap_on(1 - way.axis, box, piece.box)) return {};
    const Distance gap = way.gap(box, way.axis == 1 ? piece.under(box) : piece.box);
    if (way.axis == 1 || piece.uphill != way.sign) {
        return gap >= 0 ? std::optional(Approach{gap}) : std::nullopt;
    }
    // Uphill: feet below the low end meet the slope's side, and higher ones meet its face.
    const Distance clearance = Distance{piece.box.low[1]} + piece.drop - box.high[1];
    if (clearance < 0) return gap >= 0 ? std::optional(Approach{gap}) : std::nullopt;
    const Distance free = ((clearance + 1) * piece.box.size(0) - 1) / piece.drop;
    return gap + free >= 0 ? std::optional(Approach{gap + free, true}) : std::nullopt;
}

} // namespace troupe::detail
