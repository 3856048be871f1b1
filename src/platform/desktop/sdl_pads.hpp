#pragma once

#include <troupe/input/collector.hpp>
#include <troupe/input/rumble.hpp>

#include <SDL.h>

#include <map>
#include <memory>

namespace troupe::detail {

/// Opens gamepads as they appear, and passes on what they do.
class SdlPads {
public:
    /// Before SDL starts.
    static void set_hints();

    void handle(const SDL_Event& event, InputCollector& input);
    void rumble(SDL_JoystickID pad, const Rumble& rumble);

private:
    using Handle = std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)>;

    void open(int device_index, InputCollector& input);

    std::map<SDL_JoystickID, Handle> pads_;
};

} // namespace troupe::detail
