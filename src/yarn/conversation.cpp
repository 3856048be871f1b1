#include <troupe/yarn/conversation.hpp>

#include "core/errors.hpp"
#include "ui/interface/label.hpp"
#include "yarn/portraits.hpp"

#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

using YarnState = YarnRunner::State;

void ConversationBox::start(Context& ctx, const std::string& script, std::string_view node) {
    YarnRunner next(ctx, script, node, def_.bindings);
    stop();
    runner_ = std::move(next);
}

void ConversationBox::stop() {
    runner_ = {};
    box_ = DialogueBox(def_.box);
    shown_turn_ = 0;
}

void ConversationBox::tick(Context& ctx) {
    runner_.tick(ctx);
    if (runner_.turn() == shown_turn_) answer(ctx);
    show(ctx);
}

// A line that is followed by options stays, and they come under it as soon as it is typed.
void ConversationBox::answer(Context& ctx) {
    box_.tick(ctx);
    if (runner_.state() == YarnState::options && box_.chosen()) {
        runner_.choose(ctx, offered_[static_cast<std::size_t>(*box_.chosen())]);
    } else if (box_.done() || (box_.typed() && runner_.line().has_tag("lastline"))) {
        runner_.advance(ctx);
    }
}

void ConversationBox::show(Context& ctx) {
    // With nothing to choose, the player has only an unread line to stay for.
    while (box_.done() && runner_.state() == YarnState::options &&
           std::ranges::none_of(runner_.options(), &YarnLine::available))
        runner_.advance(ctx);

    const bool is_new = std::exchange(shown_turn_, runner_.turn()) != runner_.turn();
    if (runner_.state() == YarnState::line) {
        const YarnLine& line = runner_.line();
        if (!is_new) return;
        at_place(line.place, [&] {
            box_.say(ctx, line.name, line.text,
                     yarn::portrait_for(ctx.assets(), def_.portraits, line));
        });
    } else if (runner_.state() == YarnState::options) {
        if (is_new) offer(ctx);
    } else if (!done()) {
        box_ = DialogueBox(def_.box); // so that no line from before a wait comes back with options
    }
}

void ConversationBox::offer(Context& ctx) {
    std::vector<DialogueChoice> choices;
    offered_.clear();
    for (int index = 0; const YarnLine& option : runner_.options()) {
        if (option.available || def_.show_unavailable) {
            // The box lays them out together, and perhaps later, so it cannot say which is wrong.
            at_place(option.place, [&] {
                detail::gui::themed_text(ctx, option.whole, def_.box.theme, ctx.size().width);
            });
            choices.push_back({option.whole, !option.available});
            offered_.push_back(index);
        }
        ++index;
    }
    box_.offer(ctx, std::move(choices));
}

void ConversationBox::draw(Canvas& canvas) const {
    if (!done()) box_.draw(canvas);
}

Conversation::Conversation(Context& ctx, const std::string& script, std::string_view node,
                           ConversationDef def)
    : ConversationBox(std::move(def)) {
    start(ctx, script, node);
}

void Conversation::tick(Context& ctx) {
    // Only now, in case a last command has pushed a scene, which a pop would take in its place.
    if (done()) return scenes(ctx).pop();
    scenes(ctx).reaching_all(ctx, [&] {
        if (Stage* stage = runner().awaited_stage(ctx)) stage->tick(ctx);
        ConversationBox::tick(ctx);
    });
}

} // namespace troupe
