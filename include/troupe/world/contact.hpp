#pragma once

#include <troupe/world/body_def.hpp>

#include <cstdint>
#include <optional>

namespace troupe {

enum class Side : std::uint8_t { left, right, above, below };

/// The sides at which a body was stopped, held or pushed.
struct Sides {
    bool left = false;
    bool right = false;
    bool above = false;
    bool below = false;

    constexpr bool operator==(const Sides&) const = default;
    constexpr bool any() const { return left || right || above || below; }

    TROUPE_FIELDS(left, right, above, below)
};

/// One thing that a body met in a step: another body, or a cell.
struct Contact {
    /// Nobody, if it was a cell. After `ended`, it may name a removed body.
    BodyId other{};
    /// Empty for a body. With neither, it was an edge of its confines.
    std::optional<Point> cell{};
    /// Of what was met.
    Tags tags{};
    /// The way this body would have to move to part them. Length 1.
    Vec2 normal{};
    /// For a stop or a push, how far the mover would have gone in. Otherwise, how far the two
    /// overlap along the normal as the step ends.
    double depth = 0;
    /// What the stop took from velocity plus thrust, in px/s.
    double speed_lost = 0;
    /// It stopped this body.
    bool blocked = false;
    /// They had not met in the step before.
    bool began = false;
    /// They met in the step before and not in this one. The rest is as it was then.
    bool ended = false;

    TROUPE_FIELDS(other, cell, tags, normal, depth, speed_lost, blocked, began, ended)
};

} // namespace troupe
