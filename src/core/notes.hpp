#pragma once

#include <cstdint>
#include <string>

// Hints for a game's developer about what is legal but probably not meant. They belong to the
// process and not to a game, so that neither a restart nor a rewind repeats one.
namespace troupe::detail {

/// Prints it to standard error, unless it has been printed before.
void note_once(const std::string& words);

/// True once for each digest: for a check that is too slow to repeat in every copy of a game.
bool first_sight(std::uint64_t digest);

/// An exported game switches them off.
void silence_notes();
bool notes_wanted();

} // namespace troupe::detail
