#include <troupe/platform/platform.hpp>

namespace troupe {

int Platform::run(const std::function<std::optional<int>()>& frame) {
    for (;;) {
        if (const std::optional<int> status = frame()) return *status;
    }
}

} // namespace troupe
