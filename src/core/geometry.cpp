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

Area unite(Area a, Area b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

} // namespace troupe
