#include "audio/filters.hpp"

#include <troupe/core/trig.hpp>

#include <cmath>
#include <numeric>
#include <span>

namespace troupe::detail {
namespace {

// Sounds of a low rate are mostly square waves and noise, which a sinc would dull and make ring.
constexpr double largest_cubic_step = 0.5;

double largest_step_beside(double step) {
    if (step <= largest_cubic_step) return largest_cubic_step;
    double largest = 1;
    while (largest < step) largest *= 1.18920712; // just over the fourth root of 2
    return largest;
}

std::size_t taps_for(double largest_step) {
    if (largest_step <= largest_cubic_step) return 4;
    return 4 * static_cast<std::size_t>(std::ceil(6 * largest_step));
}

double catmull_rom(double distance) {
    const double x = std::abs(distance);
    return x < 1 ? 1 + x * x * (1.5 * x - 2.5) : 2 + x * (x * (2.5 - 0.5 * x) - 4);
}

/// From -1 to 1, and not to scale. With a beta of 6, what gets through is about 63 dB down.
double kaiser_window(double x) {
    const double half_squared = 9 * (1 - x * x);
    double sum = 1;
    for (int k = 12; k > 0; --k) sum = 1 + sum * half_squared / (k * k);
    return sum;
}

double sinc(double x) { return x == 0 ? 1 : sine(pi * x) / (pi * x); }

PolyphaseFilter make_filter(double largest_step) {
    PolyphaseFilter filter{taps_for(largest_step),
                           static_cast<std::size_t>(std::ceil(512 / std::max(largest_step, 1.0)))};
    // Going down, the whole slope must lie under the new limit. Otherwise whole frames stay as they
    // are.
    const double band = largest_step > 1 ? 0.84 / largest_step : 1;
    const double half = static_cast<double>(filter.taps) / 2;
    filter.weights.resize(filter.taps * (filter.phases + 1));
    for (std::size_t phase = 0; phase <= filter.phases; ++phase) {
        const auto row = std::span(filter.weights).subspan(phase * filter.taps, filter.taps);
        double x = 1 - half - static_cast<double>(phase) / static_cast<double>(filter.phases);
        for (float& weight : row) {
            weight = static_cast<float>(largest_step <= largest_cubic_step
                                            ? catmull_rom(x)
                                            : sinc(x * band) * kaiser_window(x / half));
            ++x;
        }
        const double sum = std::accumulate(row.begin(), row.end(), 0.0);
        for (float& weight : row) weight = static_cast<float>(weight / sum);
    }
    return filter;
}

} // namespace

const PolyphaseFilter& FilterBank::for_step(double step) {
    const double largest = largest_step_beside(step);
    PolyphaseFilter& filter = filters_[largest];
    if (filter.taps == 0) filter = make_filter(largest);
    return filter;
}

std::size_t FilterBank::reach(double step) { return taps_for(largest_step_beside(step)) / 2; }

} // namespace troupe::detail
