#pragma once

#include <troupe/content/layout.hpp>
#include <troupe/world/world.hpp>

#include <array>
#include <span>

// On an isometric map, the world is the ground seen from above, and is projected when it is drawn.
// Pictures stand upright on it. With any other layout, the world is the screen.
namespace troupe::detail {

inline bool is_isometric(const Layout& layout) {
    return layout.orientation == Orientation::isometric;
}

/// How a move on the ground looks.
inline Vec2 offset_on_screen(const Layout& layout, Vec2 offset) {
    if (!is_isometric(layout)) return offset;
    return {(offset.x - offset.y) / 2 * layout.tile.width / layout.tile.height,
            (offset.x + offset.y) / 2};
}

/// One of the screen's eight ways as one of the ground's, so that a diagonal runs along the grid.
Vec2 way_on_ground(Vec2 on_screen);

/// Where a body's position is drawn.
Point pixel_on_screen(const Layout& layout, const World& world, const BodyView& body, double slice);

/// The body's box for a box in a picture, from the position. On the ground, that is a square
/// around the position which looks as wide as the box.
Rect footprint(const Layout& layout, Rect upright);

/// The box around the ground that shows at those points of the screen.
Rect ground_under(const Layout& layout, std::span<const Vec2> points);

inline std::array<Vec2, 4> corners_of(Rect box) {
    return {box.corner(), Vec2{box.right(), box.y}, box.corner() + box.size(),
            Vec2{box.x, box.bottom()}};
}

} // namespace troupe::detail
