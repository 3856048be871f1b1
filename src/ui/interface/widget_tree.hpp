#pragma once

#include "ui/interface/widget.hpp"

#include <array>

namespace troupe::detail::gui {

/// The widgets that a tick asks for, each after its group. They overwrite the last tick's in place,
/// which saves laying out their texts again.
class WidgetTree {
public:
    std::span<const Widget> all() const { return std::span(widgets_).first(count()); }
    /// Whether it has only groups.
    bool is_blank() const;

    /// Begins a tick's asking.
    void restart();
    /// Inside the open group. It has the texts of the widget that was in its place, and is valid
    /// until the next is added.
    Widget& add(WidgetKind kind, std::optional<int> key = {});
    /// Makes the widget that was last added the open group.
    void open();
    void close() { groups_.pop_back(); }
    /// Ends the open group with what it had from here on in the last tick.
    void keep_rest_of_group();
    /// Has the groups that follow in the open one differ from those of another page of tabs.
    void set_page(int page) { groups_.back().page = page; }
    /// Counted back from the one that was last added, which is 0.
    Widget& recent(int back) { return widgets_[asked_ - 1 - static_cast<std::size_t>(back)]; }
    std::size_t asked() const { return asked_; }
    /// Whether that widget has been added since `asked` was `first`.
    bool has_since(std::size_t first, WidgetId id) const;

    /// A tick often returns at what the player has just done, and the later widgets are not gone
    /// for that.
    void expect_return(bool expected) { may_have_returned_ = expected; }
    /// Forgets the texts, which a new theme has outdated.
    void forget_texts();

private:
    struct Group {
        int index = -1;
        int page = 0;
        /// Groups, controls and the rest count apart, so that a message can come and go between
        /// buttons.
        std::array<int, 3> counts{};

        TROUPE_FIELDS(index, page, counts)
    };

    std::size_t count() const { return may_have_returned_ ? widgets_.size() : asked_; }

    std::vector<Widget>
        widgets_; // those asked for in this tick, and then the last tick's later ones
    std::size_t asked_ = 0;
    bool may_have_returned_ = false;
    std::vector<Group> groups_;

    TROUPE_FIELDS(widgets_, asked_, may_have_returned_, groups_)
};

} // namespace troupe::detail::gui
