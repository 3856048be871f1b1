#pragma once

#include <troupe/gfx/font.hpp>
#include <troupe/input/devices.hpp>

namespace troupe::detail {

/// Its name on the viewer's device. The US one if there is no viewer, or the font lacks that
/// letter.
std::string legible_name(Source source, int player, const Font* font);

/// A wide button of a pad, or any on a touch screen.
Picture pill(std::string_view label);
Picture key_picture(std::string_view label);
/// No wider than that: "Left Shift" becomes "LShift", and "Backspace" loses vowels.
Picture short_key_picture(std::string label, int width);
Picture mouse_picture(Mouse button);
Picture pad_picture(Pad button, PadFamily family, std::string_view name);

} // namespace troupe::detail
