#include "ui/interface/question.hpp"

#include <utility>

namespace troupe::detail::gui {

Question::Question(const InterfaceDef& asker, WidgetId widget, Text text)
    : widget_(widget), text_(std::move(text)),
      interface_({.theme = asker.theme, .player = asker.player}) {}

std::optional<bool> Question::tick(Context& ctx) {
    Ui ui = interface_.begin(ctx);
    std::optional<bool> answer;
    if (ui.cancelled()) answer = false;
    ui.label(text_, {.align = Align::center});
    ui.row([&] {
        if (ui.button(ctx.tr("Yes"), {.size = {36, 0}})) answer = true;
        if (ui.button(ctx.tr("No"), {.size = {36, 0}, .focus = true})) answer = false;
    });
    return answer;
}

} // namespace troupe::detail::gui
