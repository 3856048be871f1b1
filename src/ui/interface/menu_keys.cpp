#include "ui/interface/menu_keys.hpp"

#include "input/input_use.hpp"

#include <algorithm>

namespace troupe::detail::gui {

KeyPresses MenuKeys::read(const Context& ctx, std::optional<int> player) {
    const InputUseScope unnoted(nullptr); // a finger needs no buttons for these
    const Input input = ctx.input().for_menus();
    KeyPresses keys{.player = player.value_or(0)};
    Point held;
    for (int each = 0; each < std::ssize(input.frame().players); ++each) {
        const ActionStates states =
            input.frame().players[static_cast<std::size_t>(each)].menu_actions();
        if (player.value_or(each) != each || !(states.held | states.pressed)) continue;
        const auto pressed = [&](const char* action) { return input.pressed(action, each); };
        const auto axis = [&](const char* less, const char* more) {
            return int{pressed(more)} - int{pressed(less)};
        };
        keys.way = keys.way + Point{axis("left", "right"), axis("up", "down")};
        keys.tab += axis("previous_tab", "next_tab");
        keys.start = keys.start || pressed("start");
        keys.action = keys.action || pressed("action");
        keys.back = keys.back || pressed("back");
        if (pressed("jump") || pressed("start")) {
            keys.choose = true;
            keys.player = each;
        }
        held = held + input.direction(each);
    }
    keys.back = keys.back && !keys.choose;
    keys.tab = std::clamp(keys.tab, -1, 1);

    // A key repeats only if it went down in this interface, not if it is still held from the game.
    held_ticks_ = keys.way != Point{}                  ? 1
                  : held != Point{} && held_ticks_ > 0 ? held_ticks_ + 1
                                                       : 0;
    keys.repeated = held_ticks_ > std::max(ctx.rate() / 3, 1) &&
                    held_ticks_ % std::max(ctx.rate() / 10, 1) == 0;
    if (keys.repeated) keys.way = held;
    keys.way = keys.way.y != 0 ? Point{0, std::clamp(keys.way.y, -1, 1)}
                               : Point{std::clamp(keys.way.x, -1, 1), 0};
    return keys;
}

} // namespace troupe::detail::gui
