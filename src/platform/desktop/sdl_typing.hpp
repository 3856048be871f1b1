#pragma once

#include <troupe/input/collector.hpp>

#include <SDL.h>

#include <bitset>

namespace troupe::detail {

/// Passes on text, editing keys, pastes and what an input method composes.
class SdlTyping {
public:
    /// Before SDL starts.
    static void set_hints();

    SdlTyping() { SDL_StopTextInput(); } // or an input method would swallow keys

    /// In the window's units.
    void set_field(std::optional<Area> field);
    void handle_key(const SDL_KeyboardEvent& key, InputCollector& input);
    void handle_text(const SDL_Event& event, InputCollector& input) const;

private:
    std::optional<Area> field_;
    // A key that is still held from before, such as the one that opened the field, must not repeat
    // into it. SDL sends a key's text just after the key.
    std::bitset<SDL_NUM_SCANCODES> pressed_since_start_;
    bool last_key_is_stale_ = false;
};

} // namespace troupe::detail
