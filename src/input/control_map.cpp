#include <troupe/input/control_map.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {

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

Actions ControlMap::action(std::string_view name) const {
    if (const std::uint64_t bit = names_.find(name)) return {bit};
    throw Error("unknown action " + quote(name) + suggest(name, names_.names()));
}

} // namespace troupe
