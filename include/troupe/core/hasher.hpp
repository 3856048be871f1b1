#pragma once

#include <troupe/core/detail/parts.hpp>
#include <troupe/core/flags.hpp>
#include <troupe/core/geometry.hpp>

#include <bit>
#include <cstdint>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace troupe {

/// Spreads every bit of a number over all 64 (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Two numbers as one, which a hasher adds in the time of either.
constexpr std::uint64_t pack_words(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32 | low;
}

/// A checksum of values, the same on every platform: it takes fields, never raw memory.
class Hasher {
public:
    /// What a hasher came across.
    struct Survey {
        /// Each type that it could not see into, once.
        std::vector<const std::type_info*> unseen;
        /// The address of each stage, world and other value that hides its state.
        std::vector<const void*> wrappers;
    };

    Hasher() = default;
    /// The survey must outlive it.
    explicit Hasher(Survey* survey) : survey_(survey) {}

    /// Adds numbers, enums, text, standard containers, plain aggregates, and types with a
    /// `TROUPE_FIELDS` line or a `hash(Hasher&) const`. Anything else adds nothing.
    template <class... Values>
    Hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    /// Of all that has been added so far.
    std::uint64_t value() const { return scramble(state_); }

private:
    // One-to-one in both the state and the bits, so a single difference is never lost.
    void mix(std::uint64_t bits) { state_ = (std::rotl(state_, 27) ^ bits) * 0x9e3779b97f4a7c15; }
    void add_text(std::string_view text);
    void note_unseen(const std::type_info& type);

    template <class T>
    void add_one(const T& value) {
        using enum ValueKind;
        constexpr ValueKind kind = detail::kind_of<T>();
        if constexpr (std::same_as<T, char>) {
            mix(static_cast<unsigned char>(value)); // signed on x86, unsigned on Arm
        } else if constexpr (kind == flag || kind == integer) {
            mix(static_cast<std::uint64_t>(value));
        } else if constexpr (kind == real) {
            mix(std::bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0)); // -0 is 0
        } else if constexpr (kind == text) {
            add_text(value);
        } else if constexpr (detail::Wrapper<T>) {
            if (survey_ != nullptr) survey_->wrappers.push_back(&value);
            value.described().hash(*this);
        } else if constexpr (kind == unseen) {
            note_unseen(typeid(T));
        } else if constexpr (requires { value.hash_packed(*this); }) {
            value.hash_packed(*this); // all that its fields hold, in fewer words: for long tables
        } else if constexpr (kind == record || kind == opaque) {
            if constexpr (kind == record)
                visit_fields(value, [this](const auto&... fields) { this->add(fields...); });
            if constexpr (detail::SelfHashing<T>) value.hash(*this);
        } else {
            add_parts(value);
        }
    }

    // Each part has a chain of its own, so that the processor can work on several at once.
    template <class T>
    void add_parts(const T& value) {
        std::uint64_t total = 0;
        detail::for_each_part(value, [&]<class Key>(const Key& key, const auto& part) {
            Hasher own(survey_);
            if constexpr (!std::same_as<Key, detail::Position>) own.add_one(key);
            own.add_one(part);
            if constexpr (detail::Unordered<T>) {
                total += own.value();
            } else {
                mix(own.state_);
                ++total;
            }
        });
        mix(total);
    }

    std::uint64_t state_ = 0x6570756f7274;
    Survey* survey_ = nullptr;
};

} // namespace troupe
