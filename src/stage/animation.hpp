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
    if (!record.has(fixed_facing | mirrored | steep)) [[likely]] {
        record.state = faced(record.state);
    } else if (!record.has(fixed_facing | mirrored)) {
        const States aside = record.state & (state::moving_left | state::moving_right);
        record.state = faced(record.state & ~aside) | aside;
    }
}

/// Picks what the actor's state calls for, and shows its first frame. No event is sent yet.
void start_animation(const Repertoire& repertoire, ActorRecord& record);

/// The slow half of `animate`: a new state, or a frame whose time is up.
void change_animation(Stage& stage, Context& ctx, ActorId id);

inline void animate(Stage& stage, Context& ctx, ActorId id, ActorRecord& record) {
    record.set(entered, false);
    if (record.state == record.animated && record.time_left > 1000) {
        record.time_left -= 1000;
    } else {
        change_animation(stage, ctx, id);
    }
}

} // namespace troupe::detail
