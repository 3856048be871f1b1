#include "gfx/glyphs.hpp"
#include "gfx/painting.hpp"
#include "gfx/text_layout.hpp"

namespace troupe::detail {

/// Draws a block in layers, so that no glyph's shadow or outline covers its neighbour.
class TextPainter {
public:
    enum class Layer : std::uint8_t { shadow, outline, fill };

    TextPainter(Canvas& canvas, Point at, const TextBlock& block, const TextStyle& style)
        : canvas_(canvas), at_(at), block_(block), style_(style), scale_(scale_of(style)) {}

    template <Layer Which>
    void draw() {
        const GlyphLook plain{style_.color, style_.outline};
        const std::size_t start = block_.lines.front().first;
        // Lines that were made taller have their letters in the middle.
        std::int64_t y = (block_.line_height - font_of(style_).line_height()) / 2;
        for (const TextLine& line : block_.lines) {
            const std::int64_t width = style_.align == Align::left ? 0 : line.width * scale_;
            left_ = at_.x - (style_.align == Align::center ? width / 2 : width);
            const GlyphLook* look = &plain;
            for (std::size_t i = line.first; i < line.last; ++i) {
                if (block_.looks && i - start >= block_.looks->size()) return;
                if (block_.looks) look = &(*block_.looks)[i - start];
                draw<Which>(*block_.glyphs[i].glyph, block_.glyphs[i].x, y, *look);
            }
            if (line.hyphen) {
                const Glyph& hyphen = font_of(style_).glyph('-');
                draw<Which>(hyphen, line.width - hyphen.advance, y, *look);
            }
            y += block_.line_height;
        }
    }

private:
    template <Layer Which>
    void draw(const Glyph& glyph, std::int64_t x, std::int64_t y, const GlyphLook& look) {
        if (glyph.picture.coverage() == Coverage::none) return;
        x += std::int64_t{glyph.offset.x} + look.shift.x;
        y += std::int64_t{glyph.offset.y} + look.shift.y;
        if (is_out_of_view(glyph.picture.size(), x, y)) return;
        const bool is_outlined = look.outline.a != 0;
        if constexpr (Which == Layer::fill) {
            put(glyph.picture, x, y, look.color);
        } else if constexpr (Which == Layer::outline) {
            if (is_outlined) put(outline_of(glyph.picture), x - 1, y - 1, look.outline);
        } else if (is_outlined) {
            put(outline_of(glyph.picture), x, y, style_.shadow);
        } else {
            put(glyph.picture, x + 1, y + 1, style_.shadow);
        }
    }

    // With its outline, and the shadow of that.
    bool is_out_of_view(Size size, std::int64_t x, std::int64_t y) const {
        return at_.y + (y - 1) * scale_ >= view_.bottom() ||
               at_.y + (y + size.height + 2) * scale_ <= view_.y ||
               left_ + (x - 1) * scale_ >= view_.right() ||
               left_ + (x + size.width + 2) * scale_ <= view_.x;
    }

    void put(const Picture& picture, std::int64_t x, std::int64_t y, Color color) {
        if (color != color_) paint_ = paint_of({.tint = color});
        color_ = color;
        const auto near = [](std::int64_t value) {
            return static_cast<int>(std::clamp<std::int64_t>(value, -1'000'000'000, 1'000'000'000));
        };
        const Point corner{near(left_ + x * scale_), near(at_.y + y * scale_)};
        if (scale_ != 1) {
            const Style enlarging{.scale = to_vec(Point{scale_, scale_})};
            return canvas_.resample(picture.pixels(), to_vec(corner), enlarging, paint_);
        }
        Area area;
        if (Block block;
            clip(canvas_.surface(), picture.pixels(), corner, false, false, area, block))
            canvas_.paint(area, block, paint_);
    }

    Canvas& canvas_;
    Area view_ = canvas_.visible();
    Point at_;
    const TextBlock& block_;
    const TextStyle& style_;
    int scale_;
    std::int64_t left_ = 0;
    Color color_ = white;
    Paint paint_;
};

void draw_block(Canvas& canvas, Point at, const TextBlock& block, const TextStyle& style) {
    if (block.lines.empty()) return;
    TextPainter painter(canvas, at, block, style);
    if (style.shadow.a != 0) painter.draw<TextPainter::Layer::shadow>();
    if (style.outline.a != 0 || block.looks) painter.draw<TextPainter::Layer::outline>();
    painter.draw<TextPainter::Layer::fill>();
}

} // namespace troupe::detail
