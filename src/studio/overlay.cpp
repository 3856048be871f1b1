#include "studio/overlay.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr Color panel_color = rgb(0x14121f).with_alpha(220);
constexpr Color frame_color = rgb(0x6b6887);
constexpr Color tick_color = rgb(0xffb347);
constexpr Color draw_color = rgb(0x40c8ff);
constexpr int margin = 6;

Area timeline_panel(Size canvas) { return {0, canvas.height - 32, canvas.width, 32}; }
Area timeline_bar(Size canvas) {
    return {margin, canvas.height - 13, canvas.width - 2 * margin, 7};
}

} // namespace

void draw_graph(Canvas& canvas, const std::deque<FrameTimes>& times, double tick) {
    constexpr int height = 48; // for two ticks' time
    constexpr int width = 2 * static_cast<int>(frames_in_graph);
    Canvas graph = canvas.seen_from({width + 2 * margin - canvas.size().width, -margin});
    graph.fill_rect({-margin, -margin, width + 3 * margin, height + 15 + 2 * margin}, panel_color);
    FrameTimes worst;
    int x = width - 2 * static_cast<int>(times.size());
    for (const FrameTimes& each : times) {
        const auto bar = [&](double time, Color color) {
            const int size = std::clamp(rounded(time / tick * height / 2), 1, height);
            graph.fill_rect({x, height - size, 2, size}, color);
        };
        bar(each.frame, frame_color);
        bar(each.ticks + each.draw, draw_color);
        bar(each.ticks, tick_color);
        worst = {std::max(worst.frame, each.frame), std::max(worst.ticks, each.ticks),
                 std::max(worst.draw, each.draw)};
        x += 2;
    }
    graph.line({0, height / 2}, {width - 1, height / 2}, white.with_alpha(120));
    graph.text({0, height + 4}, fmt::format("worst frame {:.1f}", worst.frame));
    graph.text({100, height + 4}, fmt::format("tick {:.2f}", worst.ticks), {.color = tick_color});
    graph.text({160, height + 4}, fmt::format("draw {:.2f} ms", worst.draw), {.color = draw_color});
}

void draw_timeline(Canvas& canvas, const Reach& reach, const std::string& caption) {
    const Area panel = timeline_panel(canvas.size());
    const Area bar = timeline_bar(canvas.size());
    const std::int64_t span = reach.last - reach.first;
    const auto done = static_cast<int>(span > 0 ? bar.width * (reach.now - reach.first) / span : 0);
    canvas.fill_rect(panel, panel_color);
    canvas.text({margin, panel.y + 4}, caption);
    canvas.fill_rect(bar, frame_color);
    canvas.fill_rect({bar.x, bar.y, done, bar.height}, tick_color);
    canvas.fill_rect({bar.x + done - 1, bar.y - 2, 3, bar.height + 4}, white);
}

bool is_on_timeline(Size canvas, Point at) { return timeline_panel(canvas).contains(at); }

std::int64_t tick_at(Size canvas, Point at, const Reach& reach) {
    const Area bar = timeline_bar(canvas);
    const int width = std::max(bar.width, 1);
    return reach.first + (reach.last - reach.first) * std::clamp(at.x - bar.x, 0, width) / width;
}

std::string tree_of(Value value, std::size_t lines, std::size_t letters) {
    std::string text;
    for (const std::string& line : outline(value, lines, letters)) text += "\n" + line;
    return text;
}

void draw_values(Canvas& canvas, Value game) {
    const int room = timeline_panel(canvas.size()).y - 2 * margin;
    const int lines = std::max(room / built_in_font().line_height() - 1, 1);
    draw_note(canvas, {},
              name_of(game.type()) + tree_of(game, static_cast<std::size_t>(lines), 44));
}

void draw_note(Canvas& canvas, Point at, const std::string& text) {
    const TextStyle style{.width = std::min(canvas.size().width, 320) - 2 * margin};
    const Size measured = measure_text(text, style);
    const Size size{measured.width + 2 * margin, measured.height + 2 * margin};
    const Point corner{std::max(std::min(at.x, canvas.size().width - size.width), 0),
                       std::max(std::min(at.y, timeline_panel(canvas.size()).y - size.height), 0)};
    canvas.fill_rect(Area::of(corner, size), panel_color);
    canvas.text(corner + Point{margin, margin}, text, style);
}

void draw_fault(Canvas& canvas, const std::string& text) {
    const TextStyle style{.width = canvas.size().width - 2 * margin};
    canvas.fill_rect({0, 0, canvas.size().width, measure_text(text, style).height + 2 * margin},
                     rgb(0xb01838));
    canvas.text({margin, margin}, text, style);
}

} // namespace troupe::detail
