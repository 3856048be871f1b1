#include "world/checks.hpp"

#include <troupe/core/error.hpp>
#include <troupe/world/body.hpp>

#include <string>

namespace troupe::detail {
namespace {

bool within(Vec2 v, double limit) { return std::abs(v.x) <= limit && std::abs(v.y) <= limit; }

} // namespace

void refuse(const char* call, const char* why) { throw Error(std::string(call) + ": " + why); }

void refuse_speed(const char* call) {
    refuse(call, "a speed must be finite and at most 100,000,000 px/s");
}

void refuse_stale(BodyId id) {
    if (!id) {
        throw Error("that id names nobody: it was never assigned, or is of a contact or a hit "
                    "that was with a cell; use find()");
    }
    throw Error("the body or actor in slot " + std::to_string(id.slot) +
                " has been removed; use find() with an id that may be stale");
}

Spot checked_position(Vec2 position, const char* call) {
    if (!within(position, max_position)) {
        refuse(call, "a position must be finite and within 250,000 px of the origin");
    }
    return {saturated(to_units(position.x)), saturated(to_units(position.y))};
}

Box checked_box(Spot position, Rect local, const char* call) {
    if (!within(local.size(), 2 * max_edge) || local.width < 0 || local.height < 0) {
        refuse(call, "a size must be finite, not negative, and at most 1,040,000 px");
    }
    if (!within(local.corner(), max_edge)) {
        refuse(call, "an offset must be finite and at most 520,000 px");
    }
    const Shift low{position[0] + to_units(local.x), position[1] + to_units(local.y)};
    const Shift high{low[0] + to_units(local.width), low[1] + to_units(local.height)};
    if (std::min(low[0], low[1]) < -edge_limit || std::max(high[0], high[1]) > edge_limit) {
        refuse(call, "a box must lie within 520,000 px of the origin");
    }
    return {{saturated(low[0]), saturated(low[1])}, {saturated(high[0]), saturated(high[1])}};
}

Box checked_region(Rect rect, const char* call) {
    if (!within(rect.corner(), 1e12) || !within(rect.size(), 1e12) || rect.width < 0 ||
        rect.height < 0) {
        refuse(call, "a place and a size must be finite, and the size not negative");
    }
    const Shift low{to_units(rect.x), to_units(rect.y)};
    return {{saturated(low[0]), saturated(low[1])},
            {saturated(low[0] + to_units(rect.width)), saturated(low[1] + to_units(rect.height))}};
}

double checked_mass(double mass, const char* call) {
    if (!(mass >= 1e-9 && mass <= 1e12)) refuse(call, "a mass must be from 1e-9 to 1e12");
    return mass;
}

double checked_gravity_scale(double scale, const char* call) {
    if (!(std::abs(scale) <= 1e6)) refuse(call, "a gravity scale must be within a million of 0");
    return scale;
}

} // namespace troupe::detail
