#pragma once

#include "gfx/scroll.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// Gives each thing in a stage the shift that takes it from its whole pixel to where an unrounded
/// camera would show it. Things that differ in that end up on different planes.
///
/// What the camera follows is also put at its own unrounded place. On whole pixels of a world that
/// glides, it would shake against the window.
class ScrollPlanes {
public:
    ScrollPlanes(Scroll& scroll, const Stage& stage, const Camera::Shot& shot, double slice);

    /// With all that a shift may uncover.
    Area with_margin(Area view) const {
        const int margin = scroll_.is_smooth() ? Scroll::margin : 0;
        return {view.x - margin, view.y - margin, view.width + 2 * margin,
                view.height + 2 * margin};
    }

    // Each comes before such a thing is drawn.

    void for_world() {
        if (splits_) scroll_.shift(-fraction_);
    }
    void for_layer(int layer);
    void for_actor(ActorId id) {
        if (splits_) scroll_.shift(shift_of(id));
    }
    /// All else goes with the world, though layers and actors are drawn again for their glow.
    void end_on_world() {
        for_world();
        splits_ = false;
    }

private:
    /// A body that is followed, and all that is placed from the same pixel as it.
    struct Group {
        BodyId anchor;
        Vec2 shift;
    };

    Vec2 shift_of(ActorId id) const;

    Scroll& scroll_;
    const Stage& stage_;
    bool splits_;
    Vec2 eye_;
    Vec2 fraction_;
    std::vector<Group> groups_;
};

} // namespace troupe::detail
