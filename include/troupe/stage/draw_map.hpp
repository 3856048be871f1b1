#pragma once

#include <troupe/content/map.hpp>
#include <troupe/gfx/canvas.hpp>

namespace troupe {

/// Draws a map by itself in the canvas's coordinates, as its editor shows it: every visible layer,
/// with no background and no parallax. Its cost depends on what is visible, not on the map's size.
void draw_map(Canvas& canvas, const Map& map, std::int64_t milliseconds = 0);

/// The same for one layer, hidden or not.
void draw_layer(Canvas& canvas, const Map& map, const Layer& layer, std::int64_t milliseconds = 0);

} // namespace troupe
