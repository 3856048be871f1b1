#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// A language's tag is its code, then any script, region and variant: "pt_BR", "sr_Latn".
namespace troupe::detail {

/// Where in the assets a game's .po files are.
inline constexpr std::string_view translations_folder = "translations";

/// The tag for any usual spelling, such as "pt-br", "sr@latin" or "de_DE.UTF-8".
std::string language_tag(std::string_view written);

/// Whether it has a tag's shape, which "french" has not.
bool is_language_tag(std::string_view tag);

/// Less its last part: "pt" for "pt_BR", and nothing for "pt".
std::string_view broader_language(std::string_view tag);

/// The one of those tags that best suits somebody who reads `wanted`, if any is of that language.
std::optional<std::string> nearest_language(std::string_view wanted,
                                            std::span<const std::string> tags);

/// In the language itself. For one that is not known, its tag.
std::string language_name(std::string_view tag);

} // namespace troupe::detail
