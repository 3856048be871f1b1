#pragma once

#include <troupe/text/text.hpp>

#include <span>

namespace troupe::detail {

/// Refuses a translation with a marker that is in none of its sources and that might be refused
/// when it is drawn, as a translated name of a colour, a picture or an action would be.
void check_translated_markers(const Text& translation, std::span<const Text> sources);

} // namespace troupe::detail
