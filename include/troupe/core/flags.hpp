#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A set of up to 64 flags. `Kind` only keeps sets of different things apart.
template <class Kind>
struct Flags {
    std::uint64_t bits = 0;

    static constexpr Flags all() { return {~std::uint64_t{0}}; }

    constexpr bool operator==(const Flags&) const = default;
    constexpr explicit operator bool() const { return bits != 0; }
    /// Whether at least one of those is set.
    constexpr bool any(Flags of) const { return (bits & of.bits) != 0; }
    /// Whether all of those are set.
    constexpr bool has(Flags every) const { return (bits & every.bits) == every.bits; }
    constexpr Flags operator~() const { return {~bits}; }
    constexpr Flags operator|(Flags other) const { return {bits | other.bits}; }
    constexpr Flags operator&(Flags other) const { return {bits & other.bits}; }
    constexpr Flags& operator|=(Flags other) { return *this = *this | other; }
    constexpr Flags& operator&=(Flags other) { return *this = *this & other; }

    TROUPE_FIELDS(bits)
};

/// What a body or a cell is to others. A world names them.
using Tags = Flags<struct TagKind>;

/// Gives each name a bit of its own, in order of first use.
class FlagNames {
public:
    /// `noun` is what errors call one flag, and must outlive the table: a literal.
    explicit FlagNames(std::string_view noun) : noun_(noun) {}

    /// The name's bit, new if need be. Refuses an empty name, and a 65th.
    std::uint64_t claim(std::string_view name);
    /// The name's bit, or 0 if it has none.
    std::uint64_t find(std::string_view name) const;
    std::vector<std::string> names_of(std::uint64_t bits) const;
    const std::vector<std::string>& names() const { return names_; }

private:
    std::string_view noun_;
    std::vector<std::string> names_;

    TROUPE_FIELDS(names_)
};

} // namespace troupe
