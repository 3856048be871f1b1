#include <troupe/stage/controller.hpp>

#include "input/input_use.hpp"

#include <troupe/input/input.hpp>

#include <algorithm>

namespace troupe {
namespace {

std::optional<Vec2> steering_stick(const Input& input, int player, Vec2 keys) {
    const Vec2 stick = input.stick(player);
    const auto explains = [](double key, double tilt) { return key == 0 || key * tilt > 0.15; };
    if (stick == Vec2{} || !explains(keys.x, stick.x) || !explains(keys.y, stick.y)) return {};
    for (const auto& [action, side] : {std::pair("left", Pad::stick_left),
                                       {"right", Pad::stick_right},
                                       {"up", Pad::stick_up},
                                       {"down", Pad::stick_down}}) {
        if (std::ranges::count(input.map().sources(action, true, player), Source(side)) == 0)
            return {};
    }
    // Each axis has a dead zone of its own, so a full diagonal reads only about 0.89.
    return stick / 0.85;
}

// Few controllers aim, so an intent is no reason for a second stick on a touch screen.
Vec2 unnoted_aim(const Input& input, int player) {
    const detail::InputUseScope unnoted(nullptr);
    return input.aim(player);
}

Intent::Button button_of(const Input& input, std::string_view action, int player) {
    Intent::Button button(input.held(action, player));
    button.pressed = input.pressed(action, player);
    return button;
}

} // namespace

Intent intent_of(const Input& input, int player) {
    const Vec2 way = to_vec(input.direction(player));
    const bool has_dash = std::ranges::count(input.map().action_names(), "dash") > 0;
    const auto pressed = [&](const char* back, const char* forth) {
        if (input.pressed(forth, player)) return 1;
        return input.pressed(back, player) ? -1 : 0;
    };
    return {.way = way,
            .jump = button_of(input, "jump", player),
            .action = button_of(input, "action", player),
            .dash = has_dash ? button_of(input, "dash", player) : Intent::Button(),
            .stick = steering_stick(input, player, way),
            .aim = unnoted_aim(input, player),
            .pressed_way = {pressed("left", "right"), pressed("up", "down")}};
}

} // namespace troupe
