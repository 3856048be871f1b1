#include "ui/rich_layout.hpp"

#include "input/menu_bindings.hpp"

#include <troupe/context/context.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace troupe::detail {
namespace {

// Light enough to read on a dark panel.
constexpr auto text_colors = std::to_array<NamedColor>({
    {"white", white},
    {"black", black},
    {"gray", rgb(0x9a9aa8)},
    {"grey", rgb(0x9a9aa8)},
    {"red", rgb(0xff5a5a)},
    {"orange", rgb(0xff9f43)},
    {"gold", rgb(0xffd166)},
    {"yellow", rgb(0xfff35c)},
    {"green", rgb(0x6fdc6a)},
    {"cyan", rgb(0x5fe0e6)},
    {"blue", rgb(0x6fa8ff)},
    {"purple", rgb(0xb98aff)},
    {"pink", rgb(0xff9fd0)},
    {"brown", rgb(0xb9824f)},
});

// The # may be left out, since in Yarn it begins a tag.
Color color_called(std::string_view name, std::span<const NamedColor> own) {
    std::vector<std::string> known;
    for (const auto colors : {own, std::span<const NamedColor>(text_colors)}) {
        const auto found = std::ranges::find(colors, name, &NamedColor::name);
        if (found != colors.end()) return found->color;
    }
    if (const auto color = Color::from_hex((name.starts_with('#') ? "" : "#") + std::string(name)))
        return *color;
    for (const NamedColor& each : own) known.emplace_back(each.name);
    for (const NamedColor& each : text_colors) known.emplace_back(each.name);
    throw Error(quote(name) + " is no colour's name, nor #rrggbb" + suggest(name, known));
}

/// `[wave=3]`, or `[wave size=3]` as Yarn's manual has it.
double motion_size(const TextSpan& span, double usual) {
    return std::clamp(span.number(span.name, span.number("size", usual)), 0.0, 1000.0);
}

void apply_span(const TextSpan& span, std::span<const NamedColor> colors,
                RichLayout::Effects& effects) {
    if (span.name == "color") effects.color = color_called(span.text("color"), colors);
    if (span.name == "outline")
        effects.outline = color_called(span.text("outline", "black"), colors);
    if (span.name == "wave") effects.wave = motion_size(span, 1.5);
    if (span.name == "shake") effects.shake = motion_size(span, 1);
    if (span.name == "speed") effects.speed = std::clamp(span.number("speed", 1), 0.001, 1000.0);
}

} // namespace

double pause_of(const TextSpan& span) {
    return span.name == "pause" ? std::clamp(span.number("pause", 1000), 0.0, 3.6e6) / 1000 : 0;
}

RichLayout::RichLayout(const Context& ctx, Text source, const TextStyle& text_style,
                       std::span<const NamedColor> colors)
    : text(std::move(source)), style(text_style), line_height(font_of(style).line_height()),
      prompt_scale(std::clamp(line_height / prompt_room.height, 1, 64)) {
    std::vector<Inset> places;
    std::vector<std::size_t> inset_spans;
    for (std::size_t i = 0; i < text.spans().size(); ++i) {
        const TextSpan& span = text.spans()[i];
        pause_of(span); // a wrong one is refused now, and not half way through the typing
        if (span.name != "picture" && span.name != "action") continue;
        places.push_back({span.begin, &insets.emplace_back(make_inset(ctx, span))});
        inset_spans.push_back(i);
    }
    set.set(text.plain(), style, places);
    apply_spans(inset_spans, colors);

    Hasher hasher;
    hasher.add(text, style.color, style.align, style.width, style.scale, style.shadow,
               style.outline, line_height);
    for (const TextLine& line : set.lines) hasher.add(line.last, line.width);
    digest = hasher.value();
}

RichLayout::RichLayout(std::shared_ptr<const RichLayout> other, int width)
    : text(other->text), style(other->style), set(other->set), items(other->items),
      actions(other->actions), marks(other->marks), line_height(other->line_height),
      overhang(other->overhang), prompt_scale(other->prompt_scale),
      digest(Hasher().add(other->digest, width).value()), original_(std::move(other)) {
    style.width = width;
    set.wrap(font_of(style), width / scale_of(style));
}

Glyph RichLayout::inset_glyph(Picture picture) const {
    const auto [width, height] = picture.size();
    return {std::move(picture), {0, (font_of(style).line_height() - height) / 2}, width + 1};
}

Glyph RichLayout::make_inset(const Context& ctx, const TextSpan& span) {
    const std::string name(span.text(span.name));
    if (name.empty()) throw Error(fmt::format("[{0}] needs a name, as in [{0}=name/]", span.name));
    if (span.name == "action") {
        if (!menu_action(name)) ctx.controls().action(name);
        const int player = rounded(span.number("player"));
        if (player < 0 || player >= max_players)
            throw Error(fmt::format("[action]: there is no player {}", player));
        line_height = std::max(line_height, prompt_room.height * prompt_scale);
        return {{}, {}, prompt_room.width * prompt_scale + 1};
    }
    const std::shared_ptr<const Sprite> sprite = ctx.assets().sprite(name);
    const int frame = rounded(span.number("frame"));
    if (frame < 0 || frame >= std::ssize(sprite->frames))
        throw Error(fmt::format("{}: has no frame {}; they count from 0", one_line(name), frame));
    const Picture& picture = sprite->frames[static_cast<std::size_t>(frame)].picture;
    line_height = std::max(line_height, picture.size().height);
    return inset_glyph(picture);
}

void RichLayout::apply_spans(std::span<const std::size_t> inset_spans,
                             std::span<const NamedColor> colors) {
    const std::vector<TextSpan>& spans = text.spans();
    std::vector<std::size_t> open;
    Item item{{.outline = style.outline}};
    auto next_inset = inset_spans.begin();
    items.reserve(set.glyphs.size());
    for (const SetGlyph& glyph : set.glyphs) {
        // An inset has no bytes, so the order of the spans says what it is inside.
        const bool is_inset = glyph.role == SetGlyph::Role::inset;
        const std::size_t own = is_inset ? *next_inset++ : 0;
        const auto has_opened = [&](std::size_t i) {
            return is_inset ? i <= own : spans[i].begin <= glyph.at;
        };
        const auto has_closed = [&](std::size_t i) {
            return spans[i].end <= glyph.at && (!is_inset || own - i > spans[i].inner);
        };
        bool changed = std::erase_if(open, has_closed) > 0;
        for (std::size_t& i = item.spans_before; i < spans.size() && has_opened(i); ++i) {
            if (!has_closed(i)) open.push_back(i);
            changed = true;
        }
        if (changed) {
            item.effects = {.outline = style.outline};
            for (const std::size_t i : open) apply_span(spans[i], colors, item.effects);
        }
        if (is_inset && spans[own].name == "action") {
            actions.push_back({items.size(), std::string(spans[own].text("action")),
                               rounded(spans[own].number("player"))});
        }
        if (glyph.role == SetGlyph::Role::mark) marks.push_back(items.size());
        if (glyph.glyph != nullptr) {
            const int motion = static_cast<int>(item.effects.wave + item.effects.shake) + 1;
            const int ink = std::abs(glyph.glyph->offset.y) + glyph.glyph->picture.size().height;
            overhang = std::max(overhang, motion + ink + 2); // with an outline and its shadow
        }
        items.push_back(item);
    }
}

} // namespace troupe::detail
