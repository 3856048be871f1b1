#pragma once

#include "world/area_index.hpp"

#include <troupe/stage/actor.hpp>

namespace troupe::detail {

/// Finds actors by their sprites' slices, through the world's index of bodies. All that it keeps is
/// how far a slice can be from its body, which is worked out in each tick that asks. It is no
/// state.
class SliceSearch {
public:
    /// In slot order: all whose slices may be in the region, and some others.
    std::vector<ActorId> near(const Stage& stage, Rect region) const;
    /// The actor is new, or its box, look or character is about to change.
    void note_change(ActorId actor) {
        if (measured_at_ < 0) return;
        changed_.push_back(actor);
        if (changed_.size() > most_changes_) forget();
    }
    void forget() {
        measured_at_ = -1;
        changed_.clear();
    }

private:
    void measure(const Stage& stage, ActorId id) const;

    mutable std::int64_t measured_at_ = -1;
    mutable std::size_t most_changes_ = 0; // with more, measuring all again is as quick
    mutable double reach_ = 0;
    mutable AreaIndex strays_; // with no box to be found by, or a very long reach
    mutable std::vector<ActorId> changed_;
};

/// How far the corners of a sprite's slices get from the middle of its frame.
double slice_radius(const Sprite& sprite);

} // namespace troupe::detail
