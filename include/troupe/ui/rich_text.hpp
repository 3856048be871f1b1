#pragma once

#include <troupe/gfx/canvas.hpp>
#include <troupe/text/markup.hpp>

#include <optional>

namespace troupe {

class Context;

namespace detail {
struct RichLayout;
} // namespace detail

/// A colour of the game's own, for `[color=name]`.
struct NamedColor {
    std::string_view name;
    Color color;
};

/// What may change from one draw of a rich text to the next.
struct RichTextState {
    /// Moves the waves and shakes.
    double seconds = 0;
    /// How many characters and pictures to draw, from the first.
    std::size_t shown = SIZE_MAX;
    /// In place of the style's.
    std::optional<Color> color{};
};

/// A Text, laid out once. It never changes, and its copies and pages share all that it holds.
/// docs/text.md lists the spans that it draws. Others draw plainly.
class RichText {
public:
    RichText() = default;
    /// Refuses a picture, action or colour that there is not. The style's font must outlive it.
    RichText(const Context& ctx, Text text, const TextStyle& style = {},
             std::span<const NamedColor> colors = {});

    /// All of it, also in a page.
    const Text& text() const;
    /// It is the same on every machine, and what is drawn keeps within it, whatever the player's
    /// buttons are called. Outlines, shadows and motion may reach past.
    Size size() const;
    /// Every line has room for the tallest picture.
    int line_height() const;
    int line_count() const { return static_cast<int>(end_line_ - first_line_); }
    /// In characters and pictures.
    std::size_t length() const;

    /// All of it, wrapped to that many pixels in place of its style's width, which was not 0.
    RichText wrapped(int width) const;
    /// Parts of at most that many pixels, and at least one line. An empty line also ends a page.
    std::vector<RichText> pages(int height) const;

    /// With the top of the first line at `at`, and aligned to it as the style says.
    void draw(Canvas& canvas, Point at, const RichTextState& state = {}) const;

private:
    friend class Typewriter;

    std::uint64_t digest() const;
    std::size_t first_glyph() const;

    std::shared_ptr<const detail::RichLayout> layout_;
    std::size_t first_line_ = 0;
    std::size_t end_line_ = 0;
    std::size_t first_span_ = 0; // those that a typewriter reaches on these lines
    std::size_t end_span_ = 0;

    TROUPE_FIELDS(digest(), first_line_, end_line_)
};

/// Reveals a rich text, or a page of one, keeping to its `[pause]` and `[speed]`.
class Typewriter {
public:
    Typewriter() = default;
    /// The speed is in characters a second, and above 0.
    explicit Typewriter(RichText text, double speed = 40);

    void tick(const Context& ctx);
    /// Shows the rest at once.
    void finish();
    bool done() const;

    /// The characters that the last tick revealed: for a voice's blips.
    std::string_view typed() const;
    /// The spans that it came to in the last tick, and in a `finish` since: for markers of the
    /// game's own, such as `[sound=bell/]`.
    std::span<const TextSpan> reached() const;

    const RichText& text() const { return text_; }
    RichTextState state() const { return {seconds_, shown_}; }
    void draw(Canvas& canvas, Point at) const { text_.draw(canvas, at, state()); }

private:
    RichText text_;
    double speed_ = 40;
    double seconds_ = 0;
    double wait_ = 0;
    std::size_t shown_ = 0;
    std::size_t shown_before_ = 0;
    std::size_t next_span_ = 0;
    std::size_t next_span_before_ = 0;

    TROUPE_FIELDS(text_, speed_, seconds_, wait_, shown_, shown_before_, next_span_,
                  next_span_before_)
};

} // namespace troupe
