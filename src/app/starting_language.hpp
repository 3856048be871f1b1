#pragma once

#include "app/flags.hpp"

#include <troupe/content/assets.hpp>
#include <troupe/context/preferences.hpp>

namespace troupe::detail {

/// That of `--language`, or the system's for a player who has yet to choose. Nothing if the
/// preferences stand as they are.
std::optional<std::string> starting_language(const Settings& settings, const RunFlags& flags,
                                             Assets& assets, const Preferences& preferences);

} // namespace troupe::detail
