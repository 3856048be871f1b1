#include "app/online/waiting_room.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace troupe::detail {
namespace {

constexpr Color waiting_ground = rgb(0x14121f);
constexpr Color waiting_grey = rgb(0x8d89a8);
constexpr Color waiting_gold = rgb(0xffd25e);

int text_scale(const Canvas& canvas) {
    return std::max(std::min(canvas.size().width / 320, canvas.size().height / 180), 1);
}

} // namespace

std::string waiting_heading(const OnlineStatus& status) {
    if (status.phase == OnlineStatus::Phase::connecting) return "Connecting";
    if (status.players_wanted == 0) return "Waiting for players";
    return fmt::format("Waiting for players: {} of {}", status.members.size(),
                       status.players_wanted);
}

void WaitingRoom::draw(Canvas& canvas) const {
    canvas.clear(waiting_ground);
    const int middle = canvas.size().width / 2;
    const int scale = text_scale(canvas);
    int y = canvas.size().height / 12;
    const auto write = [&](const std::string& words, Color color) {
        const TextStyle style{
            .color = color, .align = Align::center, .width = canvas.size().width, .scale = scale};
        canvas.text({middle, y}, words, style);
        y += measure_text(words, style).height;
    };
    write(waiting_heading(*status), white);
    y += 6 * scale;
    if (status->phase != OnlineStatus::Phase::connecting) write("Friends join with", waiting_grey);
    write(status->code, white);
    for (const std::string& code : status->other_codes | std::views::take(2))
        write("or " + code, waiting_grey);
    y += 6 * scale;
    for (const auto& [player, name, ping] : status->members)
        write(fmt::format("{} ({} ms)", name, ping),
              player == status->player ? waiting_gold : white);
}

void draw_catching_up(Canvas& canvas, double progress) {
    const auto [width, height] = canvas.size();
    const int scale = text_scale(canvas);
    canvas.fill_rect({0, height / 2 - 18 * scale, width, 36 * scale}, waiting_ground);
    canvas.text({width / 2, height / 2 - 12 * scale}, "Catching up",
                {.align = Align::center, .scale = scale});
    Area bar{width / 4, height / 2 + 4 * scale, width / 2, 5 * scale};
    canvas.fill_rect(bar, waiting_grey);
    bar.width = rounded(bar.width * std::clamp(progress, 0.0, 1.0));
    canvas.fill_rect(bar, waiting_gold);
}

} // namespace troupe::detail
