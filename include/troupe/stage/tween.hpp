#pragma once

#include <troupe/core/hasher.hpp>

#include <cstdint>

namespace troupe {

enum class Ease : std::uint8_t {
    linear,
    in,
    out,
    in_out,
    overshoot, // goes a little past the end, and settles back
};

/// A number that goes from one value to another over some ticks. Give it to a stage or an actor to
/// run, or keep it as a field and call `tick` yourself.
struct Tween {
    double from = 0;
    double to = 1;
    int ticks = 30;
    Ease ease = Ease::linear;
    int elapsed = 0;

    /// Exactly `to` once it is done.
    double value() const;
    bool done() const { return elapsed >= ticks; }
    /// Moves on by a tick, and gives the new value.
    double tick() {
        if (!done()) ++elapsed;
        return value();
    }

    TROUPE_FIELDS(from, to, ticks, ease, elapsed)
};

/// Names a timer, a running tween or a running sequence of a stage. The default names none.
enum class TimerId : std::uint64_t {};

} // namespace troupe
