#pragma once

namespace troupe::detail {

/// What a lookup has worked out from a stage. It is no state, so a copy begins without it, and a
/// game that never asks pays nothing.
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
    void clear() { value_ = {}; }

private:
    mutable T value_{};
};

} // namespace troupe::detail
