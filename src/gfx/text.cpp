#include <troupe/gfx/canvas.hpp>

#include "gfx/paint.hpp"

#include <troupe/text/utf8.hpp>

#include <algorithm>

namespace troupe {
namespace {

const Font& font_of(const TextStyle& style) {
    return style.font != nullptr ? *style.font : built_in_font();
}

int scale_of(const TextStyle& style) { return std::clamp(style.scale, 1, 64); }

/// Walks along a line, in the font's own pixels.
class Pen {
public:
    explicit Pen(const Font& font) : font_(font) {}

    /// Takes a character off the text and moves past it. `left()` is then where it began.
    const Glyph& write(std::string_view& text) {
        char32_t character = take_character(text);
        if (character == '\t') character = ' ';
        const Glyph& glyph = font_.glyph(character);
        left_ = right_ + (previous_ != 0 ? font_.kerning(previous_, character) : 0);
        right_ = left_ + glyph.advance;
        previous_ = character;
        return glyph;
    }
    double left() const { return left_; }
    double right() const { return right_; }

private:
    const Font& font_;
    char32_t previous_ = 0;
    double left_ = 0; // whole numbers, which no length of text can overflow
    double right_ = 0;
};

int width_of(std::string_view line, const TextStyle& style) {
    Pen pen(font_of(style));
    while (!line.empty()) pen.write(line);
    return rounded(pen.right() * scale_of(style));
}

// The length in bytes of as much of a paragraph as goes on one line: at least one character.
std::size_t line_length(std::string_view paragraph, const TextStyle& style) {
    Pen pen(font_of(style));
    std::size_t word_end = 0;
    for (std::string_view rest = paragraph; !rest.empty();) {
        const std::size_t at = paragraph.size() - rest.size();
        const bool space = rest.front() == ' ';
        if (space && at > 0 && paragraph[at - 1] != ' ') word_end = at;
        pen.write(rest);
        if (!space && at > 0 && pen.right() * scale_of(style) > style.width) {
            return word_end > 0 ? word_end : at;
        }
    }
    return paragraph.size();
}

} // namespace

std::vector<std::string_view> wrap_text(std::string_view text, const TextStyle& style) {
    std::vector<std::string_view> lines;
    for (bool more = !text.empty(); more;) {
        std::string_view paragraph = text.substr(0, text.find('\n'));
        more = paragraph.size() < text.size();
        if (more) text.remove_prefix(paragraph.size() + 1);
        if (paragraph.ends_with('\r')) paragraph.remove_suffix(1);
        do {
            lines.push_back(style.width > 0 ? paragraph.substr(0, line_length(paragraph, style))
                                            : paragraph);
            paragraph.remove_prefix(
                std::min(paragraph.find_first_not_of(' ', lines.back().size()), paragraph.size()));
        } while (!paragraph.empty());
    }
    return lines;
}

Size measure_text(std::string_view text, const TextStyle& style) {
    const std::vector<std::string_view> lines = wrap_text(text, style);
    int width = 0;
    for (const std::string_view line : lines) width = std::max(width, width_of(line, style));
    const int line_height = font_of(style).line_height() * scale_of(style);
    return {width, rounded(static_cast<double>(lines.size()) * line_height)};
}

void Canvas::text(Point at, std::string_view text, const TextStyle& style) {
    const std::vector<std::string_view> lines = wrap_text(text, style);
    const double scale = scale_of(style);
    const auto write = [&](Vec2 start, Color color) {
        const Style look{.scale = {scale, scale}, .tint = color};
        const detail::Paint paint = detail::paint_of(look);
        for (std::string_view line : lines) {
            const int width = style.align == Align::left ? 0 : width_of(line, style);
            const int indent = style.align == Align::center ? width / 2 : width;
            for (Pen pen(font_of(style)); !line.empty();) {
                const Glyph& glyph = pen.write(line);
                const Vec2 offset = (to_vec(glyph.offset) + Vec2{pen.left(), 0}) * scale;
                place(glyph.picture.pixels(), start + offset - to_vec(Point{indent, 0}), look,
                      paint);
            }
            start.y += font_of(style).line_height() * scale;
        }
    };
    if (style.shadow.a != 0) write(to_vec(at) + Vec2{scale, scale}, style.shadow);
    write(to_vec(at), style.color);
}

} // namespace troupe
