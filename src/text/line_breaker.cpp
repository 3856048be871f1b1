#include <troupe/text/line_breaker.hpp>

#include "text/unicode_tables.hpp"

#include <algorithm>
#include <array>

namespace troupe {
namespace {

using detail::BreakClass;

template <class... Classes>
constexpr bool among(BreakClass kind, Classes... classes) {
    return ((kind == classes) || ...);
}

// The numbers are those of the rules in UAX #14.
constexpr bool pair_may_break(BreakClass before, bool spaces, BreakClass after) {
    using enum BreakClass;
    if (among(after, bk, zw)) return false;                                 // 6, 7
    if (before == zw) return true;                                          // 8
    if (among(after, wj, cl, cp, ex, is, sy) || before == op) return false; // 11, 13, 14
    if (before == qu && after == op) return false;                          // 15
    if (among(before, cl, cp) && after == ns) return false;                 // 16
    if (before == b2 && after == b2) return false;                          // 17
    if (spaces) return true;                                                // 18
    if (among(before, bk, wj, gl, qu, bb)) return false;                    // 11, 12, 19, 21
    if (after == gl) return among(before, ba, hy);                          // 12a
    if (among(after, qu, ba, hy, ns, in)) return false;                     // 19, 21, 22
    if (after == al) return !among(before, al, nu, pr, po, is, cp);         // 23, 24, 28-30
    if (after == nu) return !among(before, al, nu, pr, po, is, cp, hy, sy); // 23, 25, 30
    if (after == op) return !among(before, al, nu, pr, po);                 // 25, 30
    if (after == po && before == id) return false;                          // 23a
    if (among(after, pr, po)) return !among(before, al, nu, cl, cp);        // 24, 25
    return before != pr || after != id;                                     // 23a, 31
}

constexpr auto class_count = static_cast<std::size_t>(BreakClass::sp);

/// For each class without and with spaces after it, a bit for each class that may then break.
constexpr auto pair_table = [] {
    std::array<std::uint32_t, 2 * class_count> table{};
    for (std::size_t row = 0; row < table.size(); ++row) {
        for (std::size_t after = 0; after < class_count; ++after) {
            if (pair_may_break(static_cast<BreakClass>(row / 2), row % 2 == 1,
                               static_cast<BreakClass>(after)))
                table[row] |= 1U << after;
        }
    }
    return table;
}();

/// Up to the end of Cyrillic, with no search.
constexpr auto alphabet_classes = [] {
    std::array<BreakClass, 0x530> table{};
    const auto* run = std::begin(detail::unicode::class_runs);
    for (char32_t character = 0; character < table.size(); ++character) {
        if (run[1].first == character) ++run;
        table[character] = run->kind;
    }
    return table;
}();

} // namespace

BreakClass detail::break_class(char32_t character) {
    if (character < alphabet_classes.size()) return alphabet_classes[character];
    return std::ranges::upper_bound(unicode::class_runs, character, {},
                                    &unicode::ClassRun::first)[-1]
        .kind;
}

bool LineBreaker::may_break_before(char32_t character) {
    using enum BreakClass;
    BreakClass kind = detail::break_class(character);
    if (kind == sp) {
        after_space_ = true;
        return false;
    }
    if (kind == cm) { // 9, 10: it is part of the character before, if there is one
        if (!after_space_ && !among(last_, bk, zw)) return false;
        kind = al;
    }
    const std::uint32_t row =
        pair_table[2 * static_cast<std::size_t>(last_) + (after_space_ ? 1 : 0)];
    last_ = kind;
    after_space_ = false;
    return (row >> static_cast<unsigned>(kind) & 1) != 0;
}

} // namespace troupe
