#include <troupe/ui/rich_text.hpp>

#include "context/viewer.hpp"
#include "gfx/glyphs.hpp"
#include "ui/button_art.hpp"
#include "ui/rich_layout.hpp"

#include <troupe/core/trig.hpp>
#include <troupe/ui/prompt.hpp>

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

using detail::RichLayout;

Point motion_of(const RichLayout::Effects& effects, std::size_t letter, double seconds) {
    Vec2 shift;
    if (effects.wave > 0)
        shift.y = effects.wave * sine(8 * seconds - 0.7 * static_cast<double>(letter));
    if (effects.shake > 0) {
        const std::uint64_t bits = Hasher().add(letter, rounded(20 * seconds)).value();
        const auto jolt = [&](int from) {
            return static_cast<double>(bits >> from & 255) / 127.5 - 1;
        };
        shift += Vec2{jolt(0), jolt(8)} * effects.shake;
    }
    return rounded(shift);
}

/// Letters are counted from the glyph `start`.
std::vector<detail::GlyphLook> looks_of(const RichLayout& layout, std::size_t start,
                                        std::size_t first, std::size_t count,
                                        const RichTextState& state) {
    const Color usual = state.color.value_or(layout.style.color);
    const auto faded = [&](Color color) { return color.with_alpha(multiply(color.a, usual.a)); };
    std::vector<detail::GlyphLook> looks(count);
    const auto marks = std::ranges::lower_bound(layout.marks, first) -
                       std::ranges::lower_bound(layout.marks, start);
    std::size_t letter = first - start - static_cast<std::size_t>(marks);
    for (std::size_t i = 0; i < count; ++i) {
        const RichLayout::Effects& effects = layout.items[first + i].effects;
        const detail::SetGlyph::Role role = layout.set.glyphs[first + i].role;
        if (role != detail::SetGlyph::Role::mark) ++letter;
        if (role == detail::SetGlyph::Role::inset) {
            looks[i] = {faded(white)};
        } else {
            looks[i] = {effects.color ? faded(*effects.color) : usual, faded(effects.outline)};
        }
        if (effects.wave > 0 || effects.shake > 0)
            looks[i].shift = motion_of(effects, letter, state.seconds);
    }
    return looks;
}

/// Draws those of the lines that may be seen. They hold the layout's glyphs from `start` on.
void draw_lines_in_view(Canvas& canvas, Point at, const RichLayout& layout, std::size_t start,
                        detail::TextBlock block, const RichTextState& state) {
    const std::int64_t scale = detail::scale_of(layout.style);
    const std::int64_t pitch = std::max(layout.line_height, 1) * scale;
    const std::int64_t margin = layout.overhang * scale + 2 * pitch;
    const auto line_at = [&](std::int64_t y) {
        return std::clamp<std::int64_t>((y - at.y) / pitch, 0, std::ssize(block.lines));
    };
    const std::int64_t top = line_at(canvas.visible().y - margin);
    const std::int64_t bottom = line_at(canvas.visible().bottom() + margin);
    if (top >= bottom) return;
    const std::size_t base = block.lines.front().first;
    block.lines = {block.lines.begin() + top, block.lines.begin() + bottom};
    const std::size_t skipped = block.lines.front().first - base;
    const std::size_t end = std::min(block.lines.back().last - base, state.shown);
    if (end <= skipped) return;

    const auto looks = looks_of(layout, start, start + skipped, end - skipped, state);
    block.looks = looks;
    TextStyle style = layout.style;
    style.shadow.a = multiply(style.shadow.a, state.color.value_or(style.color).a);
    at.y = static_cast<int>(at.y + top * layout.line_height * scale);
    detail::draw_block(canvas, at, block, style);
}

/// Where nobody is watching, as in a tick, a key with the action's name on it.
Picture prompt_picture(const RichLayout::Action& action, bool must_fit) {
    constexpr int room = RichLayout::prompt_room.width;
    if (detail::Viewer::current() == nullptr) return detail::short_key_picture(action.name, room);
    const Prompt own = prompt(action.name, action.player);
    if (!must_fit || own.picture.size().width <= room) return own.picture;
    return detail::short_key_picture(own.name, room);
}

/// Lines that were laid out with a fixed room for each prompt, wrapped again around the real ones.
/// A narrower prompt can need no more lines, and a wider one is shortened if it would.
class PromptedLines {
public:
    PromptedLines(const RichLayout& layout, std::span<const detail::TextLine> lines,
                  std::span<const RichLayout::Action> actions)
        : prompts_(actions.size()) {
        const std::size_t first = lines.front().first;
        const auto glyphs = std::span(layout.set.glyphs).subspan(first, lines.back().last - first);
        set.glyphs.assign(glyphs.begin(), glyphs.end());
        const Font& font = detail::font_of(layout.style);
        const std::int64_t width = detail::widest(lines);
        for (const bool must_fit : {false, true}) {
            for (std::size_t i = 0; i < actions.size(); ++i) {
                prompts_[i] = layout.inset_glyph(
                    detail::enlarged(prompt_picture(actions[i], must_fit), layout.prompt_scale));
                set.glyphs[actions[i].glyph - first].glyph = &prompts_[i];
            }
            set.wrap(font, layout.style.width > 0 ? width : detail::TextLayout::unlimited);
            set.lines.back().hyphen = lines.back().hyphen;
            if (lines.back().hyphen) set.lines.back().width += font.glyph('-').advance;
            if (set.lines.size() <= lines.size() && detail::widest(set.lines) <= width) break;
        }
    }

    detail::TextLayout set;

private:
    std::vector<Glyph> prompts_;
};

} // namespace

RichText::RichText(const Context& ctx, Text text, const TextStyle& style,
                   std::span<const NamedColor> colors)
    : layout_(std::make_shared<const RichLayout>(ctx, std::move(text), style, colors)),
      end_line_(layout_->set.lines.size()), end_span_(layout_->text.spans().size()) {}

const Text& RichText::text() const {
    static const Text none;
    return layout_ ? layout_->text : none;
}

std::uint64_t RichText::digest() const { return layout_ ? layout_->digest : 0; }

int RichText::line_height() const {
    return layout_ ? layout_->line_height * detail::scale_of(layout_->style) : 0;
}

Size RichText::size() const {
    if (line_count() == 0) return {};
    const auto lines = std::span(layout_->set.lines).subspan(first_line_, end_line_ - first_line_);
    return {rounded(static_cast<double>(detail::widest(lines)) * detail::scale_of(layout_->style)),
            rounded(static_cast<double>(line_count()) * line_height())};
}

std::size_t RichText::first_glyph() const {
    return line_count() > 0 ? layout_->set.lines[first_line_].first : 0;
}

std::size_t RichText::length() const {
    return line_count() > 0 ? layout_->set.lines[end_line_ - 1].last - first_glyph() : 0;
}

RichText RichText::wrapped(int width) const {
    if (!layout_) return {};
    RichText text;
    text.layout_ = std::make_shared<const RichLayout>(layout_, std::max(width, 1));
    text.end_line_ = text.layout_->set.lines.size();
    text.end_span_ = layout_->text.spans().size();
    return text;
}

std::vector<RichText> RichText::pages(int height) const {
    const int most = std::max(height / std::max(line_height(), 1), 1);
    std::vector<RichText> all;
    for (std::size_t i = first_line_; i < end_line_; ++i) {
        const detail::TextLine& line = layout_->set.lines[i];
        if (line.first == line.last) continue;
        if (all.empty() || all.back().end_line_ != i || all.back().line_count() == most) {
            RichText page = *this;
            page.first_line_ = i;
            // Each span is reached on one page. A marker between two belongs to the earlier.
            if (!all.empty()) {
                page.first_span_ = layout_->items[line.first - 1].spans_before;
                all.back().end_span_ = page.first_span_;
            }
            all.push_back(std::move(page));
        }
        all.back().end_line_ = i + 1;
    }
    return all;
}

void RichText::draw(Canvas& canvas, Point at, const RichTextState& state) const {
    if (line_count() == 0) return;
    const RichLayout& layout = *layout_;
    const std::size_t first = first_glyph();
    const auto lines = std::span(layout.set.lines).subspan(first_line_, end_line_ - first_line_);
    const auto action_from = [&](std::size_t glyph) {
        return std::ranges::lower_bound(layout.actions, glyph, {}, &RichLayout::Action::glyph);
    };
    const std::span actions(action_from(first), action_from(first + length()));
    const auto draw_lines = [&](const auto& glyphs, std::span<const detail::TextLine> all) {
        draw_lines_in_view(canvas, at, layout, first, {glyphs, all, layout.line_height}, state);
    };
    if (actions.empty()) return draw_lines(layout.set.glyphs, lines);
    const PromptedLines real(layout, lines, actions);
    draw_lines(real.set.glyphs, real.set.lines);
}

} // namespace troupe
