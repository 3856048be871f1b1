// Plain text.
#include <troupe/gfx/canvas.hpp>

#include "gfx/text_layout.hpp"

#include <troupe/text/utf8.hpp>

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

/// A layout in the memory of the thread's last one, so that a label allocates nothing. It takes
/// that memory away while it lasts, since a game's own font may draw text to make a glyph.
class PassingLayout : public detail::TextLayout {
public:
    PassingLayout(std::string_view text, const TextStyle& style) : TextLayout(std::move(spare())) {
        set(text, style);
    }
    PassingLayout(const PassingLayout&) = delete;
    PassingLayout& operator=(const PassingLayout&) = delete;
    ~PassingLayout() {
        if (glyphs.capacity() <= 65'536) spare() = {std::move(glyphs), std::move(lines)};
    }

private:
    static TextLayout& spare() {
        thread_local TextLayout kept;
        return kept;
    }
};

/// From the start of its paragraph, if it is the first line, so as to keep what is invisible there.
std::string_view bytes_of_line(std::string_view text, std::span<const detail::SetGlyph> glyphs,
                               const detail::TextLine& line) {
    if (line.last < glyphs.size()) text = text.substr(0, glyphs[line.last].at);
    if (line.first == 0) return text;
    const detail::SetGlyph& before = glyphs[line.first - 1];
    if (before.role != detail::SetGlyph::Role::line_end) return text.substr(glyphs[line.first].at);
    text.remove_prefix(before.at);
    if (take_character(text) == '\r' && text.starts_with('\n')) text.remove_prefix(1);
    return text;
}

} // namespace

std::vector<std::string_view> wrap_text(std::string_view text, const TextStyle& style) {
    const PassingLayout layout(text, style);
    std::vector<std::string_view> lines;
    lines.reserve(layout.lines.size());
    for (const detail::TextLine& line : layout.lines)
        lines.push_back(bytes_of_line(text, layout.glyphs, line));
    return lines;
}

Size measure_text(std::string_view text, const TextStyle& style) {
    const PassingLayout layout(text, style);
    const double scale = detail::scale_of(style);
    const double line_height = detail::font_of(style).line_height() * scale;
    return {rounded(static_cast<double>(detail::widest(layout.lines)) * scale),
            rounded(static_cast<double>(layout.lines.size()) * line_height)};
}

std::u32string missing_glyphs(std::string_view text, const Font& font) {
    const PassingLayout layout(text, {.font = &font});
    std::u32string missing;
    for (const detail::SetGlyph& each : layout.glyphs) {
        if (each.glyph != nullptr && !font.has(each.character)) missing += each.character;
    }
    std::ranges::sort(missing);
    missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
    return missing;
}

void Canvas::text(Point at, std::string_view text, const TextStyle& style) {
    const PassingLayout layout(text, style);
    detail::draw_block(*this, at,
                       {layout.glyphs, layout.lines, detail::font_of(style).line_height()}, style);
}

} // namespace troupe
