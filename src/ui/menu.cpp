#include <troupe/ui/menu.hpp>

#include "input/input_use.hpp"
#include "ui/interface/state.hpp"

#include <utility>

namespace troupe {
namespace {

Ui rows_of(Interface& menu, Context& ctx) { return {detail::gui::InterfaceState::of(menu), ctx}; }

} // namespace

Menu::Menu(MenuDef def)
    : title_(std::move(def.title)),
      interface_({std::move(def.theme), {.width = def.width, .top = def.top}, def.player}) {
    detail::gui::InterfaceState::of(interface_).make_menu();
}

Ui Menu::begin(Context& ctx, const Text& title) {
    Ui ui = interface_.begin(ctx);
    ui.title(title);
    return ui;
}

bool Menu::button(Context& ctx, const Text& label) {
    return rows_of(interface_, ctx).button(label);
}

bool Menu::slider(Context& ctx, const Text& label, double& value) {
    return rows_of(interface_, ctx).slider(label, value);
}

bool Menu::toggle(Context& ctx, const Text& label, bool& value) {
    return toggle(ctx, label, value, ctx.tr("On"), ctx.tr("Off"));
}

bool Menu::toggle(Context& ctx, const Text& label, bool& value, const Text& on, const Text& off) {
    return rows_of(interface_, ctx).toggle(label, value, on, off);
}

void Menu::binding(Context& ctx, const Text& label, std::string_view action, int player) {
    rows_of(interface_, ctx).binding(label, action, player);
}

bool Menu::cancelled() const {
    detail::note_menu_action("back");
    return detail::gui::InterfaceState::of(interface_).request().cancelled;
}
int Menu::selected() const { return detail::gui::InterfaceState::of(interface_).focus().order(); }

} // namespace troupe
