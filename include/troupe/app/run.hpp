#pragma once

#include <troupe/app/settings.hpp>

namespace troupe {

namespace detail {
int run(const Settings& settings, const MakeGame& make, int argc, const char* const* argv);
}

/// All of `main`: reads the flags, opens the window and plays until the game or the player quits.
/// Any `args` go to the game's constructor, after the Context. Prints an error and gives 1 for a
/// fault in the game or its files, and 2 for wrong usage.
template <class Game, class... Args>
int run(Settings settings, int argc, const char* const* argv, Args... args) {
    return detail::run(detail::with_default_assets<Game>(std::move(settings)),
                       detail::maker_of<Game>(std::move(args)...), argc, argv);
}

} // namespace troupe
