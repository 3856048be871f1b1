#include "ui/interface/label.hpp"

#include <algorithm>
#include <array>

namespace troupe::detail::gui {
namespace {

constexpr int unwrapped_width = 1 << 24;

int widest_word(std::string_view text, const TextStyle& style) {
    int widest = 0;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(" \n"));
        widest = std::max(widest, measure_text(word, style).width);
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    return widest;
}

} // namespace

RichText themed_text(const Context& ctx, Text text, const Theme& theme, int width, Align align) {
    const std::array colors{NamedColor{"accent", theme.accent}, NamedColor{"dim", theme.dim}};
    TextStyle style = theme.style(theme.text, align);
    style.width = std::max(width, 1);
    return {ctx, std::move(text), style, colors};
}

void Label::set(const Context& ctx, const Text& text, const Theme& theme, Align align) {
    if (text == whole_.text() && (align == align_ || text.empty())) return;
    *this = {};
    if (text.empty()) return;
    whole_ = themed_text(ctx, text, theme, unwrapped_width, align);
    align_ = align;
    width_ = whole_.size().width;
    // Japanese has no spaces, and so its "words" are cut down to what a real one might be.
    const int word =
        std::min(widest_word(text.plain(), theme.style(white)), 8 * theme.line_height());
    least_width_ = text.find("action") != nullptr || text.find("picture") != nullptr
                       ? std::min(width_, std::max(word, 4 * theme.line_height()))
                       : word;
}

const RichText& Label::fitted(int width) const {
    width = std::max(width, 1);
    if (width >= width_) return whole_;
    if (width != wrapped_to_) wrapped_ = whole_.wrapped(width);
    wrapped_to_ = width;
    return wrapped_;
}

void Label::draw(Canvas& canvas, Area area, const RichTextState& state) const {
    const int x = align_ == Align::left ? 0 : align_ == Align::center ? area.width / 2 : area.width;
    fitted(area.width).draw(canvas, {area.x + x, area.y}, state);
}

} // namespace troupe::detail::gui
