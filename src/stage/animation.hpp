#pragma once

#include "stage/state.hpp"

// The default facing and animation. The common case, a tick in which nothing changes, is inline.
namespace troupe::detail {

/// Facing follows movement, horizontal first, and is kept on stopping.
inline States faced(States now) {
    using namespace state;
    const auto only = [&](States one, States other) { return (now & (one | other)) == one; };
    const States kept = now & ~facing;
    if (only(moving_left, moving_right)) return kept | face_left;
    if (only(moving_right, moving_left)) return kept | face_right;
    if (only(moving_up, moving_down)) return kept | face_up;
    if (only(moving_down, moving_up)) return kept | face_down;
    return now;
}

inline void face(ActorRecord& record) {
    if (!record.has(fixed_facing | mirrored_child | mostly_vertical)) [[likely]] {
        record.state = faced(record.state);
    } else if (!record.has(fixed_facing | mirrored_child)) {
        const States aside = record.state & (state::moving_left | state::moving_right);
        record.state = faced(record.state & ~aside) | aside;
    }
}

/// The slow half of `animate`: a new state, or a frame whose time is up.
void change_frames(Stage& stage, Context& ctx, ActorId id);

inline void animate(Stage& stage, Context& ctx, ActorId id, ActorRecord& record) {
    if (!record.animator.tick_quietly(record.state)) change_frames(stage, ctx, id);
}

} // namespace troupe::detail
