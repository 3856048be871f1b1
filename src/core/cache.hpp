#pragma once

namespace troupe::detail {

/// What has been worked out from a game's state, and is no part of it. A copy begins without it,
/// and one that is assigned over calls `T::clear`, which may keep its memory.
template <class T>
class Cache {
public:
    Cache() = default;
    Cache(const Cache& /*other*/) {}
    Cache& operator=(const Cache& other) {
        if (this != &other) clear();
        return *this;
    }
    ~Cache() = default;

    T& operator*() const { return value_; }
    T* operator->() const { return &value_; }
    void clear() { value_.clear(); }

private:
    mutable T value_{};
};

} // namespace troupe::detail
