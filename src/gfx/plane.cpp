#include <troupe/gfx/plane.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace troupe {
namespace {

/// A plane's columns or rows, and the window's that they cover.
struct PlaneRun {
    int first = 0;
    int count = 0;
    int shown_first = 0;
    int shown_count = 0;
};

std::vector<PlaneRun> runs_along(double origin, double step, int first, int end, int low,
                                 int high) {
    // Or rounding errors would shake a plane that stands just between two pixels.
    const int start = rounded(std::round(origin * 1024) / 1024);
    const auto edge = [&](int pixel) { return start + rounded(pixel * step); };
    while (first < end && edge(first + 1) <= low) ++first;
    while (first < end && edge(end - 1) >= high) --end;

    std::vector<PlaneRun> runs;
    const auto add = [&](int from, int to) {
        const int shown = std::max(edge(from), low);
        const int count = std::min(edge(to), high) - shown;
        if (from < to && count > 0) runs.push_back({from, to - from, shown, count});
    };
    const int whole_first = first < end && edge(first) < low ? first + 1 : first;
    const int whole_end = whole_first < end && edge(end) > high ? end - 1 : end;
    add(first, whole_first);
    add(whole_first, whole_end);
    add(whole_end, end);
    return runs;
}

} // namespace

std::vector<Plane::Piece> Plane::pieces(int window_scale) const {
    const Vec2 origin = (corner + shift) * window_scale;
    const double step = scale * window_scale;
    const auto columns = runs_along(origin.x, step, ink.x, ink.right(), clip.x * window_scale,
                                    clip.right() * window_scale);
    std::vector<Piece> all;
    for (const PlaneRun& y : runs_along(origin.y, step, ink.y, ink.bottom(), clip.y * window_scale,
                                        clip.bottom() * window_scale)) {
        for (const PlaneRun& x : columns) {
            all.push_back({{x.first, y.first, x.count, y.count},
                           {x.shown_first, y.shown_first, x.shown_count, y.shown_count}});
        }
    }
    return all;
}

bool Plane::needs_filter(int window_scale) const {
    const int per_pixel = rounded(1 / scale);
    return per_pixel > 1 && window_scale % per_pixel != 0;
}

void Plane::copy_straight(Area area, std::vector<Pixel>& out) const {
    out.clear();
    for (int y = area.y; y < area.bottom(); ++y)
        out.insert(out.end(), image->row(y) + area.x, image->row(y) + area.right());
    for (Pixel& pixel : out) {
        const Pixel alpha = pixel >> 24;
        if (alpha != 0 && alpha != 255) pixel = std::bit_cast<Pixel>(to_color(pixel));
    }
}

} // namespace troupe
