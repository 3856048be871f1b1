#pragma once

#include <troupe/gfx/image.hpp>

namespace troupe::detail {

/// Room to work in, which only grows, so that a frame like the last allocates nothing.
template <class T>
class ScratchBuffer {
public:
    /// On a cache line, and holding whatever was left there.
    T* take(std::int64_t count) {
        if (count > std::ssize(items_)) items_.resize(static_cast<std::size_t>(count + count / 4));
        return items_.data();
    }

private:
    std::vector<T, LineAligned<T>> items_;
};

} // namespace troupe::detail
