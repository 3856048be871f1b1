#pragma once

#include "yarn/program.hpp"

#include <troupe/context/plain_value.hpp>

#include <optional>

namespace troupe::yarn {

inline Type type_of(const Datum& datum) { return static_cast<Type>(datum.index()); }
/// "a number".
const char* noun_for(Type type);

/// Yarn Spinner's numbers are floats, so a fraction is rounded to one, and sums come out as they do
/// in a writer's editor. Whole numbers stay exact. Refuses what a float cannot hold.
double narrowed(double number);

/// Digits, with any sign and fraction.
std::optional<double> read_number(std::string_view text);
/// "true" or "false", in any letter case.
std::optional<bool> read_boolean(std::string_view text);

/// As a line shows it.
std::string text_of(const Datum& datum);
PlainValue plain_value_of(const Datum& datum);
Datum datum_of(const PlainValue& value);

} // namespace troupe::yarn
