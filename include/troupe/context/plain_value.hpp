#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <variant>

namespace troupe {

/// True or false, a whole number, a number or text: what a game's flag or an announcement holds.
class PlainValue {
public:
    using Held = std::variant<bool, std::int64_t, double, std::string>;

    PlainValue() = default;
    // NOLINTBEGIN(*-explicit-*): each of these is a plain value
    template <class T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    PlainValue(T value) : held_(static_cast<HeldAs<T>>(value)) {}
    PlainValue(std::string text) : held_(std::move(text)) {}
    PlainValue(std::string_view text) : held_(std::string(text)) {}
    PlainValue(const char* text) : held_(std::string(text)) {}
    // NOLINTEND(*-explicit-*)

    /// As a `bool`, a number, an enum or a `std::string`. Refuses a type that cannot hold it, and
    /// then calls it `name`.
    template <class T>
    T as(std::string_view name = "the value") const {
        const auto* whole = std::get_if<std::int64_t>(&held_);
        if constexpr (std::is_same_v<HeldAs<T>, std::int64_t>) {
            if (whole != nullptr && static_cast<std::int64_t>(static_cast<T>(*whole)) == *whole)
                return static_cast<T>(*whole);
        } else if (const auto* same = std::get_if<HeldAs<T>>(&held_)) {
            return static_cast<T>(*same);
        }
        if constexpr (std::is_floating_point_v<T>) {
            if (whole != nullptr) return static_cast<T>(*whole);
        }
        refuse(name);
    }
    const Held& held() const { return held_; }
    /// For a message: text comes in quotes.
    std::string to_text() const;

    bool operator==(const PlainValue&) const = default;

private:
    template <class T>
    using HeldAs =
        std::conditional_t<std::is_same_v<T, bool> || std::is_class_v<T>, T,
                           std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>>;

    [[noreturn]] void refuse(std::string_view name) const;

    Held held_;

    TROUPE_FIELDS(held_)
};

/// A game's own flags, by name.
using FlagValues = std::map<std::string, PlainValue, std::less<>>;

/// What `Context::announce` was given.
struct Announcement {
    std::string name;
    PlainValue value;

    bool operator==(const Announcement&) const = default;
};

} // namespace troupe
