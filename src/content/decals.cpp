// Each decal is filed under the square that holds its top left corner, at the first level whose
// squares are at least its size. A view then looks at a few rows of squares on each level.
#include <troupe/content/map.hpp>

#include <troupe/core/trig.hpp>

#include <algorithm>

namespace troupe {
namespace {

int shift_of(int level) { return 6 + 2 * level; }

Area bounds_of(const Decal& decal) {
    Area bounds;
    const Rect& box = decal.box;
    for (const Vec2 corner : {box.corner(), Vec2{box.right(), box.y}, Vec2{box.x, box.bottom()},
                              box.corner() + box.size()}) {
        const Vec2 at =
            decal.turn == 0 ? corner : decal.pivot + rotated(corner - decal.pivot, decal.turn);
        bounds = unite(bounds, Area::of(rounded(at) - Point{1, 1}, {2, 2}));
    }
    return bounds;
}

} // namespace

Decals::Decals(std::vector<Decal> decals) : decals_(std::move(decals)) {
    for (std::uint32_t i = 0; i < decals_.size(); ++i) {
        const Area bounds = bounds_of(decals_[i]);
        int level = 0;
        while (level < 12 && std::max(bounds.width, bounds.height) > 1 << shift_of(level)) ++level;
        filed_.push_back({level, bounds.y >> shift_of(level), bounds.x >> shift_of(level), i});
        levels_ = std::max(levels_, level + 1);
    }
    std::ranges::sort(filed_);
}

std::vector<const Decal*> Decals::in(Area view) const {
    std::vector<const Decal*> found;
    for (int level = 0; level < levels_ && !view.empty(); ++level) {
        const int shift = shift_of(level);
        for (int row = (view.y >> shift) - 1; row <= view.bottom() >> shift; ++row) {
            const Filed first{level, row, (view.x >> shift) - 1, 0};
            const Filed end{level, row, (view.right() >> shift) + 1, 0};
            for (auto at = std::ranges::lower_bound(filed_, first); at != filed_.end() && *at < end;
                 ++at) {
                found.push_back(&decals_[at->decal]);
            }
        }
    }
    std::ranges::sort(found);
    return found;
}

} // namespace troupe
