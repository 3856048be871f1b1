#include <troupe/input/input.hpp>

namespace troupe {

void InputFrame::settle() {
    for (PlayerFrame& player : players) {
        player.pressed = player.released = {};
        player.lost_pad = false;
        player.wheel = 0;
        player.source.reset();
    }
}

void InputFrame::add_missed(const InputFrame& earlier) {
    if (players.size() < earlier.players.size()) players.resize(earlier.players.size());
    for (std::size_t i = 0; i < earlier.players.size(); ++i) {
        const PlayerFrame& missed = earlier.players[i];
        players[i].pressed |= missed.pressed;
        players[i].released |= missed.released;
        players[i].lost_pad = players[i].lost_pad || missed.lost_pad;
        players[i].wheel += missed.wheel;
        if (missed.source) players[i].source = missed.source;
    }
}

void InputFrame::add_changes_since(const InputFrame& before) {
    if (players.size() < before.players.size()) players.resize(before.players.size());
    for (std::size_t i = 0; i < players.size(); ++i) {
        const Actions was = i < before.players.size() ? before.players[i].held : Actions{};
        players[i].pressed |= players[i].held & ~was;
        players[i].released |= was & ~players[i].held;
    }
}

std::optional<Source> Input::any_pressed() const {
    for (const PlayerFrame& player : frame_->players) {
        if (player.source) return player.source;
    }
    return {};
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
