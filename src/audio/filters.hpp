#pragma once

#include <cstddef>
#include <map>
#include <vector>

// A step is how many of a sound's frames pass in each of the mixer's.
namespace troupe::detail {

/// The weights of the frames around a point, for each place between two.
struct PolyphaseFilter {
    /// A multiple of 4. Half lie after the point.
    std::size_t taps = 0;
    std::size_t phases = 0;
    /// A row of taps for each phase, and one for the next whole frame.
    std::vector<float> weights{};
};

/// Makes each filter when it is first needed. One serves a quarter of an octave of steps.
class FilterBank {
public:
    /// It takes out all that would lie above half the mixer's rate, and so fold back as an alias.
    const PolyphaseFilter& for_step(double step);
    /// No filter for a step up to this one looks at more frames to each side.
    static std::size_t reach(double step);

private:
    std::map<double, PolyphaseFilter> filters_; // by the largest step that they serve
};

} // namespace troupe::detail
