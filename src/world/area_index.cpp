#include "world/area_index.hpp"

#include "world/access.hpp"
#include "world/body_index.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

/// As `BodyIndex` wants them.
struct IndexedAreas {
    std::span<const Box> reach;

    Slot count() const { return static_cast<Slot>(reach.size()); }
};

BodyIndex::Node node_of(const IndexedAreas& areas, Slot slot) {
    return {.bounds = areas.reach[slot]};
}

// What lies past the world's limits is held at them, where it still meets all else that does.
Box units_around(Rect rect) {
    const auto unit = [](double pixels, double otherwise) {
        const double held = std::isnan(pixels) ? otherwise : pixels;
        return static_cast<Unit>(to_units(std::clamp(held, -max_edge, max_edge)));
    };
    const Box box{{unit(rect.x, -max_edge), unit(rect.y, -max_edge)},
                  {unit(rect.right(), max_edge), unit(rect.bottom(), max_edge)}};
    return grown(box, {2, 2});
}

} // namespace

AreaIndex::AreaIndex() = default;
AreaIndex::AreaIndex(const AreaIndex& other) = default;
AreaIndex& AreaIndex::operator=(const AreaIndex& other) = default;
AreaIndex::~AreaIndex() = default;

Box AreaIndex::Entry::area_in(const World& world) const {
    return world.contains(body) ? units_around(around.moved(world[body].position())) : nowhere;
}

void AreaIndex::add(const World& world, BodyId body, Rect around) {
    if (!index_) index_ = Boxed(BodyIndex());
    areas_.push_back(entries_.emplace_back(Entry{body, around}).area_in(world));
    index_->displace(static_cast<Slot>(areas_.size() - 1));
}

void AreaIndex::clear() {
    entries_.clear();
    areas_.clear();
    if (index_) index_->clear();
}

void AreaIndex::find(const World& world, Rect region, std::vector<BodyId>& found) {
    if (empty()) return;
    if (const std::uint64_t now = WorldAccess::motions(world); placed_at_ != now) {
        placed_at_ = now;
        for (std::size_t i = 0; i < entries_.size(); ++i) areas_[i] = entries_[i].area_in(world);
        index_->clear();
    }
    index_->search(
        IndexedAreas{areas_}, units_around(region), [](const BodyIndex::Node&) { return true; },
        [&](Slot entry) { found.push_back(entries_[entry].body); });
}

} // namespace troupe::detail
