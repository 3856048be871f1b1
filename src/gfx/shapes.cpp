// Each shape works out only the rows or columns that are visible, so a huge one is no slower.
#include <troupe/gfx/canvas.hpp>

#include "gfx/zoom.hpp"

#include <cmath>

namespace troupe {
namespace {

using Wide = std::int64_t;

// Keeps products of two differences within 64 bits.
Point tamed(Point p) { return rounded(to_vec(p)); }

// How far a circle reaches to each side on a row that far from its centre; -1 if it misses.
Wide half_width(Wide radius, Wide row) {
    const Wide room = radius * radius + radius - row * row;
    if (std::abs(row) > radius) return -1;
    auto root = static_cast<Wide>(std::sqrt(static_cast<double>(room)));
    while (root * root > room) --root;
    return root;
}

} // namespace

void Canvas::fill(Wide left, Wide top, Wide right, Wide bottom, Color color, Blend blend) {
    left = std::max<Wide>(left - camera_.x, clip_.x);
    top = std::max<Wide>(top - camera_.y, clip_.y);
    right = std::min<Wide>(right - camera_.x, clip_.right());
    bottom = std::min<Wide>(bottom - camera_.y, clip_.bottom());
    if (left >= right || top >= bottom) return;
    // A speck is quicker to store than to dispatch. Its first, middle and last columns are all.
    if (right - left <= 3 && color.a == 255 && blend == Blend::normal) {
        for (Wide y = top; y < bottom; ++y) {
            Pixel* row = target_->row(static_cast<int>(y));
            row[left] = row[(left + right) / 2] = row[right - 1] = to_pixel(color);
        }
        return;
    }
    if (zoom_ != nullptr && blend != Blend::normal) {
        return zoom_->fill({static_cast<int>(left), static_cast<int>(top),
                            static_cast<int>(right - left), static_cast<int>(bottom - top)},
                           color, blend);
    }
    detail::fill_block({.target = target_->row(static_cast<int>(top)) + left,
                        .target_stride = size().width,
                        .width = static_cast<int>(right - left),
                        .height = static_cast<int>(bottom - top)},
                       to_pixel(color), blend);
}

void Canvas::dot(Point at, Color color, Blend blend) {
    fill_rect({at.x, at.y, 1, 1}, color, blend);
}

void Canvas::fill_rect(Area area, Color color, Blend blend) {
    fill(area.x, area.y, Wide{area.x} + area.width, Wide{area.y} + area.height, color, blend);
}

void Canvas::rect(Area area, Color color, Blend blend) {
    if (area.width <= 2 || area.height <= 2) return fill_rect(area, color, blend);
    const Wide left = area.x;
    const Wide top = area.y;
    const Wide right = left + area.width;
    const Wide bottom = top + area.height;
    fill(left, top, right, top + 1, color, blend);
    fill(left, bottom - 1, right, bottom, color, blend);
    fill(left, top + 1, left + 1, bottom - 1, color, blend);
    fill(right - 1, top + 1, right, bottom - 1, color, blend);
}

void Canvas::stroke(Point from, Point to, bool with_last, Color color, Blend blend) {
    from = tamed(from);
    to = tamed(to);
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    const auto upright = [&](Point p) { return steep ? Point{p.y, p.x} : p; };
    // Always worked out in the same direction, so that a line and its reverse are the same pixels.
    Point a = upright(from);
    Point b = upright(to);
    if (a.x > b.x) std::swap(a, b);
    const Wide run = std::max<Wide>(Wide{b.x} - a.x, 1);
    const Wide rise = Wide{b.y} - a.y;
    const int first = std::max(a.x, upright(visible().corner()).x);
    const int last = std::min(b.x, steep ? visible().bottom() : visible().right());
    for (int x = first; x <= last; ++x) {
        const auto y = static_cast<int>(a.y + floor_div(2 * (Wide{x} - a.x) * rise + run, 2 * run));
        if (const Point p = upright({x, y}); with_last || p != to) dot(p, color, blend);
    }
}

void Canvas::line(Point from, Point to, Color color, Blend blend) {
    stroke(from, to, true, color, blend);
}

void Canvas::polygon(std::span<const Point> corners, Color color, Blend blend) {
    if (corners.empty()) return;
    if (corners.size() <= 2) return line(corners.front(), corners.back(), color, blend);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        stroke(corners[i], corners[(i + 1) % corners.size()], false, color, blend);
    }
}

void Canvas::fill_polygon(std::span<const Point> corners, Color color, Blend blend) {
    if (corners.size() < 3) return;
    const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Point::y);
    std::vector<Wide> crossings;
    for (int y = std::max(highest.y, visible().y); y < std::min(lowest.y, visible().bottom());
         ++y) {
        crossings.clear();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            Point a = tamed(corners[i]);
            Point b = tamed(corners[(i + 1) % corners.size()]);
            if (a.y > b.y) std::swap(a, b);
            if (y < a.y || y >= b.y) continue;
            // The first pixel whose centre is not left of the edge, at the row's middle.
            const Wide height = Wide{b.y} - a.y;
            const Wide along = (2 * (Wide{y} - a.y) + 1) * (Wide{b.x} - a.x);
            crossings.push_back(a.x + floor_div(along + height - 1, 2 * height));
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            fill(crossings[i], y, crossings[i + 1], Wide{y} + 1, color, blend);
        }
    }
}

void Canvas::ring(Point center, int radius, bool filled, Color color, Blend blend) {
    const Wide x = center.x;
    const Wide first = std::max<Wide>(Wide{center.y} - radius, visible().y);
    const Wide last = std::min<Wide>(Wide{center.y} + radius, visible().bottom());
    for (Wide y = first; y <= last; ++y) {
        const Wide row = std::abs(y - center.y);
        const Wide outer = half_width(radius, row);
        const Wide inner = filled ? -1 : std::min(half_width(radius, row + 1), outer - 1);
        if (inner < 0) {
            fill(x - outer, y, x + outer + 1, y + 1, color, blend);
        } else {
            fill(x - outer, y, x - inner, y + 1, color, blend);
            fill(x + inner + 1, y, x + outer + 1, y + 1, color, blend);
        }
    }
}

void Canvas::circle(Point center, int radius, Color color, Blend blend) {
    ring(center, radius, false, color, blend);
}

void Canvas::fill_circle(Point center, int radius, Color color, Blend blend) {
    ring(center, radius, true, color, blend);
}

} // namespace troupe
