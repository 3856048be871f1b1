#include "text/marker_checks.hpp"

#include "text/decimal.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/text/plural.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

void need_form(const Marker& marker, std::string_view wanted) {
    const auto fits = [&](const Marker::Property& form) {
        return is_same_name(form.name, wanted) || is_same_name(form.name, "other");
    };
    if (std::ranges::none_of(marker.properties, fits))
        throw Error(missing_form(marker.name, wanted));
}

} // namespace

std::vector<Marker> markers_in(std::string_view pattern) {
    const MarkupScanner scanner(pattern);
    std::vector<Marker> markers;
    bool is_raw = false;
    for (std::string_view rest = pattern; !rest.empty();) {
        is_raw = is_raw && !MarkupScanner::begins_with_close(rest, "nomarkup");
        if (is_raw || rest.front() != '[') {
            rest.remove_prefix(!is_raw && rest.front() == '\\' && rest.size() > 1 ? 2 : 1);
            continue;
        }
        Marker marker = scanner.take_marker(rest);
        is_raw = marker.name == "nomarkup" && marker.kind == Marker::Kind::open;
        if (marker.kind != Marker::Kind::close) markers.push_back(std::move(marker));
    }
    return markers;
}

bool is_timing_marker(std::string_view name) {
    return name == "wave" || name == "shake" || name == "pause" || name == "speed";
}

void check_marker_number(std::string_view marker, std::string_view value) {
    if (Decimal::read(value)) return;
    const bool has_comma = value.find(',') != std::string_view::npos;
    throw Error(fmt::format("[{}]: {} is not a number{}", marker, quote(value),
                            has_comma ? "; write a fraction with a point, as in 0.5" : ""));
}

void check_choice_forms(const Marker& marker, std::string_view language, std::string_view source) {
    const auto value = marker.find("value");
    if (!value || marker.find("other")) return;
    const bool is_fixed = value->find('{') == std::string_view::npos;
    if (marker.name == "select") {
        if (is_fixed) return need_form(marker, *value);
        for (const Marker& original : markers_in(source)) {
            if (original.name != "select" || original.find("value") != value) continue;
            for (const Marker::Property& form : original.properties) {
                if (form.name != "trimwhitespace") need_form(marker, form.name);
            }
        }
    } else if (marker.name == "plural" || marker.name == "ordinal") {
        const auto category = marker.name == "plural" ? plural_category : ordinal_category;
        if (is_fixed) return need_form(marker, category(language, *value));
        constexpr int past_every_rule = 120;
        for (int count = 0; count < past_every_rule; ++count)
            need_form(marker, category(language, std::to_string(count)));
    }
}

std::string missing_form(std::string_view marker, std::string_view wanted) {
    if (wanted == "other") return fmt::format(R"([{}] needs other="...")", marker);
    return fmt::format(R"([{}] has nothing for {}; add that, or other="...")", marker,
                       quote(wanted));
}

} // namespace troupe::detail
