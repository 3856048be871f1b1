#pragma once

#include <troupe/core/value.hpp>

#include <memory>
#include <utility>

namespace troupe {

/// A value kept on the heap that still copies like a value. It lets a class hide its state from
/// its header, or keep rarely used state out of a hot record. Empty by default and after a move.
template <class T>
class Boxed {
public:
    using is_box = void; // NOLINT(*-identifier-naming): it is described as an optional

    Boxed() = default;
    explicit Boxed(T value) : value_(std::make_unique<T>(std::move(value))) {}
    Boxed(const Boxed& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed& other) {
        if (this == &other) return *this;
        if (value_ && other) {
            *value_ = *other; // keeps the buffers that the value already has
        } else {
            *this = Boxed(other);
        }
        return *this;
    }
    Boxed& operator=(Boxed&&) noexcept = default;
    ~Boxed() = default;

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }
    std::size_t heap_bytes() const { return value_ ? sizeof(T) + heap_bytes_of(*value_) : 0; }

private:
    std::unique_ptr<T> value_;
};

} // namespace troupe
