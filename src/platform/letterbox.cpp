#include <troupe/platform/platform.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

Area letterbox(Size frame, Size window) {
    const double fit =
        std::min(1.0 * window.width / frame.width, 1.0 * window.height / frame.height);
    const auto [width, height] = rounded(to_vec(frame) * (fit >= 1 ? std::floor(fit) : fit));
    return {(window.width - width) / 2, (window.height - height) / 2, std::max(width, 1),
            std::max(height, 1)};
}

} // namespace troupe
