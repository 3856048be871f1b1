#include "content/data/cells.hpp"

#include "core/numbers.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace troupe::detail {
namespace {

/// Its value is `digits` times ten to the `exponent`.
struct CellNumber {
    bool negative = false;
    std::string digits;
    std::int64_t exponent = 0;
};

bool take_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (!text.starts_with(prefix)) continue;
        text.remove_prefix(prefix.size());
        return true;
    }
    return false;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

std::optional<CellNumber> decimal_of(std::string_view text, char mark) {
    text = without_spaces(text);
    CellNumber number;
    number.negative = !take_prefix(text, {"+"}) && take_prefix(text, {"-", "\u2212"});
    number.digits = take_digits(text);
    const bool may_group =
        !number.digits.empty() && number.digits.size() <= 3 && number.digits[0] != '0';
    while (may_group &&
           take_prefix(text, {mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019"})) {
        if (text == "%") break;
        const std::string_view group = take_digits(text);
        if (group.size() != 3) return {};
        number.digits += group;
    }
    if (take_prefix(text, {{&mark, 1}})) {
        const std::string_view fraction = take_digits(text);
        number.digits += fraction;
        number.exponent = -std::ssize(fraction);
    }
    if (take_prefix(text, {"e+", "E+", "e", "E"})) {
        const auto power = whole_number<int>(text);
        if (!power) return {};
        number.exponent += *power;
    } else if (without_spaces(text) == "%") {
        number.exponent -= 2;
    } else if (!text.empty()) {
        return {};
    }
    return number.digits.empty() ? std::nullopt : std::optional(number);
}

CellNumber parse_decimal(std::string_view text, DecimalMark decimal, const char* wanted) {
    const char other = decimal.mark == '.' ? ',' : '.';
    const auto usual = decimal_of(text, decimal.mark);
    if (usual && (decimal.certain || text.find(other) == std::string_view::npos)) return *usual;
    const auto unusual = decimal_of(text, other);
    if (usual && unusual) {
        throw Error(fmt::format("in {}, \"{}\" could mark thousands or a fraction; write it with "
                                "no mark for thousands, or with \"{}\" for a fraction",
                                quote(text), other, decimal.mark));
    }
    if (!usual && !unusual) throw Error(fmt::format("{} is not {}", quote(text), wanted));
    return usual ? *usual : *unusual;
}

} // namespace

std::string_view without_spaces(std::string_view text) {
    constexpr std::array<std::string_view, 3> spaces{" ", "\t", "\u00a0"};
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string folded_name(std::string_view name) {
    std::string folded = lower_case(without_spaces(name));
    std::erase_if(folded, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '\n'; });
    return folded;
}

std::optional<char> decimal_mark_in(std::string_view text) {
    if (text.find_first_of(".,") == std::string_view::npos) return {};
    const bool point = decimal_of(text, '.').has_value();
    if (point == decimal_of(text, ',').has_value()) return {};
    return point ? '.' : ',';
}

double parse_real(std::string_view text, DecimalMark decimal) {
    const CellNumber number = parse_decimal(text, decimal, "a number");
    // With no decimal mark in it, the locale cannot change how it is read.
    const double value =
        std::strtod(fmt::format("{}e{}", number.digits, number.exponent).c_str(), nullptr);
    if (!std::isfinite(value)) throw Error(quote(text) + " is too large a number");
    return number.negative ? -value : value;
}

std::uint64_t parse_integer(std::string_view text, DecimalMark decimal, std::int64_t lowest,
                            std::uint64_t highest) {
    const bool is_flag = highest == 1;
    const std::string word = lower_case(without_spaces(text));
    if (is_flag && (word == "true" || word == "yes")) return 1;
    if (is_flag && (word == "false" || word == "no")) return 0;
    const char* wanted = is_flag ? "true or false" : "a whole number";
    auto [negative, digits, exponent] = parse_decimal(text, decimal, wanted);
    if (digits.find_first_not_of('0') == std::string::npos) return 0;
    for (; digits.back() == '0'; ++exponent) digits.pop_back();
    if (exponent < 0) throw Error(fmt::format("{} is not {}", quote(text), wanted));
    digits.append(static_cast<std::size_t>(std::min<std::int64_t>(exponent, 20)), '0');
    const auto size = whole_number<std::uint64_t>(digits);
    if (!size || *size > (negative ? 0 - static_cast<std::uint64_t>(lowest) : highest))
        throw Error(fmt::format("{} is not from {} to {}", quote(text), lowest, highest));
    return negative ? 0 - *size : *size;
}

} // namespace troupe::detail
