#include <troupe/input/input.hpp>

namespace troupe {

PlayerFrame Input::of(int player) const {
    const auto index = static_cast<std::size_t>(player);
    return index < frame_->players.size() ? frame_->players[index] : PlayerFrame{};
}

bool Input::held(std::string_view action, int player) const {
    const PlayerFrame state = of(player);
    return (state.held | state.pressed).any(map_->action(action));
}

bool Input::pressed(std::string_view action, int player) const {
    return of(player).pressed.any(map_->action(action));
}

bool Input::released(std::string_view action, int player) const {
    return of(player).released.any(map_->action(action));
}

Point Input::direction(int player) const {
    const auto count = [&](std::string_view action) { return held(action, player) ? 1 : 0; };
    return {count("right") - count("left"), count("down") - count("up")};
}

Vec2 Input::stick(int player) const {
    const auto sticks = of(player).sticks;
    return {sticks[0] / 127.0, sticks[1] / 127.0};
}

Vec2 Input::aim(int player) const {
    const auto sticks = of(player).sticks;
    return {sticks[2] / 127.0, sticks[3] / 127.0};
}

} // namespace troupe
