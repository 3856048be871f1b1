#include "input/menu_bindings.hpp"

#include <algorithm>
#include <bit>

namespace troupe::detail {
namespace {

using Bindings = std::vector<ControlMap::Binding>;

const ControlMap& standard_menu_map() {
    static const ControlMap map = ControlMap()
                                      .bind("previous_tab", {Key::page_up, Pad::left_shoulder})
                                      .bind("next_tab", {Key::page_down, Pad::right_shoulder});
    return map;
}

// Those of a game's bindings that are for the menus' actions, with the menus' bits.
Bindings menu_part_of(const ControlMap& map) {
    Bindings found;
    for (const auto& [action, source, player] : map.bindings()) {
        const auto index = static_cast<std::size_t>(std::countr_zero(action.bits));
        if (const Actions bit = menu_action(map.action_names()[index]))
            found.push_back({bit, source, player});
    }
    return found;
}

} // namespace

Actions menu_action(std::string_view name) {
    const std::vector<std::string>& names = standard_menu_map().action_names();
    const auto found = std::ranges::find(names, name);
    return {found == names.end() ? 0 : std::uint64_t{1} << (found - names.begin())};
}

Bindings menu_bindings(const ControlMap& defaults, const ControlMap& now) {
    const Bindings games = menu_part_of(defaults);
    Bindings all;
    // Where players share a keyboard, each keeps the keys that the game has dealt them.
    for (const ControlMap::Binding& standard : standard_menu_map().bindings()) {
        bool is_firsts = false;
        bool is_anothers = false;
        for (const auto& [action, source, player] : games) {
            if (source != standard.source || source.device == Source::Device::pad) continue;
            (player == 0 ? is_firsts : is_anothers) = true;
            if (player != 0)
                all.push_back({direction_actions.any(standard.action) ? standard.action : action,
                               source, player});
        }
        if (is_firsts || !is_anothers) all.push_back(standard);
    }
    for (const Bindings& more : {games, menu_part_of(now)}) {
        for (const ControlMap::Binding& binding : more) {
            if (std::ranges::count(all, binding.source, &ControlMap::Binding::source) == 0)
                all.push_back(binding);
        }
    }
    return all;
}

} // namespace troupe::detail
