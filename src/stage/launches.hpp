#pragma once

#include <troupe/stage/actor.hpp>

namespace troupe::detail {

struct Launch {
    Vec2 left; // of its velocity
    double drag = 0;
    int stun_ticks = 0;
    int ticks = 0; // since it began

    bool stuns() const { return ticks < stun_ticks; }

    TROUPE_FIELDS(left, drag, stun_ticks, ticks)
};

/// After the controllers: takes the drag off each launch, and ends those that are spent.
void fade_launches(Stage& stage, double dt);
/// After steering has become thrust: takes that away from the stunned.
void hold_stunned(Stage& stage);

} // namespace troupe::detail
