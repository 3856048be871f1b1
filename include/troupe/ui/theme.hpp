#pragma once

#include <troupe/gfx/canvas.hpp>

namespace troupe {

/// How menus and dialogue boxes look and sound.
struct Theme {
    Color text = rgb(0xfff8ec);
    Color accent = rgb(0xffd166);
    Color dim = rgb(0x8a87b0);
    Color panel = rgb(0x1f1b2e);
    /// Null for the built-in font.
    const Font* font = nullptr;
    /// Sound files, or empty for none.
    std::string move_sound{};
    std::string choose_sound{};
    /// Draws on `Canvas::detailed`, so give it a font of that many times the size.
    bool detailed = false;

    int line_height() const { return (font != nullptr ? *font : built_in_font()).line_height(); }
    TextStyle style(Color color, Align align = Align::left) const {
        return {.color = color, .align = align, .font = font};
    }
    void draw_panel(Canvas& canvas, Area area) const {
        canvas.fill_rect({area.x + 1, area.y, area.width - 2, area.height}, panel);
        canvas.fill_rect({area.x, area.y + 1, area.width, area.height - 2}, panel);
        canvas.rect({area.x + 2, area.y + 2, area.width - 4, area.height - 4}, dim);
    }

    TROUPE_FIELDS(text, accent, dim, panel, font, move_sound, choose_sound, detailed)
};

} // namespace troupe
