#pragma once

#include <optional>
#include <string_view>

namespace troupe::formats {

/// What a .po file's header says after "Plural-Forms:" for a language, if that is known.
std::optional<std::string_view> usual_plural_forms(std::string_view tag);

} // namespace troupe::formats
