#pragma once

#include "yarn/build.hpp"

#include <optional>

// Names that are legal, since they might be the game's, but look like slips of the pen.
namespace troupe::yarn {

/// The word of Yarn's own that a command's name seems to be meant for.
std::optional<std::string> meant_keyword(std::string_view name);

/// Adds a note for each such command, and for each variable that nothing gives a value and whose
/// name is near that of one that has one.
void note_slips(Build& build);

} // namespace troupe::yarn
