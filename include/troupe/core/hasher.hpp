#pragma once

#include <troupe/core/flags.hpp>
#include <troupe/core/geometry.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace troupe {

/// Spreads every bit of a number over all 64 (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// A checksum of values, the same on every platform: it takes fields, never raw memory.
class Hasher {
public:
    /// Adds numbers, enums, text, geometry, flags, anything with `hash(Hasher&) const`, and
    /// ranges of those.
    template <class... Values>
    Hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    std::uint64_t value() const { return state_; }

private:
    void mix(std::uint64_t bits) { state_ = scramble(state_ ^ bits) + 0x9e3779b97f4a7c15; }

    void add_one(Vec2 v) { add(v.x, v.y); }
    void add_one(Point p) { add(p.x, p.y); }
    void add_one(const Rect& r) { add(r.corner(), r.size()); }
    template <class Kind>
    void add_one(Flags<Kind> flags) {
        mix(flags.bits);
    }

    template <class T>
    void add_one(const T& value) {
        if constexpr (requires { value.hash(*this); }) {
            value.hash(*this);
        } else if constexpr (std::same_as<T, char>) {
            mix(static_cast<unsigned char>(value)); // signed on x86, unsigned on Arm
        } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
            mix(static_cast<std::uint64_t>(value));
        } else if constexpr (std::floating_point<T>) {
            mix(std::bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0)); // -0 is 0
        } else {
            for (const auto& element : value) add_one(element);
            mix(std::size(value));
        }
    }

    std::uint64_t state_ = 0x6570756f7274;
};

} // namespace troupe
