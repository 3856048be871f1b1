#include <troupe/input/control_map.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {

namespace {

bool serves(const ControlMap::Binding& binding, bool pad, int player) {
    const bool on_pad = binding.source.device == Source::Device::pad;
    return on_pad == pad && (pad || binding.player == player);
}

} // namespace

ControlMap::ControlMap() {
    bind("left", {Key::left, Key::a, Pad::left, Pad::stick_left});
    bind("right", {Key::right, Key::d, Pad::right, Pad::stick_right});
    bind("up", {Key::up, Key::w, Pad::up, Pad::stick_up});
    bind("down", {Key::down, Key::s, Pad::down, Pad::stick_down});
    bind("jump", {Key::space, Key::z, Pad::a});
    bind("action", {Key::x, Key::e, Pad::x});
    bind("start", {Key::enter, Pad::start});
    bind("back", {Key::escape, Pad::b});
    bind("click", {Mouse::left});
}

ControlMap& ControlMap::bind(std::string_view action, std::initializer_list<Source> sources,
                             int player) {
    if (player < 0 || player >= max_players) throw Error("bind: players are numbered 0 to 255");
    const Actions bit{names_.claim(action)};
    for (const Source source : sources) bindings_.push_back({bit, source, player});
    return *this;
}

ControlMap& ControlMap::unbind(std::initializer_list<Source> sources) {
    std::erase_if(bindings_, [&](const Binding& binding) {
        return std::ranges::count(sources, binding.source) > 0;
    });
    return *this;
}

ControlMap& ControlMap::clear(std::string_view action_name) {
    const Actions bit = action(action_name);
    std::erase_if(bindings_, [&](const Binding& binding) { return binding.action == bit; });
    return *this;
}

ControlMap& ControlMap::rebind(std::string_view action_name, Source source, int player) {
    const bool pad = source.device == Source::Device::pad;
    const Actions bit = action(action_name);
    const std::vector<Source> old = sources(action_name, pad, player);
    const bool had_it = std::ranges::count(old, source) > 0;
    const std::vector<Binding> before = bindings_;
    const auto is_own = [&](const Binding& binding) {
        return binding.action == bit && serves(binding, pad, player);
    };
    bind(action_name, {}, player); // refuses a wrong player before anything is lost
    std::erase_if(bindings_, [&](const Binding& binding) {
        return is_own(binding) || (binding.source == source && !had_it);
    });
    bind(action_name, {source}, player);
    for (const Binding& robbed : before) {
        if (robbed.source != source || is_own(robbed) || old.empty()) continue;
        const auto left = [&](const Binding& other) {
            return other.action == robbed.action && serves(other, pad, robbed.player);
        };
        if (std::ranges::none_of(bindings_, left))
            bindings_.push_back({robbed.action, old.front(), robbed.player});
    }
    return *this;
}

std::vector<Source> ControlMap::sources(std::string_view action_name, bool pad, int player) const {
    const Actions bit = action(action_name);
    std::vector<Source> found;
    for (const Binding& binding : bindings_) {
        if (binding.action == bit && serves(binding, pad, player)) found.push_back(binding.source);
    }
    return found;
}

Actions ControlMap::action(std::string_view name) const {
    if (const std::uint64_t bit = names_.find(name)) return {bit};
    throw Error("unknown action " + quote(name) + suggest(name, names_.names()));
}

} // namespace troupe
