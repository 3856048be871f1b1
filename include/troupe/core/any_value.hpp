#pragma once

#include <troupe/core/detail/assignable.hpp>
#include <troupe/core/value.hpp>

#include <memory>

namespace troupe {

/// Holds one copyable value of any type, as `std::any` does, and keeps its description. Assigning
/// over a value of the same type keeps that one's address and buffers.
class AnyValue {
public:
    AnyValue() = default;
    template <class T>
    static AnyValue holding(T value) {
        AnyValue any;
        any.held_ = std::make_unique<Holder<T>>(std::move(value));
        return any;
    }
    AnyValue(const AnyValue& other) : held_(other.held_ ? other.held_->copy() : nullptr) {}
    AnyValue(AnyValue&&) noexcept = default;
    AnyValue& operator=(const AnyValue& other) {
        if (this == &other || (held_ && other.held_ && held_->assign(*other.held_))) return *this;
        return *this = AnyValue(other);
    }
    AnyValue& operator=(AnyValue&&) noexcept = default;
    ~AnyValue() = default;

    bool has_value() const { return held_ != nullptr; }
    /// Null unless it holds a value of that type.
    template <class T>
    T* find() {
        Held* held = held_.get();
        if (held == nullptr || typeid(*held) != typeid(Holder<T>)) return nullptr;
        return &static_cast<Holder<T>*>(held)->value;
    }
    template <class T>
    const T* find() const {
        return const_cast<AnyValue*>(this)->find<T>();
    }

    Value described() const { return held_ ? held_->described() : Value(); }
    std::size_t heap_bytes() const { return held_ ? held_->bytes() : 0; }

private:
    struct Held {
        virtual ~Held() = default;
        virtual std::unique_ptr<Held> copy() const = 0;
        virtual bool assign(const Held& other) = 0;
        virtual Value described() const = 0;
        virtual std::size_t bytes() const = 0;
    };

    template <class T>
    struct Holder final : Held {
        explicit Holder(T given) : value(std::move(given)) {}

        std::unique_ptr<Held> copy() const override { return std::make_unique<Holder>(value); }
        bool assign([[maybe_unused]] const Held& other) override {
            if constexpr (detail::is_surely_assignable<T>()) {
                const auto* same = dynamic_cast<const Holder*>(&other);
                if (same != nullptr) value = same->value;
                return same != nullptr;
            }
            return false;
        }
        Value described() const override { return Value::of(value); }
        std::size_t bytes() const override { return sizeof(Holder) + heap_bytes_of(value); }

        T value;
    };

    std::unique_ptr<Held> held_;
};

} // namespace troupe
