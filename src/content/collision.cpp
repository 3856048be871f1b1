#include "content/collision.hpp"

#include <troupe/core/names.hpp>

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

void add_names(std::vector<std::string>& names, const std::string& type,
               const Properties& properties) {
    if (!type.empty()) names.push_back(type);
    for (const Property& property : properties.all) {
        if (property.kind != Property::Kind::flag) continue;
        std::erase(names, property.name);
        if (property.number != 0) names.push_back(property.name);
    }
}

bool has(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

// A one-way surface is a wall from above, unless it says otherwise.
std::vector<std::string> tags_of(std::vector<std::string> inherited, const std::string& type,
                                 const Properties& properties) {
    add_names(inherited, type, properties);
    if (has(inherited, "one_way") && !has(inherited, "wall") &&
        properties.find("wall") == nullptr) {
        inherited.emplace_back("wall");
    }
    return inherited;
}

void dress(Outline& outline, const std::vector<std::string>& names) {
    if (names.empty()) outline = {};
    for (CellPart& part : outline.parts) {
        part.names = names;
        part.one_way = has(names, "one_way");
    }
}

// A line has no inside. A level one is the usual way to draw a one-way floor, so it is a thin box.
Outline outline_of_shape(Shape shape, std::vector<Vec2> corners) {
    if (shape == Shape::point || shape == Shape::text) return {};
    if (shape != Shape::polyline || (corners.size() > 3 && corners.front() == corners.back())) {
        return outline_of_polygon(std::move(corners));
    }
    Outline all{{}, false};
    for (std::size_t i = 1; i < std::min(corners.size(), most_corners); ++i) {
        const Vec2 a = corners[i - 1];
        const Vec2 b = corners[i];
        const double base = std::max(a.y, b.y) + 1;
        const bool steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
        const Outline under =
            outline_of_polygon(steep ? std::vector{a, b, b + Vec2{1, 0}, a + Vec2{1, 0}}
                                     : std::vector{a, b, Vec2{b.x, base}, Vec2{a.x, base}});
        all.parts.insert(all.parts.end(), under.parts.begin(), under.parts.end());
    }
    return all;
}

} // namespace

Outline outline_of_polygon(std::vector<Vec2> corners) {
    Outline outline;
    if (corners.size() > most_corners) return {{}, false};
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

bool is_collision_layer(const Layer& layer) {
    const auto says_so = [](const std::string& name) {
        std::string word = lower_case(name);
        if (word.ends_with('s')) word.pop_back();
        return word == "collision" || word == "solid" || word == "wall";
    };
    return says_so(layer.name) || std::ranges::any_of(layer.groups, says_so);
}

bool can_collide(const Layer& layer) {
    return layer.layout.orientation == Orientation::orthogonal && layer.parallax == Vec2{1, 1};
}

std::vector<std::string> default_tags(const Tile& tile, bool in_collision_layer) {
    std::vector<std::string> names;
    const auto has_area = [](const MapObject& each) { return each.shape != Shape::point; };
    if (in_collision_layer || std::ranges::any_of(tile.collision, has_area))
        names.emplace_back("wall");
    return tags_of(names, tile.type, tile.properties);
}

Outline outline_of_tile(const Tile& tile, Flip flip, Size cell,
                        const std::vector<std::string>& tags) {
    Outline all;
    const auto has_area = [](const MapObject& each) { return each.shape != Shape::point; };
    if (std::ranges::none_of(tile.collision, has_area) || tile.picture.size().empty()) {
        all.parts.push_back({.box = to_rect(Area::of({}, cell))});
        dress(all, tags);
        return all;
    }
    const Rect box = Map::box_in_cell(tile, flip, to_vec(cell));
    const Vec2 picture = to_vec(tile.picture.size());
    for (const MapObject& shape : tile.collision) {
        std::vector<Vec2> corners = shape.outline();
        for (Vec2& p : corners) {
            Vec2 size = picture;
            if (flip.diagonal) {
                p = {p.y, p.x};
                size = {size.y, size.x};
            }
            p = {flip.x ? size.x - p.x : p.x, flip.y ? size.y - p.y : p.y};
            p = box.corner() + Vec2{p.x * (box.width / size.x), p.y * (box.height / size.y)};
        }
        Outline one = outline_of_shape(shape.shape, std::move(corners));
        dress(one, tags_of(tags, shape.type, shape.properties));
        all.parts.insert(all.parts.end(), one.parts.begin(), one.parts.end());
        all.exact = all.exact && one.exact;
    }
    return all;
}

Outline outline_of_object(const MapObject& object) {
    Outline outline = outline_of_shape(object.shape, object.outline());
    dress(outline, tags_of({"wall"}, object.type, object.properties));
    return outline;
}

void clip_to_cell(const CellPart& part, Rect cell, std::vector<CellPart>& into) {
    const Rect whole = part.box.value_or(Rect{});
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
