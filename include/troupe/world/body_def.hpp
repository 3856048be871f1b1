#pragma once

#include <troupe/core/flags.hpp>
#include <troupe/core/geometry.hpp>
#include <troupe/core/hasher.hpp>

#include <cstdint>
#include <optional>

namespace troupe {

/// Names one body for as long as it lives, and nobody after that. A default one names nobody.
struct BodyId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    constexpr bool operator==(const BodyId&) const = default;
    /// False for a default id. Only a world can tell whether the body still lives.
    constexpr explicit operator bool() const { return generation != 0; }

    TROUPE_FIELDS(slot, generation)
};

/// A plain value that can spawn any number of bodies. Units are pixels and seconds.
struct BodyDef {
    /// Its position.
    Vec2 at{};
    /// A box with no area is only moved and confined.
    Vec2 size{};
    /// Of the box's top left corner from `at`.
    Vec2 offset{};
    /// What forces act on. It is kept between steps.
    Vec2 velocity{};
    /// The body's own effort, added to its velocity for the move. Forces never touch it.
    Vec2 thrust{};
    /// Read by `Drag`, `Wind` and `Spread`. It plays no part in pushing.
    double mass = 1;
    /// 0 floats, and below 0 rises.
    double gravity_scale = 1;

    /// What it is to others.
    Tags tags{};
    /// The tags that stop it. If given, even empty, it replaces the world's set.
    std::optional<Tags> solid{};
    /// The tags it is told about, besides those that are solid to it.
    Tags heeds = Tags::all();
    /// A rectangle that its box may not leave.
    std::optional<Rect> confines{};

    /// Placed by the game: no force or push moves it, and it is told nothing.
    bool prop = false;
    /// Stops only what lands on it from above.
    bool one_way = false;
    /// What stands on it rides along.
    bool carries = false;
    /// A crate: gives way to what walks into it, and crushes nobody.
    bool pushable = false;
    /// Met and pushed like any other, but skips its forces and its own move.
    bool frozen = false;
    /// Keeps a list of what it met in each step. See `BodyView::contacts`.
    bool contacts = false;

    /// A body that places this one instead. `at` is then the offset from it.
    BodyId attached_to{};
};

} // namespace troupe
