#pragma once

#include <troupe/gfx/canvas.hpp>

namespace troupe {

struct Sprite;

/// A nine-slice picture: its corners stay as they are, and its edges and centre repeat.
struct Skin {
    Picture picture{};
    /// Without it, the middle third each way.
    std::optional<Area> center{};

    /// From the Aseprite slice of that name, in a frame. Refuses a name that is not there.
    static Skin of(const Sprite& sprite, std::string_view slice, int frame = 0);

    explicit operator bool() const { return !picture.size().empty(); }
    /// The wider of the left and right edges, and the higher of the top and bottom ones.
    Size border() const;
    void draw(Canvas& canvas, Area area, const Style& style = {}) const;

    TROUPE_FIELDS(picture, center)
};

/// How interfaces, menus and dialogue boxes look and sound.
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
    /// Each pixel of the interface becomes this many a side, from 1 to 16.
    int scale = 1;
    /// For windows, panels and tooltips.
    Skin panel_skin{};
    /// For buttons, slots and all else that can be chosen.
    Skin button_skin{};
    /// For the one that has the focus, whose text is then in the accent colour.
    Skin focus_skin{};

    int line_height() const { return (font != nullptr ? *font : built_in_font()).line_height(); }
    TextStyle style(Color color, Align align = Align::left) const {
        return {.color = color, .align = align, .font = font};
    }
    void draw_panel(Canvas& canvas, Area area) const;

    TROUPE_FIELDS(text, accent, dim, panel, font, move_sound, choose_sound, detailed, scale,
                  panel_skin, button_skin, focus_skin)
};

} // namespace troupe
