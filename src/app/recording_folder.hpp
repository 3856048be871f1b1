#pragma once

#include <filesystem>

// The numbered recordings of a game's last runs.
namespace troupe::detail {

inline constexpr std::size_t most_recordings = 20;
/// Each holds the saves that it began with, so this is room for two of the largest.
inline constexpr std::uintmax_t most_recorded_bytes = 40'000'000;

/// Makes an empty file, which no other copy of the game can be given.
std::filesystem::path new_recording_in(const std::filesystem::path& folder);

/// Deletes the oldest of the others beside it, until all are within those limits.
void make_room_for(const std::filesystem::path& recording);

} // namespace troupe::detail
