#include "support/files.hpp"
#include "yarn/play.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

struct YarnGame {
    Stage stage{};
    YarnRunner talk{};
    std::string log{};

    void begin(const std::string& body, YarnBindings bindings) {
        talk = YarnRunner(yarn_file(start_node(body)), "Start", std::move(bindings));
    }
    void tick(Context& ctx) {
        stage.tick(ctx);
        talk.tick(ctx);
    }
};

struct YarnFolder : Folder {
    Context ctx{{.assets = std::make_shared<Assets>(file_loader(path()))}};

    void save(const std::string& text) const {
        write("talk.yarn", text);
        ctx.assets().reload();
    }
};

YarnBindings shop_bindings() {
    return YarnBindings()
        .function("price", [](Context&, std::string_view item,
                              int count) { return static_cast<double>(item.size()) * count / 2; })
        .command("give", [](Context& ctx, const std::string& item, int count, bool loud) {
            ctx.game<YarnGame>().log += fmt::format("[{}|{}|{}]", item, count, loud);
        });
}

std::string shop_log(const std::string& body) {
    Context ctx;
    YarnGame game;
    game.begin(body, shop_bindings());
    ctx.tick_part(game);
    return game.log + shown_by(game.talk);
}

TEST(YarnRunner, TheGamesFunctionsAndCommandsGetTypedArguments) {
    EXPECT_EQ(shop_log("<<give \"old \\\"key\" +2 true>>\n<<give {\"a \\\" b\"} {1 + 2} {false}>>\n"
                       "{price(\"key\", 3)}"),
              "[old \"key|2|true][a \" b|3|false]4.5");
}

TEST(YarnRunner, ACallThatDoesNotFitTheGameIsRefusedAtItsLine) {
    EXPECT_REFUSED(shop_log("<<giev a 1 true>>"),
                   "talk.yarn:3: the game has no command \"giev\"; did you mean \"give\"?");
    EXPECT_REFUSED(shop_log("{weather()}"), "add it with YarnBindings::function");
    EXPECT_REFUSED(shop_log("<<give a>>"), "takes 3 arguments, not 1");
    EXPECT_REFUSED(shop_log("<<give a 1.5 true>>"),
                   "give: argument 2 must be a whole number, not 1.5");
    EXPECT_REFUSED(shop_log("<<give a two true>>"),
                   "argument 2 must be a whole number, not \"two\"");
    EXPECT_REFUSED(shop_log("{price(3, 1)}"), "price: argument 1 must be a string, not 3");
    EXPECT_REFUSED(shop_log("<<jmup Start>>"), "did you mean \"jump\"?");
    EXPECT_REFUSED(shop_log("{rond(1.5)}"), "did you mean \"round\"?");
    EXPECT_REFUSED(shop_log("a <<if price(\"a\", 1)>>"),
                   "gives a number, but the script needs a bool");
    EXPECT_REFUSED(shop_log("<<wait soon>>"), "wait takes seconds");
    EXPECT_REFUSED(shop_log("<<jump {\"No\"}>>"), "talk.yarn:3: there is no node \"No\"");
}

TEST(YarnRunner, ItWaitsForSecondsAndForACommandsSequence) {
    Context ctx;
    YarnGame game;
    game.begin("<<wait 0.5>>\n<<walk 20>>\nThere",
               YarnBindings().stage<&YarnGame::stage>().command("walk", [](Context&, int ticks) {
                   return Sequence().wait(ticks).call(
                       [](Stage&, Context& inner) { inner.game<YarnGame>().log = "arrived"; });
               }));
    for (int i = 0; i < 1 + 30 + 20; ++i) ctx.tick_part(game);
    EXPECT_EQ(game.talk.state(), YarnRunner::State::waiting);
    YarnGame copy = game;
    ctx.tick_part(copy);
    EXPECT_EQ(copy.log + shown_by(copy.talk), "arrivedThere");
    EXPECT_EQ(game.log, "");
}

TEST(YarnRunner, ACommandCanPutAnotherDialogueInItsPlace) {
    Context ctx;
    YarnGame game;
    game.begin("<<swap>>\n<<set $on = 1>>\nOld", YarnBindings().command("swap", [](Context& inner) {
        inner.game<YarnGame>().begin("New", {});
    }));
    ctx.tick_part(game);
    ctx.tick_part(game);
    EXPECT_EQ(shown_by(game.talk), "New");
    EXPECT_FALSE(ctx.saves().has("$on"));
}

TEST(YarnRunner, ACopyGoesItsOwnWayAndTheChecksumSeesIt) {
    Context ctx;
    YarnRunner one(yarn_file(start_node("-> A\n  a\n-> B\n  b\n-> C <<if false>>")));
    one.tick(ctx);
    YarnRunner other = one;
    EXPECT_EQ(hash_of(one), hash_of(other));
    EXPECT_REFUSED(one.choose(ctx, 2), "option 2 is not available");
    one.choose(ctx, 0);
    other.choose(ctx, 1);
    EXPECT_EQ(shown_by(one) + shown_by(other), "ab");
    Hasher::Survey survey;
    EXPECT_NE(Hasher(&survey).add(one).value(), hash_of(other));
    EXPECT_THAT(survey.unseen, IsEmpty());
}

TEST(YarnRunner, WhatItRemembersHasTheseKeysInTheSaves) {
    Context ctx;
    ctx.saves().set("$name", "Zoé");
    ctx.saves().set("$gold", "of an older version");
    const YarnScript script =
        yarn_file(start_node("<<declare $name = \"\">><<declare $hp = 3>><<set $gold += 2>>\na "
                             "<<once>> #line:x\n{$name}"));
    EXPECT_EQ(transcript(ctx, YarnRunner(script)), "a|Zoé");
    std::vector<std::string> keys;
    for (const auto& [key, value] : ctx.saves().all()) keys.push_back(key);
    EXPECT_THAT(keys, ElementsAre("$gold", "$name", "yarn/talk/once/Start/af63dc4c8601ec8c",
                                  "yarn/talk/once/line:x", "yarn/talk/visits/Start"));
    EXPECT_EQ(ctx.saves().get("$gold", 0), 2);
    EXPECT_EQ(script.variable(ctx.saves(), "$hp").as<int>(), 3);
}

TEST(YarnRunner, OnceMarksOutlastAWritersEdits) {
    Context ctx;
    play_yarn(ctx, "a <<once>>\nb <<once>> #line:b\n<<once>>\nc\n<<endonce>>");
    EXPECT_EQ(play_yarn(ctx,
                        "new <<once>>\n<<once>>\n<<set $x = 1>>\nc #line:c\nmore\n<<endonce>>\n"
                        "b <<once>> #line:other\nB! <<once>> #line:b\n  a <<once>> #line:a"),
              "new|b");
}

TEST(YarnRunner, AFolderIsOneProjectInAPackToo) {
    YarnFolder folder;
    folder.write("story/a.yarn", start_node("{$gold}\n<<jump Far>>"));
    folder.write("story/deep/b.YARN", "title: Far\n---\n<<declare $gold = 5>>\nfar\n===");
    EXPECT_EQ(transcript(folder.ctx, YarnRunner(folder.ctx, "story")), "5|far");
    Context shipped({.assets = std::make_shared<Assets>(pack_loader(pack_of(folder.path())))});
    EXPECT_EQ(transcript(shipped, YarnRunner(shipped, "./story/")), "5|far");
    EXPECT_EQ(shipped.saves().digest(), folder.ctx.saves().digest());
    EXPECT_REFUSED(YarnRunner(shipped, "story", "Fra"), "story: there is no node \"Fra\"");
    EXPECT_REFUSED(YarnRunner(shipped, "tale"), "tale: is not a .yarn file, or a folder");
    folder.write("broken.yarn", start_node("<<if>>"));
    EXPECT_REFUSED(pack_of(folder.path()), "broken.yarn:3");
}

TEST(YarnRunner, LinesOptionsAndNamesAreTranslatedEachOnItsOwn) {
    YarnFolder folder;
    folder.write("translations/fr.po",
                 "msgid \"Owl\"\nmsgstr \"Hibou\"\n\n"
                 "msgctxt \"line:a\"\nmsgid \"{0} of {1}\"\nmsgstr \"{1} : {0}\"\n\n"
                 "msgid \"Yes\"\nmsgstr \"Oui : bien\"\n\n"
                 "msgctxt \"line:b\"\nmsgid \"Yes\"\nmsgstr \"Si\"\n");
    folder.save(
        start_node("Owl: {1} of {\"[b]\"} #line:a\n-> Yes\n-> Yes #line:b\n-> Yes #shadow:b"));
    folder.ctx.set_language("fr");
    YarnRunner runner(folder.ctx, "talk.yarn");
    runner.tick(folder.ctx);
    EXPECT_EQ(runner.line().speaker, "Owl");
    EXPECT_EQ(shown_by(runner), "Hibou: [b] : 1");
    runner.advance(folder.ctx);
    EXPECT_EQ(shown_by(runner), "(Oui : bien, Si, Si)");
    EXPECT_EQ(runner.options()[0].name.plain(), "");
}

TEST(YarnRunner, ASavedScriptIsTakenUpInMidConversation) {
    YarnFolder folder;
    const auto with_side = [](const std::string& before, const std::string& side) {
        return start_node(before + "<<detour Side>>\nback") + "title: Side\n---\n" + side + "\n===";
    };
    folder.save(with_side("", "one\ntwo\nthree"));
    YarnRunner runner(folder.ctx, "talk.yarn");
    runner.tick(folder.ctx);
    runner.advance(folder.ctx);
    const auto after_saving = [&](const std::string& text) {
        folder.save(text);
        return transcript(folder.ctx, runner);
    };
    EXPECT_EQ(after_saving(with_side("new\n", "zero\none\ntwo\nfour")), "two|four|back");
    EXPECT_EQ(after_saving(with_side("", "zero\none\nTWO\nthree")), "TWO|three|back");
    EXPECT_EQ(after_saving(with_side("", "<<if")), "TWO|three|back");
    EXPECT_THAT(folder.ctx.assets().faults(), ElementsAre(HasSubstr("talk.yarn:8")));
    EXPECT_EQ(after_saving(with_side("", "only")), "only|back");
    EXPECT_EQ(after_saving(start_node("alone")), "");
}

} // namespace
} // namespace troupe::test
