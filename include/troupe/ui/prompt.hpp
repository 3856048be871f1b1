#pragma once

#include <troupe/gfx/picture.hpp>
#include <troupe/input/devices.hpp>

namespace troupe {

/// A key or button as the player sees it on their own device.
struct Prompt {
    /// "Space", "Z", "Cross".
    std::string name;
    /// 11 px high, as a line of the built-in font is.
    Picture picture;
};

// These are only for `draw`. What they give differs between machines, so a tick is refused.

/// What to press for an action: its first binding on the device that the player last used, or else
/// on another. After a touch, its control on the screen. `canvas.draw(prompt("jump").picture, at)`.
Prompt prompt(std::string_view action, int player = 0);
Prompt prompt(Source source, int player = 0);
/// For pictures of your own.
const Devices& local_devices();

} // namespace troupe
