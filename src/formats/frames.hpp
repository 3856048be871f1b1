#pragma once

#include "formats/reading.hpp"

#include <troupe/content/sprite.hpp>

// Making one sprite out of frames from several files.
namespace troupe::formats {

inline constexpr std::size_t max_sprite_frames = 65535;

/// Refuses a sprite that would be past a limit, before it takes any memory.
void check_sprite_size(Size size, std::int64_t frames);

/// Where a frame goes so that the middle of its bottom edge is on that of a frame of size `on`.
Point standing_on(Size frame, Size on);

/// The picture at that place in an empty one of that size.
Picture placed_in(const Picture& picture, Point at, Size size);

/// A frame for each picture file in the folder itself, with "run2" before "run10".
Sprite read_frame_folder(const Path& folder, Reading& reading);

} // namespace troupe::formats
