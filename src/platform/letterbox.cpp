#include <troupe/platform/platform.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

Area letterbox(Size frame, Size window, Scaling scaling) {
    const double fit =
        std::min(1.0 * window.width / frame.width, 1.0 * window.height / frame.height);
    const bool is_whole = fit >= 1 && scaling == Scaling::whole;
    const auto [width, height] = rounded(to_vec(frame) * (is_whole ? std::floor(fit) : fit));
    return {(window.width - width) / 2, (window.height - height) / 2, std::max(width, 1),
            std::max(height, 1)};
}

} // namespace troupe
