#include <troupe/input/input.hpp>

namespace troupe {

void InputFrame::settle() {
    wheel = 0;
    source.reset();
    for (PlayerFrame& player : players) {
        player.pressed = player.released = {};
        player.lost_pad = false;
    }
}

void InputFrame::add_missed(const InputFrame& earlier) {
    wheel += earlier.wheel;
    if (earlier.source) source = earlier.source;
    if (players.size() < earlier.players.size()) players.resize(earlier.players.size());
    for (std::size_t i = 0; i < earlier.players.size(); ++i) {
        players[i].pressed |= earlier.players[i].pressed;
        players[i].released |= earlier.players[i].released;
        players[i].lost_pad = players[i].lost_pad || earlier.players[i].lost_pad;
    }
}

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
