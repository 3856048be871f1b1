#include <troupe/ui/dialogue.hpp>

#include "ui/interface/label.hpp"
#include "ui/interface/widget_painter.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

constexpr int portrait_gap = 5;
constexpr int arrow_room = 6; // at the text's right

/// A small canvas has no pixels to spare.
int dialogue_margin(const Context& ctx) {
    return std::min(ctx.size().width, ctx.size().height) < 120 ? 1 : 4;
}

/// What the box has inside its frame, if it is as large as it can be.
Size dialogue_room(const Context& ctx, const detail::gui::Metrics& metrics) {
    const int margin = metrics.from_canvas(dialogue_margin(ctx));
    return {std::max(metrics.screen.width - 2 * (margin + metrics.padding.width), 1),
            std::max(metrics.screen.height - 2 * (margin + metrics.padding.height), 1)};
}

} // namespace

DialogueBox::DialogueBox(DialogueDef def) : def_(std::move(def)) {
    if (def_.lines < 1 || def_.lines > 100) throw Error("a dialogue box has from 1 to 100 lines");
}

DialogueBox::DialogueBox(Context& ctx, Text speaker, Text text, Theme theme, Picture portrait)
    : def_{.theme = std::move(theme)} {
    say(ctx, std::move(speaker), std::move(text), std::move(portrait));
    opened_at_ = -1; // a game's first tick has the number that it had while the game was made
}

void DialogueBox::say(Context& ctx, Text speaker, Text text, Picture portrait) {
    const Theme& theme = def_.theme;
    const detail::gui::Metrics metrics = detail::gui::Metrics::of(ctx, theme, false);
    const Size room = dialogue_room(ctx, metrics);
    portrait_ = std::move(portrait);
    portrait_area_ = Area::of(
        {}, detail::gui::shrunk_to_fit(portrait_.size(), {room.width / 3, room.height * 2 / 3}));
    speaker_at_ = {portrait_area_.empty() ? 0 : portrait_area_.width + portrait_gap, 0};
    speaker_ = detail::gui::themed_text(ctx, std::move(speaker), theme, room.width - speaker_at_.x);

    // On a narrow canvas the text goes under the portrait, and has more lines.
    const bool is_narrow =
        room.width - speaker_at_.x < 12 * metrics.line && room.height > room.width;
    text_area_.x = is_narrow ? 0 : speaker_at_.x;
    text_area_.y = std::max(speaker_.size().height,
                            is_narrow && speaker_at_.x > 0 ? portrait_area_.height + 2 : 0);
    text_area_.width = room.width - text_area_.x - arrow_room;
    const RichText whole = detail::gui::themed_text(ctx, std::move(text), theme, text_area_.width);
    const int line = std::max(whole.line_height(), metrics.line);
    text_area_.height =
        line * std::clamp((room.height - text_area_.y) / line, 1, def_.lines * (is_narrow ? 2 : 1));
    pages_ = whole.pages(text_area_.height);
    page_ = 0;
    typewriter_ = Typewriter(pages_.empty() ? RichText() : pages_.front(), def_.speed);
    choices_.clear();
    open(ctx);
}

void DialogueBox::offer(Context& ctx, std::vector<DialogueChoice> choices) {
    choices_ = std::move(choices);
    open(ctx);
}

void DialogueBox::open(Context& ctx) {
    chosen_.reset();
    done_ = pages_.empty() && choices_.empty();
    opened_at_ = ctx.tick();
    const WindowPlace window{.anchor = {0.5, def_.top ? 0.0 : 1.0},
                             .width = ctx.size().width,
                             .margin = dialogue_margin(ctx)};
    interface_ = Interface({def_.theme, window, def_.player});
    if (!done_) ask(interface_.begin(ctx));
}

void DialogueBox::tick(Context& ctx) {
    if (done_) return;
    Ui ui = ctx.tick() == opened_at_ ? interface_.show(ctx) : interface_.begin(ctx);
    read_on(ctx, ui.proceeded());
    ask(ui);
}

void DialogueBox::read_on(Context& ctx, bool proceeds) {
    if (!proceeds) {
        typewriter_.tick(ctx);
        if (typewriter_.typed().find(' ') != std::string_view::npos &&
            !def_.theme.move_sound.empty())
            ctx.play(def_.theme.move_sound, {.gain = 0.5});
    } else if (!typewriter_.done()) {
        typewriter_.tick(ctx); // so that `reached` has only this tick's markers
        typewriter_.finish();
    } else if (!typed()) {
        typewriter_ = Typewriter(pages_[++page_], def_.speed);
    } else {
        typewriter_.tick(ctx);
        done_ = std::ranges::all_of(choices_, &DialogueChoice::disabled);
    }
}

void DialogueBox::ask(Ui ui) {
    const bool offers = typed() && !choices_.empty();
    if (!pages_.empty()) {
        const int text = offers ? typewriter_.text().size().height : text_area_.height;
        ui.space({.size = {text_area_.right() + arrow_room,
                           std::max(text_area_.y + text, portrait_area_.height)},
                  .custom = 0});
    }
    // It claims the focus, so that the box scrolls to it.
    const auto first = std::ranges::find(choices_, false, &DialogueChoice::disabled);
    for (int index = 0; offers && index < std::ssize(choices_); ++index) {
        const auto& [text, disabled] = choices_[static_cast<std::size_t>(index)];
        WidgetDef button{.disabled = disabled, .align = Align::left};
        button.focus = index == first - choices_.begin();
        if (!ui.button(text, button)) continue;
        chosen_ = index;
        done_ = true;
    }
}

void DialogueBox::draw(Canvas& canvas) const {
    if (!done_)
        interface_.draw(canvas, [&](Canvas& cell, const CustomCell& speech) {
            draw_speech(cell, speech.size);
        });
}

void DialogueBox::draw_speech(Canvas& canvas, Size size) const {
    const Color accent = def_.theme.accent;
    detail::gui::draw_picture_in(canvas, portrait_, portrait_area_);
    speaker_.draw(canvas, speaker_at_, {.seconds = typewriter_.state().seconds, .color = accent});
    typewriter_.draw(canvas, text_area_.corner());
    if (!typewriter_.done() || (typed() && !choices_.empty())) return;
    for (int row = 0; row < 3; ++row)
        canvas.fill_rect({size.width - 5 + row, size.height - 3 + row, 5 - 2 * row, 1}, accent);
}

} // namespace troupe
