#include <troupe/ui/interface.hpp>

#include "ui/interface/painter.hpp"

#include <utility>

namespace troupe {
namespace {

template <class Test>
std::optional<Area> seen_area(const detail::gui::InterfaceState& state, Test is_wanted) {
    if (const Interface* popup = state.popup())
        return seen_area(detail::gui::InterfaceState::of(*popup), is_wanted);
    const detail::gui::Layout layout = state.layout();
    for (int i = 0; i < layout.size(); ++i) {
        const Area seen = layout.place(i).seen();
        if (is_wanted(layout.widget(i)) && !seen.empty()) return layout.metrics().to_canvas(seen);
    }
    return {};
}

} // namespace

Interface::Interface() : Interface(InterfaceDef{}) {}
Interface::Interface(InterfaceDef def) : state_(detail::gui::InterfaceState(std::move(def))) {}
Interface::Interface(const Interface& other) = default;
Interface::Interface(Interface&& other) noexcept = default;
Interface& Interface::operator=(const Interface& other) = default;
Interface& Interface::operator=(Interface&& other) noexcept = default;
Interface::~Interface() = default;

Ui Interface::begin(Context& ctx) {
    state_->begin(ctx, true);
    return {*state_, ctx};
}

Ui Interface::show(Context& ctx) {
    state_->begin(ctx, false);
    return {*state_, ctx};
}

void Interface::set_theme(Theme theme) { state_->set_theme(std::move(theme)); }

bool Interface::has_pointer() const {
    return state_->pointer().is_inside() || state_->popup() != nullptr;
}

std::optional<Area> Interface::area_of(std::string_view label) const {
    return seen_area(*state_, [&](const detail::gui::Widget& widget) {
        return widget.text.text().plain() == label;
    });
}

std::optional<Area> Interface::area_of_slot(int number) const {
    return seen_area(*state_, [&](const detail::gui::Widget& widget) {
        return widget.kind == detail::gui::WidgetKind::slot && widget.number == number;
    });
}

std::string Interface::focused_label() const {
    if (const Interface* popup = state_->popup()) return popup->focused_label();
    const detail::gui::Layout layout = state_->layout();
    const int focus = state_->focus().in(layout);
    return focus >= 0 ? layout.widget(focus).text.text().plain() : "";
}

void Interface::draw(Canvas& canvas) const {
    draw(canvas, [](Canvas& /*cell*/, const CustomCell& /*what*/) {});
}

void Interface::draw(Canvas& canvas, detail::Callback<Canvas&, const CustomCell&> custom) const {
    detail::gui::draw_interface(canvas, *state_, custom);
}

Value Interface::described() const { return Value::of(state_); }
std::size_t Interface::heap_bytes() const { return state_.heap_bytes(); }

} // namespace troupe
