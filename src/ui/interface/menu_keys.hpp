#pragma once

#include <troupe/context/context.hpp>

namespace troupe::detail::gui {

/// What keys and pads ask of an interface in one tick.
struct KeyPresses {
    /// Along one axis at most.
    Point way{};
    /// Whether `way` comes from holding.
    bool repeated = false;
    bool choose = false;
    bool start = false;
    bool action = false;
    bool back = false;
    /// -1 for the previous.
    int tab = 0;
    /// Who chose.
    int player = 0;
};

/// Reads the menus' actions, and repeats a direction that is held.
class MenuKeys {
public:
    /// From that player, or else from all.
    KeyPresses read(const Context& ctx, std::optional<int> player);

private:
    int held_ticks_ = 0;

    TROUPE_FIELDS(held_ticks_)
};

} // namespace troupe::detail::gui
