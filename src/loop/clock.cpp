#include <troupe/loop/clock.hpp>

#include <thread>

namespace troupe {

std::chrono::nanoseconds SteadyClock::now() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

void SteadyClock::sleep(std::chrono::nanoseconds time) { std::this_thread::sleep_for(time); }

} // namespace troupe
