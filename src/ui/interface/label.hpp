#pragma once

#include <troupe/ui/rich_text.hpp>
#include <troupe/ui/theme.hpp>

namespace troupe::detail::gui {

/// With the theme's font, and its colours for `[color=accent]` and `[color=dim]`.
RichText themed_text(const Context& ctx, Text text, const Theme& theme, int width,
                     Align align = Align::left);

/// A widget's text, which is laid out again only when it or its room changes.
class Label {
public:
    void set(const Context& ctx, const Text& text, const Theme& theme, Align align);

    const Text& text() const { return whole_.text(); }
    bool empty() const { return text().empty(); }
    /// Unwrapped.
    int width() const { return width_; }
    /// Any narrower, and a word would be broken.
    int least_width() const { return least_width_; }
    const RichText& fitted(int width) const;
    /// Aligned within the area, from its top.
    void draw(Canvas& canvas, Area area, const RichTextState& state) const;

private:
    RichText whole_;
    Align align_ = Align::left;
    int width_ = 0;
    int least_width_ = 0;
    mutable RichText wrapped_;
    mutable int wrapped_to_ = 0;

    TROUPE_FIELDS(whole_)
};

} // namespace troupe::detail::gui
