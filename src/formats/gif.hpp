#pragma once

#include <troupe/content/sprite.hpp>

namespace troupe::formats {

bool is_gif(std::string_view bytes);
/// Its first `most_frames` frames, each as a browser shows it.
Sprite read_gif(std::string_view bytes, std::size_t most_frames = SIZE_MAX);

} // namespace troupe::formats
