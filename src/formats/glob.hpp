#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::formats {

/// A path as the names between its slashes, in which the letters of ASCII are small.
using GlobPath = std::vector<std::u32string>;

GlobPath split_for_glob(std::string_view path);

/// Within a name, `*` is any run of characters, `?` is one, and `[a-z]` or `[!a-z]` is one of a
/// set. A name of `**` is any run of names. It takes time in proportion to the product of the
/// sizes.
bool matches_glob(const GlobPath& pattern, const GlobPath& path);

} // namespace troupe::formats
