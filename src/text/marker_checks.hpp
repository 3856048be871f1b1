#pragma once

#include "text/markup_scanner.hpp"

// What can be known of a pattern's markers with no arguments to hand. Each takes a pattern that
// `placeholders_in` accepts.
namespace troupe::detail {

/// All but those that close a span, in order.
std::vector<Marker> markers_in(std::string_view pattern);

/// Whether it is one whose properties are numbers: a pause, a speed, a wave or a shake.
bool is_timing_marker(std::string_view name);
/// Refuses a value of such a marker that is no number.
void check_marker_number(std::string_view marker, std::string_view value);

/// Refuses a choice that has no form for a value that it is sure to meet: any whole number, the
/// value that it is given outright, or one that the same choice has in the source of a translation.
void check_choice_forms(const Marker& marker, std::string_view language,
                        std::string_view source = {});

/// Why a choice cannot be made.
std::string missing_form(std::string_view marker, std::string_view wanted);

} // namespace troupe::detail
