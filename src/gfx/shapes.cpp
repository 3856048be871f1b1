// Each shape works out only the rows or columns that are visible, so a huge one is no slower.
#include <troupe/gfx/canvas.hpp>

#include "gfx/painting.hpp"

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
    const Area area{static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
                    static_cast<int>(bottom - top)};
    if (blackened_ && blend != Blend::multiply) color = black.with_alpha(color.a);
    if (!is_direct(blend)) return zoom_->fill(area, color, blend);
    prepare(area, blend);
    const detail::Target target = surface().target(area);
    const Pixel pixel = to_pixel(color);
    if (area.width > 3 || color.a != 255 || blend != Blend::normal)
        return fill_target(target, pixel, blend);
    // A speck is quicker to store than to dispatch. Its first, middle and last columns are all.
    for (int y = 0; y < area.height; ++y) {
        Pixel* row = target.corner + y * target.stride;
        row[0] = row[area.width / 2] = row[area.width - 1] = pixel;
    }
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
    Wide first = std::max(a.x, upright(visible().corner()).x);
    Wide last = std::min(b.x, steep ? visible().bottom() : visible().right());
    if (!with_last && upright(to) == a) first = std::max(first, Wide{a.x} + 1);
    if (!with_last && upright(to) == b) last = std::min(last, Wide{b.x} - 1);
    if (first > last) return;
    const auto y_at = [&](Wide x) { return a.y + floor_div(2 * (x - a.x) * rise + run, 2 * run); };
    const Wide low = upright(visible().corner()).y;
    const Wide high = steep ? visible().right() : visible().bottom();
    if (std::min(a.y, b.y) < low || std::max(a.y, b.y) >= high) {
        const Wide y_of_first = y_at(first);
        const Wide y_of_last = y_at(last);
        if (std::max(y_of_first, y_of_last) < low || std::min(y_of_first, y_of_last) >= high)
            return;
    }
    // Bresenham's, begun where the line comes into view, and filled a straight stretch at a time.
    const Wide along = 2 * (first - a.x) * rise + run;
    Wide y = a.y + floor_div(along, 2 * run);
    Wide error = floor_mod(along, 2 * run);
    for (Wide x = first + 1; first <= last; ++x) {
        error += 2 * rise;
        const Wide step = error >= 2 * run ? 1 : error < 0 ? -1 : 0;
        if (step == 0 && x <= last) continue;
        if (steep) {
            fill(y, first, y + 1, x, color, blend);
        } else {
            fill(first, y, x, y + 1, color, blend);
        }
        first = x;
        y += step;
        error -= step * 2 * run;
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
    const auto [leftmost, rightmost] = std::ranges::minmax(corners, {}, &Point::x);
    if (tamed(rightmost).x < visible().x || tamed(leftmost).x > visible().right()) return;
    struct Edge {
        Point top;
        Point bottom;
    };
    std::vector<Edge> waiting;
    waiting.reserve(corners.size());
    Point previous = tamed(corners.back());
    for (const Point corner : corners) {
        const Point next = tamed(corner);
        waiting.push_back(previous.y < next.y ? Edge{previous, next} : Edge{next, previous});
        previous = next;
    }
    std::ranges::sort(waiting, std::greater(), [](const Edge& edge) { return edge.top.y; });

    std::vector<Edge> active;
    std::vector<Wide> crossings;
    active.reserve(corners.size());
    crossings.reserve(corners.size());
    for (int y = std::max(waiting.back().top.y, visible().y); y < visible().bottom(); ++y) {
        for (; !waiting.empty() && waiting.back().top.y <= y; waiting.pop_back())
            active.push_back(waiting.back());
        std::erase_if(active, [&](const Edge& edge) { return edge.bottom.y <= y; });
        if (active.empty() && waiting.empty()) return;
        crossings.clear();
        for (const auto& [a, b] : active) {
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
    if (x + radius < visible().x || x - radius > visible().right()) return;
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
