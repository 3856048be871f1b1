#include <troupe/input/collector.hpp>

#include "input/menu_bindings.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {
namespace {

// A worn stick rests up to this far from its centre.
constexpr double dead_zone = 0.2;
// A stick as a button goes down later than it comes up, so that it cannot chatter at the edge.
constexpr double press_at = 0.5;
constexpr double release_at = 0.35;
// More than fingers can do between two ticks. It fills up only while no tick is played.
constexpr std::size_t max_waiting_touches = 64;

bool holds(const std::vector<Source>& down, Source source) {
    return std::ranges::count(down, source) > 0;
}

} // namespace

InputCollector::InputCollector(ControlMap defaults)
    : defaults_(std::move(defaults)), map_(defaults_),
      menu_bindings_(detail::menu_bindings(defaults_, map_)) {}

void InputCollector::set_held(std::vector<Source>& down, Source source, bool held, int player) {
    const bool was_held = std::erase(down, source) > 0;
    if (held) down.push_back(source);
    if (!held || was_held) return;
    if (!frame_of(player).source) frame_of(player).source = source;
    note_press(source, player);
}

// One keyboard may serve several players, so a key counts for those that it acts for.
void InputCollector::note_press(Source source, int player) {
    bool is_bound = false;
    for (const ControlMap::Binding& binding : map_.bindings()) {
        if (binding.source != source || source.device == Source::Device::pad) continue;
        use_device(source.device, binding.player);
        is_bound = true;
    }
    if (!is_bound) use_device(source.device, player);
}

void InputCollector::use_device(Source::Device device, int player) {
    frame_of(player).uses_pad = device == Source::Device::pad;
    devices_.note_press(player, device);
}

void InputCollector::use_touch(int player) {
    frame_of(player).uses_touch = true;
    frame_of(player).uses_pad = false;
    devices_.note_touch(player);
}

std::optional<InputCollector::PadId> InputCollector::pad_of(int player) const {
    const auto index = static_cast<std::size_t>(player);
    if (index >= seats_.size() || seats_[index].pad < 0) return {};
    return seats_[index].pad;
}

bool InputCollector::is_down(Source source) const {
    return holds(down_, source) || holds(muted_, source);
}

InputCollector::Seat& InputCollector::seat(int player) {
    if (player < 0 || player >= max_players) throw Error("players are numbered 0 to 255");
    const auto index = static_cast<std::size_t>(player);
    if (index >= seats_.size()) {
        seats_.resize(index + 1);
        frame_.players.resize(index + 1);
    }
    return seats_[index];
}

PlayerFrame& InputCollector::frame_of(int player) {
    seat(player);
    return frame_.players[static_cast<std::size_t>(player)];
}

int InputCollector::player_of(PadId pad) const {
    const auto found = std::ranges::find(seats_, pad, &Seat::pad);
    return found == seats_.end() ? -1 : static_cast<int>(found - seats_.begin());
}

// An action is held while any of its sources is, so a second key is not a second press.
void InputCollector::refresh() {
    for (const ControlMap::Binding& binding : map_.bindings()) seat(binding.player);
    for (const ControlMap::Binding& binding : menu_bindings_) seat(binding.player);
    for (std::size_t player = 0; player < seats_.size(); ++player) {
        const Seat& own = seats_[player];
        const auto update = [&](auto& states, const auto& bindings, Actions held) {
            for (const ControlMap::Binding& binding : bindings) {
                const bool own_key = static_cast<std::size_t>(binding.player) == player &&
                                     holds(down_, binding.source);
                if (own_key || holds(own.down, binding.source)) held |= binding.action;
            }
            states.pressed |= held & ~states.held;
            states.released |= states.held & ~held;
            states.held = held;
        };
        PlayerFrame& state = frame_.players[player];
        ActionStates menu = state.menu_actions();
        update(menu, menu_bindings_, (own.scripted & detail::default_actions) | own.scripted_tabs);
        update(state, map_.bindings(), own.scripted);
        state.set_menu_actions(menu);
    }
}

void InputCollector::set_map(const ControlMap& map) {
    if (map.bindings() == map_.bindings() && map.action_names() == map_.action_names()) return;
    map_ = map;
    menu_bindings_ = detail::menu_bindings(defaults_, map_);
    release_all();
}

void InputCollector::set_button(Source source, bool down) {
    const bool was_muted = std::erase(muted_, source) > 0;
    if (was_muted || (keyboard_request_ && source.device == Source::Device::keyboard)) {
        if (down) muted_.push_back(source);
        return;
    }
    if (down && source.device == Source::Device::mouse) frame_of(0).uses_touch = false;
    set_held(down_, source, down, 0);
    refresh();
}

// A system may report the mouse at the place where a finger has just put it.
void InputCollector::move_mouse(Point at, int player) {
    PlayerFrame& state = frame_of(player);
    state.uses_touch = state.uses_touch && at == state.mouse;
    state.mouse = at;
}

void InputCollector::release_all() {
    down_.clear();
    muted_.clear();
    for (Seat& each : seats_) {
        each.down.clear();
        each.waiting_touches.clear();
    }
    for (PlayerFrame& state : frame_.players) {
        state.sticks = {};
        state.typing.set_composing({});
    }
    refresh();
}

void InputCollector::add_touch(Touch touch, int player) {
    std::vector<Touch>& waiting = seat(player).waiting_touches;
    if (waiting.size() >= max_waiting_touches && touch.kind != Touch::Kind::lift) return;
    if (!waiting.empty() && waiting.back().kind == touch.kind) waiting.pop_back();
    waiting.push_back(touch);
    play_touches(player);
}

void InputCollector::play_touches(int player) {
    using Kind = Touch::Kind;
    if (seat(player).waiting_touches.empty()) return;
    refresh(); // first, since it may add seats
    Seat& own = seat(player);
    PlayerFrame& state = frame_of(player);
    std::vector<Source>& down = player == 0 ? down_ : own.down;
    while (!own.waiting_touches.empty()) {
        const auto [kind, at] = own.waiting_touches.front();
        if (own.has_touched && (kind == Kind::land || (kind == Kind::drag && at != state.mouse)))
            return;
        own.waiting_touches.erase(own.waiting_touches.begin());
        state.uses_touch = true;
        if (kind != Kind::land && !holds(down, Mouse::left)) continue;
        if (kind != Kind::lift) state.mouse = at;
        if (kind == Kind::drag) continue;
        own.has_touched = true;
        set_held(down, Mouse::left, kind == Kind::land, player);
        use_touch(player);
        refresh();
    }
}

void InputCollector::seat_pad(int player, PadId pad, std::string model, PadFamily family) {
    seat(player).pad = pad;
    seat(player).model = std::move(model);
    frame_of(player).has_pad = true;
    devices_.set_pad(player, family);
    frame_of(player).uses_pad = devices_.last_used(player) == Source::Device::pad;
}

void InputCollector::unseat_pad(int player) {
    seat(player).pad = -1;
    seat(player).down.clear();
    PlayerFrame& state = frame_of(player);
    state.sticks = {};
    state.has_pad = state.uses_pad = false;
    devices_.set_pad(player, {});
    refresh();
}

void InputCollector::connect_pad(PadId pad, std::string model, PadFamily family) {
    if (player_of(pad) >= 0) return;
    seat(first_pad_player_);
    const auto first = seats_.begin() + first_pad_player_;
    auto free = std::find_if(first, seats_.end(),
                             [&](const Seat& each) { return each.pad < 0 && each.model == model; });
    if (free == seats_.end()) free = std::ranges::find(first, seats_.end(), -1, &Seat::pad);
    seat_pad(static_cast<int>(free - seats_.begin()), pad, std::move(model), family);
}

void InputCollector::disconnect_pad(PadId pad) {
    const int player = player_of(pad);
    if (player < 0) return;
    unseat_pad(player);
    frame_of(player).lost_pad = true;
}

void InputCollector::set_first_pad_player(int player) {
    const int shift = player - std::exchange(first_pad_player_, player);
    if (shift == 0) return;
    const std::vector<Seat> before = seats_;
    const Devices held = devices_;
    for (int each = 0; each < std::ssize(before); ++each) {
        if (pad_of(each)) unseat_pad(each);
    }
    for (int to = shift; const Seat& from : before) {
        if (from.pad >= 0 && to < max_players)
            seat_pad(to, from.pad, from.model, held.pad_family(to - shift));
        ++to;
    }
}

void InputCollector::set_pad_button(PadId pad, Pad button, bool down) {
    const int player = player_of(pad);
    if (player < 0) return;
    set_held(seat(player).down, button, down, player);
    refresh();
}

void InputCollector::set_pad_axis(PadId pad, int axis, double value) {
    const int player = player_of(pad);
    if (player < 0 || axis < 0 || axis > 5) return;
    const auto push = [&](Pad first, int offset, double amount) {
        const auto button = static_cast<Pad>(static_cast<int>(first) + offset);
        set_pad_button(pad, button,
                       amount > (holds(seat(player).down, button) ? release_at : press_at));
    };
    if (axis >= 4) return push(Pad::left_trigger, axis - 4, value);
    push(Pad::stick_left, 2 * axis, -value);
    push(Pad::stick_right, 2 * axis, value);
    const double live = std::max(std::abs(value) - dead_zone, 0.0) / (1 - dead_zone);
    set_stick(player, axis, std::copysign(live, value));
}

void InputCollector::set_action(Actions action, int player, bool down) {
    Actions& scripted = seat(player).scripted;
    scripted = down ? scripted | action : scripted & ~action;
    refresh();
}

void InputCollector::set_action(std::string_view name, int player, bool down) {
    const Actions tab = detail::menu_action(name) & ~detail::default_actions;
    const bool is_games = !tab || std::ranges::count(map_.action_names(), name) > 0;
    const Actions action = is_games ? map_.action(name) : Actions{};
    Actions& tabs = seat(player).scripted_tabs;
    tabs = down ? tabs | tab : tabs & ~tab;
    set_action(action, player, down);
}

void InputCollector::set_stick(int player, int axis, double value) {
    frame_of(player).sticks.at(static_cast<std::size_t>(axis)) =
        static_cast<std::int8_t>(std::clamp(rounded(value * 127), -127, 127));
}

InputFrame InputCollector::take_frame() {
    InputFrame taken = frame_;
    frame_.settle();
    for (int player = 0; player < std::ssize(seats_); ++player) {
        seat(player).has_touched = false;
        play_touches(player);
    }
    return taken;
}

void InputCollector::forget_taps() {
    const auto is_busy = [](const Seat& each) { return each.has_touched; };
    do {
        take_frame();
    } while (std::ranges::any_of(seats_, is_busy));
}

} // namespace troupe
