#include "yarn/built_ins.hpp"

#include "core/numbers.hpp"
#include "yarn/cursor.hpp"
#include "yarn/datum.hpp"
#include "yarn/memory.hpp"

#include <troupe/context/context.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::yarn {
namespace {

using Call = const BuiltInCall&;

Datum as_number(Call call) {
    const Datum& value = call.arguments[0];
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1.0 : 0.0;
    if (type_of(value) == Type::number) return value;
    if (const auto number = read_number(trimmed(call.string()))) return *number;
    throw Error("number: " + quote(call.string()) + " is not one");
}

Datum as_boolean(Call call) {
    const Datum& value = call.arguments[0];
    if (const auto* number = std::get_if<double>(&value)) return *number != 0;
    if (type_of(value) == Type::boolean) return value;
    if (const auto flag = read_boolean(trimmed(call.string()))) return *flag;
    throw Error("bool: " + quote(call.string()) + " is not true or false");
}

double whole_between(Call call, double low, double high) {
    const double first = std::ceil(low);
    const double last = std::floor(high);
    if (first > last || first < -1e9 || last > 1e9) {
        throw Error(
            fmt::format("cannot pick a whole number from {} to {}", text_of(low), text_of(high)));
    }
    return call.ctx.random().between(static_cast<int>(first), static_cast<int>(last));
}

// In a float's 24 bits, so that narrowing never makes it 1.
double random_fraction(Call call) {
    return static_cast<double>(call.ctx.random().next() >> 40) * 0x1p-24;
}

Datum round_to_places(Call call) {
    if (call.number(1) < 0 || call.number(1) > 15) throw Error("round_places takes 0 to 15 places");
    double scale = 1;
    for (int i = 0; i < static_cast<int>(call.number(1)); ++i) scale *= 10;
    return std::nearbyint(call.number() * scale) / scale;
}

/// The common ones of .NET's formats: F2, N0, D3, 000 and 0.00.
std::string formatted(double number, std::string_view style) {
    std::size_t width = 1;
    std::size_t places = 0;
    const char letter = lower_case(style.substr(0, 1))[0];
    const auto count = whole_number<std::uint8_t>(style.substr(1));
    if ((letter == 'f' || letter == 'n') && (count || style.size() == 1)) {
        places = count.value_or(2);
    } else if (letter == 'd' && (count || style.size() == 1)) {
        width = count.value_or(1);
    } else if (style.size() < 32 && style.find_first_not_of("0.") == std::string_view::npos) {
        width = std::min(style.find('.'), style.size());
        places = style.size() - std::min(width + 1, style.size());
    } else {
        throw Error("format: " + quote(style) + " is not like F2, N0, D3 or 0.00");
    }
    // Just past any tie, since .NET rounds those away from zero.
    const double size = std::abs(number);
    std::string text = fmt::format(
        "{:.{}f}", size == std::floor(size) ? size : std::nextafter(size, 2 * size), places);
    const std::size_t digits = std::min(text.find('.'), text.size());
    for (std::size_t at = digits; letter == 'n' && at > 3;) text.insert(at -= 3, ",");
    if (digits < width) text.insert(0, width - digits, '0');
    const bool shows_zero = text.find_first_not_of("0.") == std::string::npos;
    return number < 0 && !shows_zero ? '-' + text : text;
}

Datum format_value(Call call) {
    const Datum& value = call.arguments[1];
    std::string text;
    for (std::string_view rest = call.string(); !rest.empty() && text.size() <= max_string_bytes;) {
        const bool is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
        if (is_doubled || !rest.starts_with('{')) {
            text += rest.front();
            rest.remove_prefix(is_doubled ? 2 : 1);
            continue;
        }
        const std::size_t end = rest.find('}');
        if (end == std::string_view::npos || !(rest.starts_with("{0}") || rest.starts_with("{0:")))
            throw Error("format: write the value's place as {0}, or as {0:F2}");
        const bool has_style = end > 3 && type_of(value) == Type::number;
        text += has_style ? formatted(call.number(1), rest.substr(3, end - 3)) : text_of(value);
        rest.remove_prefix(end + 1);
    }
    return text;
}

double visit_count(Call call) { return read_visits(call.ctx.saves(), call.program, call.string()); }

} // namespace

std::span<const BuiltIn> built_ins() {
    using enum Type;
    static const std::vector<BuiltIn> all{
        {"visited", {string}, boolean, [](Call c) -> Datum { return visit_count(c) > 0; }},
        {"visited_count", {string}, number, [](Call c) -> Datum { return visit_count(c); }},
        {"string", {any}, string, [](Call c) -> Datum { return text_of(c.arguments[0]); }},
        {"number", {any}, number, as_number},
        {"bool", {any}, boolean, as_boolean},
        {"format", {string, any}, string, format_value},
        {"format_invariant", {number}, string, [](Call c) -> Datum { return text_of(c.number()); }},
        {"random", {}, number, [](Call c) -> Datum { return random_fraction(c); }},
        {"random_range",
         {number, number},
         number,
         [](Call c) -> Datum { return whole_between(c, c.number(0), c.number(1)); }},
        {"random_range_float",
         {number, number},
         number,
         [](Call c) -> Datum { return c.ctx.random().real(c.number(0), c.number(1)); }},
        {"dice", {number}, number, [](Call c) -> Datum { return whole_between(c, 1, c.number()); }},
        {"min",
         {number, number},
         number,
         [](Call c) -> Datum { return std::min(c.number(0), c.number(1)); }},
        {"max",
         {number, number},
         number,
         [](Call c) -> Datum { return std::max(c.number(0), c.number(1)); }},
        {"round", {number}, number, [](Call c) -> Datum { return std::nearbyint(c.number()); }},
        {"round_places", {number, number}, number, round_to_places},
        {"floor", {number}, number, [](Call c) -> Datum { return std::floor(c.number()); }},
        {"ceil", {number}, number, [](Call c) -> Datum { return std::ceil(c.number()); }},
        {"inc", {number}, number, [](Call c) -> Datum { return std::floor(c.number()) + 1; }},
        {"dec", {number}, number, [](Call c) -> Datum { return std::ceil(c.number()) - 1; }},
        {"int", {number}, number, [](Call c) -> Datum { return std::trunc(c.number()); }},
        {"decimal",
         {number},
         number,
         [](Call c) -> Datum { return c.number() - std::trunc(c.number()); }},
    };
    return all;
}

Index find_built_in(std::string_view name) {
    const std::span<const BuiltIn> all = built_ins();
    const auto found = std::ranges::find(all, name, &BuiltIn::name);
    return found == all.end() ? none : static_cast<Index>(found - all.begin());
}

std::string arguments_text(std::size_t count) {
    return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

} // namespace troupe::yarn
