#pragma once

#include <SDL.h>

#include <filesystem>

namespace troupe::detail {

/// Leaves the system's own if there is no such picture, which on Windows is the program's.
void set_window_icon(SDL_Window* window, const std::filesystem::path& file);

} // namespace troupe::detail
