#pragma once

#include <troupe/input/control_map.hpp>

namespace troupe::detail {

/// The default actions, which have the same bits for menus as in every game's map.
inline constexpr Actions default_actions{0x1ff};
inline constexpr Actions direction_actions{0xf};

/// Its bit among the menus' actions, or none.
Actions menu_action(std::string_view name);

/// What works the menus of a game with those defaults, for a player who has rebound them to `now`.
std::vector<ControlMap::Binding> menu_bindings(const ControlMap& defaults, const ControlMap& now);

} // namespace troupe::detail
