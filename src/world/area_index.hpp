#pragma once

#include <troupe/core/boxed.hpp>
#include <troupe/world/world.hpp>

namespace troupe::detail {

class BodyIndex;

/// Finds bodies by an area that goes about with each. It is for those that the world's own index
/// would miss: that has no body without a box, and knows nothing of what lies far outside one.
class AreaIndex {
public:
    AreaIndex();
    AreaIndex(const AreaIndex& other);
    AreaIndex& operator=(const AreaIndex& other);
    ~AreaIndex();

    /// `around` is from its position. One that is added again has both areas.
    void add(const World& world, BodyId body, Rect around);
    void clear();
    bool empty() const { return entries_.empty(); }

    /// Appends those whose area may overlap the region, in no order. Some may have gone.
    void find(const World& world, Rect region, std::vector<BodyId>& found);

private:
    struct Entry {
        BodyId body;
        Rect around;

        Box area_in(const World& world) const;
    };

    std::vector<Entry> entries_;
    std::vector<Box> areas_;
    std::uint64_t placed_at_ = 0; // by `WorldAccess::motions`
    Boxed<BodyIndex> index_;      // from the first entry on
};

} // namespace troupe::detail
