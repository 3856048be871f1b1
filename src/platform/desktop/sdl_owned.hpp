#pragma once

#include <troupe/core/error.hpp>

#include <SDL.h>

#include <memory>
#include <string>

namespace troupe::detail {

[[noreturn]] inline void fail_to_open(const std::string& why) {
    throw Error("cannot open a window: " + why + "; --headless runs without one");
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* made, void (*destroy)(T*)) {
    if (made == nullptr) fail_to_open(SDL_GetError());
    return {made, destroy};
}

} // namespace troupe::detail
