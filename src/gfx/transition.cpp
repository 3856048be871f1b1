#include <troupe/gfx/transition.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

double held_share(double share) { return share > 0 ? std::min(share, 1.0) : 0; }

Point signs_of(Point way) {
    const Point signs{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
    return signs == Point{} ? Point{1, 0} : signs;
}

/// Measures places in an area along a way, from 0 at the corner where that begins.
struct Sweep {
    Size size;
    Point way;

    int length() const { return std::abs(way.x) * size.width + std::abs(way.y) * size.height; }
    int along(Point at) const {
        return (way.x < 0 ? size.width - 1 - at.x : way.x * at.x) +
               (way.y < 0 ? size.height - 1 - at.y : way.y * at.y);
    }
};

// Each of these covers that much of a canvas whose visible part begins at (0, 0).

void cover_by_wipe(Canvas& canvas, Sweep sweep, double amount, Color color) {
    const int width = sweep.size.width;
    const int edge = rounded(sweep.length() * amount);
    for (int y = 0; y < sweep.size.height; ++y) {
        const int ahead = edge - sweep.along({sweep.way.x < 0 ? width - 1 : 0, y});
        const int covered = sweep.way.x == 0 && ahead > 0 ? width : std::clamp(ahead, 0, width);
        canvas.fill_rect({sweep.way.x < 0 ? width - covered : 0, y, covered, 1}, color);
    }
}

void cover_by_iris(Canvas& canvas, Size size, Vec2 center, double amount, Color color) {
    const Vec2 farthest{std::max(center.x, size.width - center.x),
                        std::max(center.y, size.height - center.y)};
    const double radius = length(farthest) * (1 - amount);
    for (int y = 0; y < size.height; ++y) {
        const double down = y + 0.5 - center.y;
        const double half = std::sqrt(std::max(radius * radius - down * down, 0.0));
        const int right = std::max(rounded(center.x + half), 0);
        canvas.fill_rect({0, y, rounded(center.x - half), 1}, color);
        canvas.fill_rect({right, y, size.width - right, 1}, color);
    }
}

void cover_by_diamonds(Canvas& canvas, Sweep sweep, double amount, Color color) {
    const int half = std::max(sweep.size.height / 18, 4);
    for (int top = 0; top < sweep.size.height; top += 2 * half) {
        for (int left = 0; left < sweep.size.width; left += 2 * half) {
            const double delay = 1.0 * sweep.along({left, top}) / sweep.length();
            const int reach = rounded(2 * half * held_share(2 * amount - delay));
            if (reach == 2 * half) {
                canvas.fill_rect({left, top, 2 * half, 2 * half}, color);
                continue;
            }
            for (int row = 0; row < std::min(reach, half); ++row) {
                const int arm = std::min(reach - row, half);
                for (const int y : {half - 1 - row, half + row})
                    canvas.fill_rect({left + half - arm, top + y, 2 * arm, 1}, color);
            }
        }
    }
}

} // namespace

void Transition::cover(Canvas& canvas, double share) const {
    share = held_share(share);
    const double amount = 1 - std::abs(2 * share - 1);
    const Area area = canvas.visible();
    if (amount == 0 || area.empty()) return;
    const Color ink = color.value_or(black);
    // What is revealed first is what was covered first.
    const Sweep sweep{area.size(), share < 0.5 ? signs_of(toward) : -signs_of(toward)};
    Canvas local = canvas.seen_from(-area.corner());
    switch (kind) {
    case Kind::fade:
        return canvas.fill_rect(area,
                                ink.with_alpha(static_cast<std::uint8_t>(rounded(ink.a * amount))));
    case Kind::iris: {
        const Vec2 middle =
            center ? to_vec(*center) - to_vec(area.corner()) : to_vec(area.size()) / 2;
        return cover_by_iris(local, area.size(), middle, amount, ink);
    }
    case Kind::diamonds: return cover_by_diamonds(local, sweep, amount, ink);
    case Kind::wipe:
    case Kind::slide: return cover_by_wipe(local, sweep, amount, ink);
    }
}

double Transition::slid(double share) {
    share = held_share(share);
    return share * share * (3 - 2 * share);
}

void Transition::draw(Canvas& canvas, const Image& first, const Image& second, double share) const {
    share = held_share(share);
    const Area area = canvas.visible();
    if (kind != Kind::slide) {
        canvas.draw(share < 0.5 ? first : second, area.corner());
        return cover(canvas, share);
    }
    const Point way = signs_of(toward);
    if (way.x != 0 && way.y != 0) canvas.fill_rect(area, color.value_or(black));
    const Point apart{way.x * area.width, way.y * area.height};
    const Point gone = rounded(to_vec(apart) * slid(share));
    canvas.clipped(area.moved(-gone)).draw(first, area.corner() - gone);
    canvas.clipped(area.moved(apart - gone)).draw(second, area.corner() + apart - gone);
}

} // namespace troupe
