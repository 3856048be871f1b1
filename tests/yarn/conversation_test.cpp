#include "support/places.hpp"
#include "yarn/play.hpp"
#include "yarn/portraits.hpp"

#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>
#include <troupe/studio/test_run.hpp>
#include <troupe/yarn/conversation.hpp>

namespace troupe::test {
namespace {

struct TalkAside {
    static void tick(Context& ctx) {
        if (ctx.input().pressed("start")) scenes(ctx).pop();
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct TalkLevel {
    Stage stage{};
    int ticks = 0;
    int gifts = 0;

    void tick(Context& ctx) {
        if (++ticks > 1) return;
        const auto bindings =
            YarnBindings()
                .stage<&TalkLevel::stage>()
                .command("aside", [](Context& inner) { scenes(inner).push<TalkAside>(); })
                .command("fetch", [](Context&) {
                    return Sequence().wait(20).call(
                        [](Stage&, Context& inner) { ++inner.game<TalkLevel>().gifts; });
                });
        scenes(ctx).push<Conversation>("talk.yarn", "Start", ConversationDef{bindings});
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct TalkRun {
    Folder folder;
    TestRun<ScenesFrom<TalkLevel>> run;

    explicit TalkRun(const std::string& body) : run(start_with(body)) { run.step(15); }

    TestStart start_with(const std::string& body) const {
        folder.write("talk.yarn", start_node(body));
        return {.settings = {.assets = folder.path()}};
    }
    std::string shown() {
        const Conversation* talk = run->find<Conversation>();
        return talk != nullptr ? shown_by(talk->runner()) : "(gone)";
    }
    std::string after(const char* action) {
        run.press(action);
        run.step(15);
        return shown();
    }
};

TEST(Conversation, PlaysLinesAndChoicesAndLeavesOutWhatIsNotAvailable) {
    TalkRun talk("Owl: Hi\nOwl: Well?\n-> A <<if false>>\n-> B\n  b\n-> C\n  c");
    EXPECT_EQ(talk.shown(), "Owl: Hi");
    EXPECT_EQ(talk.after("jump"), "(-A, B, C)");
    talk.after("down");
    EXPECT_EQ(talk.after("jump"), "c");
    EXPECT_EQ(talk.run->find<TalkLevel>()->ticks, 1);
    EXPECT_EQ(talk.after("jump"), "(gone)");
}

TEST(Conversation, ALineWaitsToBeReadThoughNoOptionAfterItIsAvailable) {
    TalkRun talk("-> Z <<if false>>\nWell?\n-> A <<if false>>\nEnd");
    talk.run.step(60);
    EXPECT_EQ(talk.run->find<Conversation>()->box().typewriter().text().text().plain(), "Well?");
    EXPECT_EQ(talk.after("jump"), "End");
    EXPECT_REFUSED(TalkRun("-> A <<if false>>\n<<jump Start>>"), "loop for ever");
}

TEST(Conversation, RunsTheStageUnderItForACommandsSequence) {
    TalkRun talk("<<fetch>>\nHere");
    EXPECT_EQ(talk.shown(), "");
    talk.run.step(15);
    EXPECT_EQ(talk.shown(), "Here");
    EXPECT_EQ(talk.run->find<TalkLevel>()->gifts, 1);
}

TEST(Conversation, ASceneThatItsLastCommandPushesStays) {
    TalkRun talk("<<aside>>");
    EXPECT_NE(talk.run->find<TalkAside>(), nullptr);
    talk.after("start");
    EXPECT_EQ(talk.run->depth(), 1);
}

TEST(Conversation, APortraitIsFoundBySpeakerOrByTag) {
    const Folder folder;
    for (int width = 1; const std::string name : {"Old Owl", "old_owl_glad", "moon"})
        folder.write("faces/" + name + ".png", encode_png(Image({width++, 1}, white)));
    Assets assets(file_loader(folder.path()));
    const auto width_for = [&](const std::string& speaker, const std::string& tag) {
        return yarn::portrait_for(assets, "faces", {.speaker = speaker, .tags = {tag}})
            .size()
            .width;
    };
    EXPECT_EQ(width_for("old owl", "loud"), 1);
    EXPECT_EQ(width_for("Old Owl", "portrait:glad"), 2);
    EXPECT_EQ(width_for("Old Owl", "portrait:moon"), 3);
    EXPECT_EQ(width_for("Old Owl", "portrait:none"), 0);
    EXPECT_EQ(width_for("Mouse", "loud"), 0);
    EXPECT_REFUSED(width_for("Old Owl", "portrait:sad"), "has no picture \"old_owl_sad\"");
}

TEST(Conversation, AFaultInShowingALineOrAnOptionHasItsFileAndLine) {
    for (const std::string wrong :
         {"[color=glod]a[/color]", "[picture=coni.png/]", "[pause=abc/]", "[action=jmup/]"}) {
        EXPECT_REFUSED(TalkRun("Owl: " + wrong).shown(), "talk.yarn:3: ");
        EXPECT_REFUSED(TalkRun("Hi\n-> A\n-> " + wrong).shown(), "talk.yarn:5: ");
    }
    EXPECT_REFUSED(TalkRun("Owl: Hi #portrait:sad").shown(), "talk.yarn:3: ");
}

TEST(Conversation, AJumpToANeighborsNodeSuggestsPlayingTheFolder) {
    TalkRun talk("Hi");
    talk.folder.write("story/a.yarn", start_node("<<jump Far>>"));
    talk.folder.write("story/b.yarn", "title: Far\n---\n===");
    talk.folder.write("top.yarn", start_node("<<jump Far>>"));
    Assets& assets = talk.run.context().assets();
    assets.reload();
    EXPECT_REFUSED(YarnScript(assets, "story/a.yarn").name(),
                   "story/b.yarn has it, so play the folder \"story\"");
    EXPECT_REFUSED(YarnScript(assets, "top.yarn").name(), "put both files in a folder");
}

} // namespace
} // namespace troupe::test
