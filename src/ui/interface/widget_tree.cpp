#include "ui/interface/widget_tree.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>

namespace troupe::detail::gui {

bool WidgetTree::is_blank() const { return std::ranges::all_of(all(), is_group, &Widget::kind); }

void WidgetTree::restart() {
    widgets_.resize(count());
    asked_ = 0;
    may_have_returned_ = false;
    groups_.assign(1, {});
}

Widget& WidgetTree::add(WidgetKind kind, std::optional<int> key) {
    if (groups_.empty())
        throw Error("call `begin` in each tick, before asking for a row or widget");
    Group& group = groups_.back();
    const std::size_t family = is_group(kind) ? 0 : is_control(kind) ? 1 : 2;
    const WidgetId outer = group.index < 0 ? 0 : widgets_[static_cast<std::size_t>(group.index)].id;
    Hasher hasher;
    hasher.add(outer, family, key.has_value(), key ? *key : group.counts[family]++,
               is_group(kind) ? group.page : 0);

    // The later widgets name their groups by place, so they stay only while the places do.
    if (asked_ < widgets_.size() && (widgets_[asked_].parent != group.index ||
                                     is_group(widgets_[asked_].kind) != is_group(kind)))
        widgets_.resize(asked_);
    if (asked_ == widgets_.size()) widgets_.emplace_back();
    Widget& widget = widgets_[asked_++];
    static_cast<WidgetTraits&>(widget) = {
        .kind = kind, .id = hasher.value() | 1, .parent = group.index};
    return widget;
}

void WidgetTree::open() { groups_.push_back({.index = static_cast<int>(asked_) - 1}); }

void WidgetTree::keep_rest_of_group() {
    while (asked_ < widgets_.size() && widgets_[asked_].parent >= groups_.back().index) ++asked_;
}

bool WidgetTree::has_since(std::size_t first, WidgetId id) const {
    return std::ranges::count(std::span(widgets_).subspan(first, asked_ - first), id, &Widget::id) >
           0;
}

void WidgetTree::forget_texts() {
    for (Widget& widget : widgets_) widget.text = widget.detail = {};
}

} // namespace troupe::detail::gui
