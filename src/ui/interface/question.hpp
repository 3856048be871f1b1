#pragma once

#include "ui/interface/widget.hpp"

#include <troupe/ui/interface.hpp>

namespace troupe::detail::gui {

/// Yes or No, before a widget is chosen.
class Question {
public:
    Question(const InterfaceDef& asker, WidgetId widget, Text text);

    /// Gives the answer, once there is one. Back is No.
    std::optional<bool> tick(Context& ctx);

    WidgetId widget() const { return widget_; }
    const Interface& widgets() const { return interface_; }

private:
    WidgetId widget_;
    Text text_;
    Interface interface_;

    TROUPE_FIELDS(widget_, text_, interface_)
};

} // namespace troupe::detail::gui
