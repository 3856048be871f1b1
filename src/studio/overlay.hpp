#pragma once

#include <troupe/core/value.hpp>
#include <troupe/gfx/canvas.hpp>

#include <deque>

// The panels of the debug overlay. They are drawn in the window's pixels, not the game's.
namespace troupe::detail {

/// In milliseconds.
struct FrameTimes {
    double frame = 0;
    double ticks = 0;
    double draw = 0;
};

inline constexpr std::size_t frames_in_graph = 120;
/// At the top right. `tick` is the time that one tick stands for.
void draw_graph(Canvas& canvas, const std::deque<FrameTimes>& times, double tick);

/// The ticks that can be reached.
struct Reach {
    std::int64_t first = 0;
    std::int64_t now = 0;
    std::int64_t last = 0;
};

/// Along the bottom.
void draw_timeline(Canvas& canvas, const Reach& reach, const std::string& caption);
bool is_on_timeline(Size canvas, Point at);
std::int64_t tick_at(Size canvas, Point at, const Reach& reach);

/// At the top left: a tree of as much as fits.
void draw_values(Canvas& canvas, Value game);

/// The value's `outline`, with a line break before each line.
std::string tree_of(Value value, std::size_t lines, std::size_t letters);
/// Text on a panel, as near to that corner as fits.
void draw_note(Canvas& canvas, Point at, const std::string& text);
/// Across the top, in red.
void draw_fault(Canvas& canvas, const std::string& text);

} // namespace troupe::detail
