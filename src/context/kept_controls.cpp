#include "context/kept_controls.hpp"

#include <sstream>

namespace troupe::detail {
namespace {

std::string key_of(const std::string& action) { return "troupe.controls." + action; }

// Player, device and code for each binding.
std::string text_of(const ControlMap& controls, const std::string& action) {
    std::string text;
    for (const auto& [bit, source, player] : controls.bindings()) {
        if (bit != controls.action(action)) continue;
        for (const int number : {player, static_cast<int>(source.device), int{source.code}})
            text += std::to_string(number) + " ";
    }
    return text;
}

} // namespace

ControlMap with_kept_controls(ControlMap defaults, const Saves& saves) {
    for (const std::string& action : defaults.action_names()) {
        if (!saves.has(key_of(action))) continue;
        defaults.clear(action);
        std::istringstream numbers(saves.get(key_of(action), ""));
        for (int player = 0, device = 0, code = 0; numbers >> player >> device >> code;) {
            if (const auto source = Source::from(device, code))
                defaults.bind(action, {*source}, player);
        }
    }
    return defaults;
}

void keep_controls(const ControlMap& controls, const ControlMap& defaults, Saves& saves) {
    for (const std::string& action : controls.action_names()) {
        saves.erase(key_of(action));
        const std::string text = text_of(controls, action);
        if (text != text_of(defaults, action)) saves.set(key_of(action), text);
    }
}

} // namespace troupe::detail
