#include "ui/interface/navigation.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace troupe::detail::gui {
namespace {

/// As if the way were down.
Area turned(Area area, Point way) {
    if (way.x != 0) area = {area.y, area.x, area.height, area.width};
    if (way.x + way.y < 0) area.y = -area.bottom();
    return area;
}

/// Negative if they overlap.
int gap_across(Area a, Area b) { return std::max(a.x - b.right(), b.x - a.right()); }

/// A search for the next widget one way, among those of a scroller or, with -1, of all.
class NeighborSearch {
public:
    NeighborSearch(const Layout& layout, int from, Point way)
        : layout_(layout), from_(from), way_(way) {}

    int nearest(int scope, bool in_line) const {
        const Area own = turned(origin_in(scope), way_);
        int best = -1;
        std::pair<std::int64_t, int> least;
        for (int i = scope + 1; i < layout_.size(); ++i) {
            if (!is_candidate(i) || (scope >= 0 && !layout_.scrolls_in(i, scope))) continue;
            const Area other = turned(target_in(i, scope), way_);
            const int across = gap_across(own, other);
            if (other.empty() || other.y < own.bottom() || (in_line && across >= 0)) continue;
            const std::pair cost(std::int64_t{other.y} - own.bottom() +
                                     2 * std::int64_t{std::max(across, 0)},
                                 std::abs(other.x + other.width / 2 - own.x - own.width / 2));
            if (best >= 0 && cost >= least) continue;
            best = i;
            least = cost;
        }
        return best;
    }

    /// The one at the other end of its column or line.
    int opposite() const {
        const bool forward = way_.x + way_.y > 0;
        const Area own = turned(layout_.place(from_).area, way_);
        for (int step = 0; step < layout_.size(); ++step) {
            const int i = forward ? step : layout_.size() - 1 - step;
            if (i == from_) break;
            const Area other = way_.x != 0 ? target_in(i, -1) : whole_of(i);
            if (is_candidate(i) && !other.empty() && gap_across(own, turned(other, way_)) < 0)
                return i;
        }
        return -1;
    }

private:
    bool is_fellow_tab(int index) const {
        return layout_.widget(index).parent == layout_.widget(from_).parent;
    }

    // From outside, tabs are one widget: going past them must not turn the page.
    bool is_candidate(int index) const {
        return index != from_ && layout_.place(index).focusable &&
               (!layout_.widget(index).is_closed_tab() || (way_.x != 0 && is_fellow_tab(index)));
    }

    Area whole_of(int index) const {
        const Widget& widget = layout_.widget(index);
        const bool as_one =
            widget.kind == WidgetKind::tab && (way_.x == 0 || !is_fellow_tab(index));
        return layout_.place(as_one && (index != from_ || way_.x == 0) ? widget.parent : index)
            .area;
    }

    /// As much of it as the scrollers within the scope show.
    Area target_in(int index, int scope) const {
        Area area = whole_of(index);
        for (int scroller = layout_.place(index).scroller; scroller > scope;
             scroller = layout_.place(scroller).scroller)
            area = intersect(area, layout_.place(scroller).view);
        return area;
    }

    Area origin_in(int scope) const {
        Area area = whole_of(from_);
        for (int scroller = layout_.place(from_).scroller; scroller > scope;
             scroller = layout_.place(scroller).scroller) {
            const Area view = layout_.place(scroller).view;
            area.height = std::min(area.height, view.height);
            area.y = std::clamp(area.y, view.y, view.bottom() - area.height);
        }
        return area;
    }

    const Layout& layout_;
    int from_;
    Point way_;
};

/// Whether going there, or out of the scroller, would pass something that has not been in view.
bool would_skip(const Layout& layout, int scroller, int from, int to, int way) {
    const Place& place = layout.place(scroller);
    if (way > 0 ? place.offset == place.max_offset() : place.offset == 0) return false;
    if (to < 0) return true;
    const Area view = turned(place.view, {0, way});
    const Area own = turned(layout.place(from).area, {0, way});
    const Area next = turned(layout.place(to).area, {0, way});
    const bool is_cut = own.height > view.height && own.bottom() > view.bottom();
    return is_cut || next.y + std::min(next.height, view.height) - view.bottom() > view.height + 2;
}

int side_neighbor(const Layout& layout, int from, Point way) {
    const NeighborSearch search(layout, from, way);
    for (const bool in_line : {true, false}) {
        for (int scope = layout.place(from).scroller;; scope = layout.place(scope).scroller) {
            if (const int found = search.nearest(scope, in_line); found >= 0) return found;
            if (scope < 0) break;
        }
    }
    return -1;
}

/// Tabs that take several lines are still gone through in order.
int next_tab(const Layout& layout, int from, int way) {
    const int next = from + way;
    const bool is_fellow =
        next < layout.size() && layout.widget(next).parent == layout.widget(from).parent;
    return layout.widget(from).kind == WidgetKind::tab && is_fellow ? next : -1;
}

} // namespace

FocusStep step_from(const Layout& layout, int from, Point way) {
    const NeighborSearch search(layout, from, way);
    if (way.x != 0) {
        int found = next_tab(layout, from, way.x);
        if (found < 0) found = side_neighbor(layout, from, way);
        return {.to = found >= 0 ? found : search.opposite()};
    }
    int scope = is_scroller(layout.widget(from).kind) ? from : layout.place(from).scroller;
    for (;; scope = layout.place(scope).scroller) {
        const int found = search.nearest(scope, false);
        if (scope >= 0 && would_skip(layout, scope, from, found, way.y)) return {.scroller = scope};
        if (found >= 0) return {.to = found};
        if (scope < 0) return {.to = search.opposite()};
    }
}

bool has_side_neighbor(const Layout& layout, int from) {
    return side_neighbor(layout, from, {1, 0}) >= 0 || side_neighbor(layout, from, {-1, 0}) >= 0;
}

} // namespace troupe::detail::gui
