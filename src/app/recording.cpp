#include "app/recording.hpp"
#include "app/save_file.hpp"

#include <bit>

namespace troupe::detail {
namespace {

using Kind = Event::Kind;

// Small numbers of either sign stay small, and so take one byte in a file.
std::uint64_t folded(int from, int to) {
    const std::uint32_t step = static_cast<std::uint32_t>(to) - static_cast<std::uint32_t>(from);
    return step << 1 ^ (0 - (step >> 31));
}

int unfolded(int from, std::uint64_t bits) {
    return static_cast<int>(static_cast<std::uint64_t>(from) + (bits >> 1 ^ (0 - (bits & 1))));
}

std::uint64_t pad_bits(const PlayerFrame& player) {
    return (player.has_pad ? 1 : 0) | (player.lost_pad ? 2 : 0) | (player.uses_pad ? 4 : 0) |
           (player.uses_touch ? 8 : 0);
}

std::uint64_t menu_bits(const PlayerFrame& player) {
    const auto& [held, pressed, released] = player.menu_difference;
    return held.bits | pressed.bits << 12 | released.bits << 24;
}

void apply(const Event& event, InputFrame& frame) {
    const auto player = [&]() -> PlayerFrame& {
        if (frame.players.size() <= event.player) frame.players.resize(event.player + 1U);
        return frame.players[event.player];
    };
    switch (event.kind) {
    case Kind::held:
        player().pressed = Actions{event.first} & ~player().held;
        player().released = player().held & ~Actions{event.first};
        player().held = {event.first};
        break;
    case Kind::edges:
        player().pressed = {event.first};
        player().released = {event.second};
        break;
    case Kind::sticks:
        player().sticks =
            std::bit_cast<std::array<std::int8_t, 4>>(static_cast<std::uint32_t>(event.first));
        break;
    case Kind::pad:
        player().has_pad = (event.first & 1) != 0;
        player().lost_pad = (event.first & 2) != 0;
        player().uses_pad = (event.first & 4) != 0;
        player().uses_touch = (event.first & 8) != 0;
        break;
    case Kind::menus:
        player().menu_difference = {
            {event.first & 0xfff}, {event.first >> 12 & 0xfff}, {event.first >> 24 & 0xfff}};
        break;
    case Kind::typed: player().typing.set_packed(event.text); break;
    case Kind::composing: player().typing.set_composing(event.text); break;
    case Kind::players:
        frame.players.resize(
            static_cast<std::size_t>(std::min<std::uint64_t>(event.first, max_players)));
        break;
    case Kind::mouse:
        player().mouse = {unfolded(player().mouse.x, event.first),
                          unfolded(player().mouse.y, event.second)};
        break;
    case Kind::wheel: player().wheel = unfolded(0, event.first); break;
    case Kind::source:
        player().source =
            Source::from(static_cast<int>(event.first >> 8), static_cast<int>(event.first & 255));
        break;
    default: break;
    }
}

} // namespace

void Recording::add_input(InputFrame before, const TickInput& input) {
    const InputFrame& frame = input.frame;
    before.settle();
    const auto add = [&](Kind kind, std::size_t player, std::uint64_t first,
                         std::uint64_t second = 0, const std::string& text = {}) {
        events.push_back({ticks, kind, static_cast<std::uint8_t>(player), first, second, text});
        apply(events.back(), before);
    };
    if (frame.players.size() != before.players.size()) add(Kind::players, 0, frame.players.size());
    for (std::size_t i = 0; i < frame.players.size(); ++i) {
        const PlayerFrame& now = frame.players[i];
        const PlayerFrame& was = before.players[i];
        if (now.held != was.held) add(Kind::held, i, now.held.bits);
        if (now.pressed != was.pressed || now.released != was.released)
            add(Kind::edges, i, now.pressed.bits, now.released.bits);
        if (now.sticks != was.sticks)
            add(Kind::sticks, i, std::bit_cast<std::uint32_t>(now.sticks));
        if (pad_bits(now) != pad_bits(was)) add(Kind::pad, i, pad_bits(now));
        if (now.mouse != was.mouse)
            add(Kind::mouse, i, folded(was.mouse.x, now.mouse.x), folded(was.mouse.y, now.mouse.y));
        if (now.wheel != 0) add(Kind::wheel, i, folded(0, now.wheel));
        if (now.source)
            add(Kind::source, i, static_cast<unsigned>(now.source->device) << 8 | now.source->code);
        if (menu_bits(now) != menu_bits(was)) add(Kind::menus, i, menu_bits(now));
        if (!now.typing.packed().empty()) add(Kind::typed, i, 0, 0, now.typing.packed());
        if (now.typing.composing() != was.typing.composing())
            add(Kind::composing, i, 0, 0, now.typing.composing());
    }
    if (input.preferences) {
        ByteWriter out;
        write_saves(out, input.preferences->table());
        events.push_back({.tick = ticks, .kind = Kind::preferences, .text = out.bytes});
    }
    if (input.slot) {
        ByteWriter out;
        write_slot(out, *input.slot);
        events.push_back({.tick = ticks, .kind = Kind::slot, .text = std::move(out.bytes)});
    }
    ++ticks;
}

TickInput Playhead::advance(const Recording& recording) {
    frame.settle();
    std::optional<Preferences> preferences;
    std::optional<StoredSlot> slot;
    const std::vector<Event>& events = recording.events;
    for (; next_event < events.size() && events[next_event].tick <= tick; ++next_event) {
        const Event& event = events[next_event];
        if (event.kind == Kind::preferences) {
            ByteReader in(event.text);
            preferences.emplace(read_saves(in));
        }
        if (event.kind == Kind::slot) {
            ByteReader in(event.text);
            slot = read_slot(in);
        }
        apply(event, frame);
    }
    ++tick;
    return {frame, preferences, slot};
}

std::string engine_version() { return TROUPE_VERSION; }

} // namespace troupe::detail
