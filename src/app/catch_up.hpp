#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>

namespace troupe::detail {

/// Paces what `--resume` does between its ticks, by the clock, since a tick may take any time. A
/// short run is over before anything is shown or said.
class CatchUp {
public:
    using Time = std::chrono::nanoseconds;

    CatchUp(std::int64_t ticks, Time start) : ticks_(ticks), start_(start) {}

    bool should_poll(Time now) { return is_due(polled_, now, std::chrono::milliseconds(20)); }
    /// Seldom, since showing a frame may wait for the display.
    bool should_show(Time now) { return is_due(shown_, now, std::chrono::milliseconds(250)); }
    bool should_say(Time now) { return is_due(said_, now, std::chrono::seconds(2)); }

    /// "tick 900 of 3600, 6 s left"
    std::string progress(std::int64_t played, Time now) const {
        const double each = std::chrono::duration<double>(now - start_).count() /
                            static_cast<double>(std::max<std::int64_t>(played, 1));
        return fmt::format("tick {} of {}, {:.0f} s left", played, ticks_,
                           std::ceil(each * static_cast<double>(ticks_ - played)));
    }

private:
    static bool is_due(Time& last, Time now, Time interval) {
        if (now - last < interval) return false;
        last = now;
        return true;
    }

    std::int64_t ticks_;
    Time start_;
    Time polled_ = start_;
    Time shown_ = start_;
    Time said_ = start_;
};

} // namespace troupe::detail
