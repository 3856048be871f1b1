#pragma once

#include <chrono>

namespace troupe {

/// Where a loop gets its time. Tests give it one that never really sleeps.
class Clock {
public:
    virtual ~Clock() = default;

    /// Time since any fixed moment.
    virtual std::chrono::nanoseconds now() = 0;
    virtual void sleep(std::chrono::nanoseconds time) = 0;
};

/// The machine's monotonic clock.
class SteadyClock final : public Clock {
public:
    std::chrono::nanoseconds now() override;
    void sleep(std::chrono::nanoseconds time) override;
};

/// A clock that moves only when it is told to, or slept on.
class ManualClock final : public Clock {
public:
    std::chrono::nanoseconds now() override { return now_; }
    void sleep(std::chrono::nanoseconds time) override { advance(time); }
    void advance(std::chrono::nanoseconds time) { now_ += time; }

private:
    std::chrono::nanoseconds now_{};
};

} // namespace troupe
