#include "content/outline.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

constexpr std::size_t most_corners = 1024;
constexpr double most_steps = 16;

/// An edge of a polygon where it crosses a vertical slab.
struct Edge {
    double left;
    double right;

    double at(double share) const { return left + (right - left) * share; }
};

void add_box(std::vector<CellPart>& parts, Rect box) {
    if (box.empty()) return;
    if (!parts.empty() && !parts.back().slope) {
        Rect& last = *parts.back().box;
        if (last.right() == box.x && last.y == box.y && last.height == box.height) {
            last.width += box.width;
            return;
        }
    }
    parts.push_back({.box = box});
}

void add_trapezoid(Outline& outline, double x, double width, Edge top, Edge bottom) {
    const double peak = std::min(top.left, top.right);
    if (bottom.left == bottom.right && std::abs(top.right - top.left) <= width) {
        const Rect box{x, peak, width, bottom.left - peak};
        if (top.left == top.right) return add_box(outline.parts, box);
        outline.parts.push_back(
            {.box = box, .slope = {{bottom.left - top.left, bottom.left - top.right}}});
        return;
    }
    outline.exact = false;
    const double step = std::ceil(width / most_steps);
    for (int i = 0; i * step < width; ++i) {
        const double part = std::min(step, width - i * step);
        const double middle = (i * step + part / 2) / width;
        const int y = rounded(top.at(middle));
        add_box(outline.parts, {x + i * step, 1.0 * y, part, 1.0 * rounded(bottom.at(middle)) - y});
    }
}

Outline fill_polygon(std::vector<Vec2> corners) {
    Outline outline;
    std::vector<double> cuts;
    for (Vec2& corner : corners) {
        corner = to_vec(rounded(corner));
        cuts.push_back(corner.x);
    }
    std::ranges::sort(cuts);
    cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());

    for (std::size_t slab = 1; slab < cuts.size(); ++slab) {
        const double left = cuts[slab - 1];
        const double right = cuts[slab];
        std::vector<Edge> edges;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            Vec2 a = corners[i];
            Vec2 b = corners[(i + 1) % corners.size()];
            if (a.x > b.x) std::swap(a, b);
            const auto y_at = [&](double x) { return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x); };
            if (a.x <= left && b.x >= right) edges.push_back({y_at(left), y_at(right)});
        }
        std::ranges::stable_sort(edges, {}, [](Edge edge) { return edge.at(0.5); });
        for (std::size_t i = 1; i < edges.size(); i += 2) {
            add_trapezoid(outline, left, right - left, edges[i - 1], edges[i]);
        }
    }
    return outline;
}

// A fence on the edge between two cells goes to the one below it, or to its right.
void clip_fence(const CellPart& part, Rect cell, std::vector<CellPart>& into) {
    const Rect line = part.box.value_or(Rect{});
    const Vec2 from{std::max(line.x, cell.x), std::max(line.y, cell.y)};
    const Vec2 to{std::min(line.right(), cell.right()), std::min(line.bottom(), cell.bottom())};
    if (!cell.contains(from) || to.x < from.x || to.y < from.y || from == to) return;
    into.push_back(part);
    into.back().box = {from.x - cell.x, from.y - cell.y, to.x - from.x, to.y - from.y};
}

} // namespace

Outline outline_of_polygon(std::vector<Vec2> corners) {
    if (corners.size() > most_corners) return {{}, false};
    Outline outline = fill_polygon(corners);
    return outline.parts.empty() ? outline_of_line(std::move(corners)) : outline;
}

Outline outline_of_line(std::vector<Vec2> corners) {
    Outline all;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec2 a = to_vec(rounded(corners[i - 1]));
        const Vec2 b = to_vec(rounded(corners[i]));
        const Rect box{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(b.x - a.x),
                       std::abs(b.y - a.y)};
        const double base = box.bottom() + 1;
        if (box.empty()) {
            if (a != b) all.parts.push_back({.box = box});
        } else if (box.height > box.width) {
            all.add(fill_polygon({a, b, b + Vec2{1, 0}, a + Vec2{1, 0}}));
        } else {
            all.add(fill_polygon({a, b, {b.x, base}, {a.x, base}}));
        }
    }
    return all;
}

bool is_square_cornered(const std::vector<Vec2>& corners) {
    const auto slants = [](Vec2 a, Vec2 b) {
        return rounded(a.x) != rounded(b.x) && rounded(a.y) != rounded(b.y);
    };
    return std::ranges::adjacent_find(corners, slants) == corners.end();
}

void clip_to_cell(const CellPart& part, Rect cell, std::vector<CellPart>& into) {
    const Rect whole = part.box.value_or(Rect{});
    if (whole.empty()) return clip_fence(part, cell, into);
    const double top = std::max(whole.y, cell.y);
    const double bottom = std::min(whole.bottom(), cell.bottom());
    const auto add = [&](double left, double right, std::optional<Slope> slope) {
        if (left >= right || top >= bottom) return;
        CellPart piece = part;
        piece.box = {left - cell.x, top - cell.y, right - left, bottom - top};
        piece.slope = slope;
        // Below a one-way surface there is nothing more to land on.
        if (!part.one_way || slope || (top == whole.y && !part.slope))
            into.push_back(std::move(piece));
    };
    const auto within = [&](double x) {
        return std::clamp(x, std::max(whole.x, cell.x),
                          std::max({whole.x, cell.x, std::min(whole.right(), cell.right())}));
    };
    const double left = within(cell.x);
    const double right = within(cell.right());
    if (!part.slope) return add(left, right, {});

    // The face is in this row between two places. On its high side the row is full.
    const auto [left_height, right_height] = *part.slope;
    const double gradient = (right_height - left_height) / whole.width;
    const auto exact = [](double pixels) { return std::round(pixels * 4096) / 4096; };
    const auto x_at = [&](double y) {
        return within(exact(whole.x + (whole.bottom() - y - left_height) / gradient));
    };
    const auto height_at = [&](double x) {
        const double face = whole.bottom() - left_height - (x - whole.x) * gradient;
        return std::clamp(exact(bottom - face), 0.0, std::max(bottom - top, 0.0));
    };
    const double high = x_at(top);
    const auto [from, to] = std::minmax({x_at(bottom), high});
    add(from, to, Slope{height_at(from), height_at(to)});
    add(gradient > 0 ? high : left, gradient > 0 ? right : high, {});
}

} // namespace troupe::detail
