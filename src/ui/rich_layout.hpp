#pragma once

#include "gfx/text_layout.hpp"

#include <troupe/ui/rich_text.hpp>

#include <deque>

namespace troupe::detail {

/// A text's spans, worked out for each of its glyphs.
struct RichLayout {
    /// The room that a prompt is given, at its own size: enough for "Options" or "Escape".
    static constexpr Size prompt_room{40, 11};

    struct Effects {
        std::optional<Color> color{};
        Color outline = transparent;
        double wave = 0; // pixels
        double shake = 0;
        double speed = 1;
    };
    struct Item {
        Effects effects{};
        /// How many of the text's spans have opened by this glyph.
        std::size_t spans_before = 0;
    };
    struct Action {
        std::size_t glyph = 0;
        std::string name{};
        int player = 0;
    };

    RichLayout(const Context& ctx, Text source, const TextStyle& text_style,
               std::span<const NamedColor> colors);
    /// The same glyphs in other lines.
    RichLayout(std::shared_ptr<const RichLayout> other, int width);
    RichLayout(const RichLayout&) = delete;
    RichLayout& operator=(const RichLayout&) = delete;

    /// In the middle of the font's line.
    Glyph inset_glyph(Picture picture) const;

    Text text;
    TextStyle style;
    TextLayout set;
    std::vector<Item> items;        // one for each glyph
    std::vector<Action> actions;    // in order
    std::vector<std::size_t> marks; // the glyphs that are accents and the like, in order
    std::deque<Glyph> insets;       // `set` points at them
    int line_height = 0;            // in the font's pixels
    int overhang = 0; // no glyph is drawn farther than this from its line, also as it moves
    int prompt_scale = 1;
    std::uint64_t digest = 0;

private:
    Glyph make_inset(const Context& ctx, const TextSpan& span);
    void apply_spans(std::span<const std::size_t> inset_spans, std::span<const NamedColor> colors);

    std::shared_ptr<const RichLayout> original_; // has the insets, if this one was wrapped from it
};

/// How long a typewriter waits at that span, in seconds.
double pause_of(const TextSpan& span);

} // namespace troupe::detail
