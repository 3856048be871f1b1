#pragma once

#include <troupe/core/flags.hpp>
#include <troupe/input/source.hpp>

#include <initializer_list>
#include <string_view>
#include <vector>

namespace troupe {

using Actions = Flags<struct ActionKind>;

/// Players are numbered from 0, up to but not including this.
inline constexpr int max_players = 256;

/// Names a game's actions, and binds keys, buttons and sticks to them.
class ControlMap {
public:
    struct Binding { // NOLINT(*-member-init): a Source cannot be left out
        Actions action;
        Source source;
        /// Who a key or mouse button acts for. A pad always acts for whoever holds it.
        int player = 0;

        bool operator==(const Binding&) const = default;
    };

    /// Has left, right, up and down (arrows, WASD), jump (Space, Z), action (X, E), start (Enter)
    /// and back (Escape), all also on every pad, and click (the left mouse button).
    ControlMap();

    /// Adds to what the action has, and makes the action if it is new. There is room for 64.
    ControlMap& bind(std::string_view action, std::initializer_list<Source> sources,
                     int player = 0);
    /// Frees these sources, from whatever action and player had them.
    ControlMap& unbind(std::initializer_list<Source> sources);
    /// Leaves the action with no source.
    ControlMap& clear(std::string_view action_name);
    /// What a player's choice in a menu does: the source becomes the action's only one on the pad,
    /// or else on keyboard and mouse. An action that had it, and would be left with none there,
    /// gets this one's old source.
    ControlMap& rebind(std::string_view action_name, Source source, int player = 0);
    /// The action's sources on the pad, or else on keyboard and mouse.
    std::vector<Source> sources(std::string_view action_name, bool pad, int player = 0) const;

    /// Refuses an unknown name, giving the nearest.
    Actions action(std::string_view name) const;
    const std::vector<std::string>& action_names() const { return names_.names(); }
    const std::vector<Binding>& bindings() const { return bindings_; }

private:
    FlagNames names_{"action"};
    std::vector<Binding> bindings_;
};

} // namespace troupe
