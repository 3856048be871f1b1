#include "stage/animator.hpp"

#include <limits>
#include <utility>

namespace troupe::detail {
namespace {

// What an animator with nothing to change to waits for, so that its ticks stay quiet.
constexpr std::int32_t for_ever = std::numeric_limits<std::int32_t>::max();

// A turn is a change of facing, and of the movement bits that cause it, and of nothing else.
bool is_a_turn(States before, States after, States relevant) {
    const States changed{before.bits ^ after.bits};
    return changed.any(state::facing) &&
           !changed.any(relevant & ~(state::facing | state::moving)) &&
           before.any(state::moving) == after.any(state::moving);
}

} // namespace

void Animator::start(const AnimationTable& table, States state) {
    state_ = state;
    clip_ = static_cast<std::int16_t>(table.clip_for(state));
    step_ = 0;
    time_left_ = 0;
    played_out_ = false;
    starting_ = true;
    show(clip_ < 0 ? 0 : clip_in(table).cycle[0].frame);
}

// A turn keeps the phase.
void Animator::follow_state(const AnimationTable& table, States state) {
    const States before = std::exchange(state_, state);
    const int clip = table.clip_for(state);
    if (clip == clip_) return;
    if (clip < 0 || clip_ < 0 || !is_a_turn(before, state, table.relevant))
        return start(table, state);
    const Clip& next = table.clips[static_cast<std::size_t>(clip)];
    if (played_out_ && next.length == 0) return start(table, state);
    clip_ = static_cast<std::int16_t>(clip);
    if (next.length == 0) {
        step_ %= static_cast<std::uint32_t>(next.cycle.size());
    } else if (played_out_ || step_ >= next.length) {
        step_ = next.length - 1;
    }
    show(step_in(next).frame);
}

bool Animator::tick(const AnimationTable& table, States state, int rate) {
    if (state != state_) follow_state(table, state);
    if (clip_ < 0 || played_out_) {
        time_left_ = for_ever;
        return false;
    }
    if (!starting_) {
        time_left_ -= 1000;
        return next_event(table, rate);
    }
    starting_ = false;
    entered_ = true;
    time_left_ = step_in(clip_in(table)).milliseconds * rate;
    return true;
}

void Animator::take_step(const Clip& clip, int rate) {
    const std::uint32_t next = step_ + 1;
    if (next == clip.length) {
        played_out_ = true;
    } else {
        step_ = clip.length == 0 && next == clip.cycle.size() ? 0 : next;
        time_left_ += step_in(clip).milliseconds * rate;
        entered_ = true;
    }
}

} // namespace troupe::detail
