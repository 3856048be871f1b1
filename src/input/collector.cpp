#include <troupe/input/collector.hpp>

#include <troupe/core/error.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

// A worn stick rests up to this far from its centre.
constexpr double dead_zone = 0.2;
// A stick as a button goes down later than it comes up, so that it cannot chatter at the edge.
constexpr double press_at = 0.5;
constexpr double release_at = 0.35;

bool holds(const std::vector<Source>& down, Source source) {
    return std::ranges::count(down, source) > 0;
}

} // namespace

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
        devices_.note_press(binding.player, source.device);
        is_bound = true;
    }
    if (!is_bound) devices_.note_press(player, source.device);
}

std::optional<InputCollector::PadId> InputCollector::pad_of(int player) const {
    const auto index = static_cast<std::size_t>(player);
    if (index >= seats_.size() || seats_[index].pad < 0) return {};
    return seats_[index].pad;
}

bool InputCollector::is_down(Source source) const { return holds(down_, source); }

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
    for (std::size_t player = 0; player < seats_.size(); ++player) {
        Actions held = seats_[player].scripted;
        for (const auto& [action, source, owner] : map_.bindings()) {
            const bool own_key = static_cast<std::size_t>(owner) == player && holds(down_, source);
            if (own_key || holds(seats_[player].down, source)) held |= action;
        }
        PlayerFrame& state = frame_.players[player];
        state.pressed |= held & ~state.held;
        state.released |= state.held & ~held;
        state.held = held;
    }
}

void InputCollector::set_map(const ControlMap& map) {
    if (map.bindings() == map_.bindings() && map.action_names() == map_.action_names()) return;
    map_ = map;
    release_all();
}

void InputCollector::set_button(Source source, bool down) {
    set_held(down_, source, down, 0);
    refresh();
}

void InputCollector::release_all() {
    down_.clear();
    for (Seat& each : seats_) each.down.clear();
    for (PlayerFrame& state : frame_.players) state.sticks = {};
    refresh();
}

void InputCollector::connect_pad(PadId pad, std::string model, PadFamily family) {
    if (player_of(pad) >= 0) return;
    auto free = std::ranges::find_if(
        seats_, [&](const Seat& each) { return each.pad < 0 && each.model == model; });
    if (free == seats_.end()) free = std::ranges::find(seats_, -1, &Seat::pad);
    const auto player = static_cast<int>(free - seats_.begin());
    seat(player).pad = pad;
    seat(player).model = std::move(model);
    frame_of(player).has_pad = true;
    devices_.set_pad(player, family);
}

void InputCollector::disconnect_pad(PadId pad) {
    const int player = player_of(pad);
    if (player < 0) return;
    seat(player).pad = -1;
    seat(player).down.clear();
    PlayerFrame& state = frame_of(player);
    state.sticks = {};
    state.has_pad = false;
    state.lost_pad = true;
    devices_.set_pad(player, {});
    refresh();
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

void InputCollector::set_stick(int player, int axis, double value) {
    frame_of(player).sticks.at(static_cast<std::size_t>(axis)) =
        static_cast<std::int8_t>(std::clamp(rounded(value * 127), -127, 127));
}

InputFrame InputCollector::take_frame() {
    InputFrame taken = frame_;
    frame_.settle();
    return taken;
}

} // namespace troupe
