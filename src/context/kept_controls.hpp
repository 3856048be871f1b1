#pragma once

#include <troupe/context/saves.hpp>
#include <troupe/input/control_map.hpp>

// Only the actions that the player has changed are kept, so a later version of a game can add
// others, or change their defaults.
namespace troupe::detail {

ControlMap with_kept_controls(ControlMap defaults, const Saves& saves);
void keep_controls(const ControlMap& controls, const ControlMap& defaults, Saves& saves);

} // namespace troupe::detail
