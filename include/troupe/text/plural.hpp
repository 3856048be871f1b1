#pragma once

#include <string_view>

// Unicode CLDR's rules. A language is a tag such as "ru", "pt-PT" or "pt_BR.UTF-8", and a number is
// as it is shown, since "1" and "1.0" can differ. Each gives "zero", "one", "two", "few", "many" or
// "other", and "other" for what is no number.
namespace troupe {

/// For a count: 1 pie, 2 pies.
std::string_view plural_category(std::string_view language, std::string_view number);
/// For a place in an order: 1st, 2nd.
std::string_view ordinal_category(std::string_view language, std::string_view number);

/// A language that has none here has "one" for a count of 1, and "other" for all else.
bool has_plural_rules(std::string_view language);

} // namespace troupe
