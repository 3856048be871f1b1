#pragma once

#include <troupe/ui/dialogue.hpp>
#include <troupe/yarn/runner.hpp>

namespace troupe {

struct ConversationDef {
    YarnBindings bindings{};
    DialogueDef box{};
    /// The folder in which a speaker's picture has their name. docs/dialogue.md has the rules.
    std::string portraits = "portraits";
    /// An option whose condition fails is then dimmed, and not left out.
    bool show_unavailable = false;

    TROUPE_FIELDS(bindings, box, portraits, show_unavailable)
};

/// Plays Yarn scripts in a dialogue box, with portraits and choices, while the game goes on. It is
/// a member of a game or a scene, which ticks and draws it whether it is done or not.
class ConversationBox {
public:
    /// Done, until it is started.
    ConversationBox() = default;
    explicit ConversationBox(ConversationDef def) : def_(std::move(def)) {}

    /// In place of any that is under way. `script` is a file or a folder.
    void start(Context& ctx, const std::string& script, std::string_view node = "Start");
    /// Ends it where it is, without counting a visit.
    void stop();

    bool done() const { return runner_.done(); }
    /// For the line and its tags.
    const YarnRunner& runner() const { return runner_; }
    const DialogueBox& box() const { return box_; }

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

private:
    void answer(Context& ctx);
    void show(Context& ctx);
    void offer(Context& ctx);

    ConversationDef def_;
    YarnRunner runner_;
    DialogueBox box_;
    int shown_turn_ = 0;
    std::vector<int> offered_; // the option that each of the box's choices stands for

    TROUPE_FIELDS(def_, runner_, box_, shown_turn_, offered_)
};

/// The same as a scene, which holds the game still and pops itself:
/// `scenes(ctx).push<Conversation>("owl.yarn", "Owl")`. The script's functions and commands reach
/// the scenes under it, and it ticks the stage while it waits for a command's sequence.
class Conversation : public ConversationBox {
public:
    Conversation(Context& ctx, const std::string& script, std::string_view node = "Start",
                 ConversationDef def = {});

    void tick(Context& ctx);
};

} // namespace troupe
