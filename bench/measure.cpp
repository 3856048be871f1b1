#include "bench.hpp"

#include "studio/heap.hpp"

#include <algorithm>
#include <chrono>

namespace troupe::bench {

std::vector<Timing> race(const std::vector<std::function<void()>>& contenders, int calls) {
    using Clock = std::chrono::steady_clock;
    const int stretch = std::max(calls / 4, 1);
    std::vector<std::vector<double>> times(contenders.size());
    for (int done = 0; done < calls; done += stretch) {
        for (std::size_t who = 0; who < contenders.size(); ++who) {
            for (int i = done; i < std::min(done + stretch, calls); ++i) {
                const auto start = Clock::now();
                contenders[who]();
                times[who].push_back(
                    std::chrono::duration<double, std::nano>(Clock::now() - start).count());
            }
        }
    }
    std::vector<Timing> timings;
    for (std::vector<double>& each : times) {
        std::ranges::sort(each);
        timings.push_back({each[each.size() / 2], each.back()});
    }
    return timings;
}

double heap_in_use() { return static_cast<double>(detail::heap_in_use()); }

} // namespace troupe::bench
