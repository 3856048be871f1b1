#pragma once

#include "project.hpp"

// Each refuses a built game that has no id, and names the one that keeps its present saves.
namespace troupe::tool {

/// Starts the program, since only its `main` knows its settings. The answer goes in `folder`.
/// Gives its title.
std::string check_game_id(const Game& game, const Path& folder);
/// `out` is the file that players will get.
void check_cart_id(const Game& game, const Path& out);

} // namespace troupe::tool
