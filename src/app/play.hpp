#pragma once

#include "app/flags.hpp"

#include <troupe/app/game.hpp>

namespace troupe::detail {

/// Runs a game to its end as the flags say, and writes what they ask for.
void play(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
          const RunFlags& flags);

} // namespace troupe::detail
