#include <troupe/core/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

int rounded(double value) {
    if (std::isnan(value)) return 0;
    const double raised = std::clamp(value, -1e9, 1e9) + 0.5;
    const auto whole = static_cast<int>(raised);
    return whole - static_cast<int>(whole > raised);
}

} // namespace troupe
