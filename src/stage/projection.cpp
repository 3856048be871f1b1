#include "stage/projection.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {

Vec2 way_on_ground(Vec2 on_screen) {
    return {std::clamp(on_screen.y + on_screen.x, -1.0, 1.0),
            std::clamp(on_screen.y - on_screen.x, -1.0, 1.0)};
}

Point pixel_on_screen(const Layout& layout, const World& world, const BodyView& body,
                      double slice) {
    if (!is_isometric(layout)) return body.pixel(slice);
    const auto place = [&](const BodyView& of) {
        return layout.to_screen(of.position() - of.moved() * (1 - std::clamp(slice, 0.0, 1.0)));
    };
    // A child is placed from the pixel of what it hangs from, or the two would shake apart.
    BodyView top = body;
    for (int links = 0; links < 8 && top.parent(); ++links) top = world[top.parent()];
    return rounded(place(top)) +
           rounded(offset_on_screen(layout, body.position() - top.position()));
}

Rect footprint(const Layout& layout, Rect upright) {
    if (!is_isometric(layout)) return upright;
    const double side =
        upright.empty() ? 0 : upright.width * layout.tile.height / layout.tile.width;
    return {-side / 2, -side / 2, side, side};
}

Rect ground_under(const Layout& layout, std::span<const Vec2> points) {
    Vec2 low{HUGE_VAL, HUGE_VAL};
    Vec2 high = -low;
    for (const Vec2 point : points) {
        const Vec2 p = layout.to_grid(point);
        low = {std::min(low.x, p.x), std::min(low.y, p.y)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

} // namespace troupe::detail
