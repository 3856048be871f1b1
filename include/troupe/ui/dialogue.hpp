#pragma once

#include <troupe/ui/interface.hpp>
#include <troupe/ui/rich_text.hpp>
#include <troupe/ui/scenes.hpp>

namespace troupe {

struct DialogueDef {
    Theme theme{};
    /// At the top of the canvas, and not at the bottom.
    bool top = false;
    /// To a page. A low canvas has fewer, and a narrow one twice as many.
    int lines = 3;
    /// In characters a second.
    double speed = 60;
    /// Without it, any player can work it.
    std::optional<int> player{};

    TROUPE_FIELDS(theme, top, lines, speed, player)
};

struct DialogueChoice {
    Text text{};
    /// It is shown, and cannot be chosen.
    bool disabled = false;

    TROUPE_FIELDS(text, disabled)
};

/// Types out a line a page at a time, and offers choices. An empty line also ends a page. Jump,
/// action, start, a click or a tap finishes a page and then turns it.
class DialogueBox {
public:
    /// Done, until it is given something to say or offer.
    explicit DialogueBox(DialogueDef def = {});
    DialogueBox(Context& ctx, Text speaker, Text text, Theme theme = {}, Picture portrait = {});

    /// In place of all that it shows. What is pressed in this tick does not reach it.
    void say(Context& ctx, Text speaker, Text text, Picture portrait = {});
    /// They come under the line's last page once that is typed, also if the line was done. If none
    /// can be chosen, the box closes as it does after a line.
    void offer(Context& ctx, std::vector<DialogueChoice> choices);
    /// From the next `say` on.
    void set_top(bool top) { def_.top = top; }

    /// Whether the line's last page is all there.
    bool typed() const { return page_ + 1 >= pages_.size() && typewriter_.done(); }
    /// Whether the player has turned the last page, or chosen. Nothing is drawn then.
    bool done() const { return done_; }
    /// Its place among the choices, until the next `say` or `offer`.
    std::optional<int> chosen() const { return chosen_; }
    /// Of this page: for a voice's blips, and for markers of the game's own.
    const Typewriter& typewriter() const { return typewriter_; }
    /// Where its choices are.
    const Interface& widgets() const { return interface_; }

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

private:
    void open(Context& ctx);
    void read_on(Context& ctx, bool proceeds);
    void ask(Ui ui);
    void draw_speech(Canvas& canvas, Size size) const;

    DialogueDef def_;
    Interface interface_;
    RichText speaker_;
    Picture portrait_;
    Area portrait_area_; // these three are from the corner of the speech
    Point speaker_at_;
    Area text_area_;
    std::vector<RichText> pages_;
    std::size_t page_ = 0;
    Typewriter typewriter_;
    std::vector<DialogueChoice> choices_;
    std::optional<int> chosen_;
    std::int64_t opened_at_ = -1;
    bool done_ = true;

    TROUPE_FIELDS(def_, interface_, speaker_, portrait_, portrait_area_, speaker_at_, text_area_,
                  pages_, page_, typewriter_, choices_, chosen_, opened_at_, done_)
};

/// The same as a scene, which holds the game still and pops itself:
/// `scenes(ctx).push<Dialogue>("Owl", "Who goes there?")`.
class Dialogue : public DialogueBox {
public:
    using DialogueBox::DialogueBox;

    void tick(Context& ctx) {
        DialogueBox::tick(ctx);
        if (done()) scenes(ctx).pop();
    }
};

} // namespace troupe
