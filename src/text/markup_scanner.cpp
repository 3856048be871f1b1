#include "text/markup_scanner.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/text/characters.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr std::size_t max_marker_properties = 256;

bool is_gap(char32_t c) { return is_any_space(c) || is_line_end(c); }

bool is_in_name(char32_t c) {
    if (c >= 0x80) return !is_gap(c);
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string_view take_while(std::string_view& rest, bool (*wanted)(char32_t)) {
    const std::string_view all = rest;
    for (std::string_view next = rest; !next.empty() && wanted(take_character(next));) rest = next;
    return all.substr(0, all.size() - rest.size());
}

std::string_view take_name(std::string_view& rest) {
    take_while(rest, is_gap);
    return take_while(rest, is_in_name);
}

bool take_sign(std::string_view& rest, char sign) {
    take_while(rest, is_gap);
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(1);
    return true;
}

} // namespace

std::optional<std::string_view> Marker::find(std::string_view property) const {
    const auto found = std::ranges::find(properties, property, &Property::name);
    if (found == properties.end()) return {};
    return found->source;
}

Marker MarkupScanner::take_marker(std::string_view& rest) const {
    const std::string_view start = rest;
    rest.remove_prefix(1);
    Marker marker{.kind = take_sign(rest, '/') ? Marker::Kind::close : Marker::Kind::open};
    marker.name = take_name(rest);
    if (marker.kind == Marker::Kind::open) {
        if (marker.name.empty()) fail(start, "a marker needs a name; for a bracket, write \\[");
        if (take_sign(rest, '=')) marker.properties.push_back({marker.name, take_value(rest)});
        for (auto name = take_name(rest); !name.empty(); name = take_name(rest)) {
            if (!take_sign(rest, '='))
                fail(name, quote(name) + " needs = and a value; for a bracket, write \\[");
            if (marker.properties.size() == max_marker_properties)
                fail(start, "a marker has more than the limit of 256 properties");
            marker.properties.push_back({name, take_value(rest)});
        }
        if (take_sign(rest, '/')) marker.kind = Marker::Kind::self_closing;
    }
    if (!take_sign(rest, ']')) fail(start, "a marker needs its ]; for a bracket, write \\[");
    return marker;
}

std::string_view MarkupScanner::take_value(std::string_view& rest) const {
    if (take_sign(rest, '"')) {
        std::size_t end = 0;
        while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
        if (end >= rest.size()) fail(rest, "a value needs its closing quote");
        const std::string_view value = rest.substr(0, end);
        rest.remove_prefix(end + 1);
        return value;
    }
    const std::string_view start = rest;
    std::string_view value = take_while(rest, [](char32_t c) { return c != ']' && !is_gap(c); });
    if (value.ends_with('/')) value.remove_suffix(1);
    if (value.empty()) fail(start, "a value must follow =");
    rest = start.substr(value.size());
    return value;
}

std::optional<std::string_view> MarkupScanner::take_placeholder(std::string_view& rest) {
    if (!rest.starts_with('{')) return {};
    std::string_view after = rest.substr(1);
    const std::string_view name = take_name(after);
    if (name.empty() || !take_sign(after, '}')) return {};
    rest = after;
    return name;
}

bool MarkupScanner::begins_with_close(std::string_view rest, std::string_view name) {
    if (!rest.starts_with('[') || !take_sign(rest, '[') || !take_sign(rest, '/')) return false;
    const std::string_view closed = take_name(rest);
    return (closed.empty() || closed == name) && take_sign(rest, ']');
}

void MarkupScanner::fail(std::string_view where, const std::string& why) const {
    const auto at = static_cast<std::size_t>(where.data() - pattern_.data());
    throw Error(fmt::format("{}, at character {}: {}", quote(pattern_),
                            to_utf32(pattern_.substr(0, at)).size() + 1, why));
}

} // namespace troupe::detail
