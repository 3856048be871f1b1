#include "platform/folders.hpp"

#include <troupe/core/error.hpp>

#include <SDL.h>

#include <memory>

namespace troupe::detail {

std::filesystem::path program_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> path(SDL_GetBasePath(), SDL_free);
    if (!path) throw Error(std::string("the program cannot find itself: ") + SDL_GetError());
    return path.get();
}

} // namespace troupe::detail
