#include "content/translation/markers.hpp"

#include "text/decimal.hpp"
#include "text/marker_checks.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

bool is_translators_own(const TextSpan& span) {
    const std::string_view name = span.name;
    if (name == "character") return true;
    if (name == "color" || name == "picture" || name == "action") return false;
    return std::ranges::all_of(span.properties, [&](const TextSpan::Property& property) {
        return is_timing_marker(name) && Decimal::read(property.value);
    });
}

} // namespace

void check_translated_markers(const Text& translation, std::span<const Text> sources) {
    for (const TextSpan& span : translation.spans()) {
        const auto has_it = [&](const Text& source) {
            return std::ranges::any_of(source.spans(), [&](const TextSpan& other) {
                return other.name == span.name &&
                       std::ranges::is_permutation(other.properties, span.properties);
            });
        };
        if (is_translators_own(span) || std::ranges::any_of(sources, has_it)) continue;
        for (const TextSpan::Property& property : span.properties) {
            if (is_timing_marker(span.name) && property.name == span.name)
                check_marker_number(span.name, property.value);
        }
        std::string marker = span.name;
        for (const auto& [name, value] : span.properties)
            marker +=
                name == span.name ? fmt::format("={}", value) : fmt::format(" {}={}", name, value);
        throw Error("the source has no [" + one_line(marker) +
                    "]; leave a marker's words as they are");
    }
}

} // namespace troupe::detail
