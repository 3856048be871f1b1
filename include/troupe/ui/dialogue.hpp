#pragma once

#include <troupe/ui/scenes.hpp>
#include <troupe/ui/theme.hpp>

namespace troupe {

/// Types out a speech at the bottom of the canvas, three lines to a page. An empty line also ends a
/// page. Jump, action, start or a click, from any player, finishes a page and then turns it.
class DialogueBox {
public:
    DialogueBox(Context& ctx, std::string speaker, std::string_view text, Theme theme = {});

    bool done() const { return page_ >= pages_.size(); }
    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

private:
    std::string speaker_;
    Theme theme_;
    std::vector<std::string> pages_;
    std::size_t page_ = 0;
    std::size_t shown_ = 0; // bytes

    TROUPE_FIELDS(speaker_, theme_, pages_, page_, shown_)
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
