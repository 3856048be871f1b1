#include "core/files.hpp"
#include "support/process.hpp"
#include "yarn/play.hpp"

namespace troupe::test {
namespace {

TEST(YarnCheck, GivesTheFileAndLineOfEachFaultAndTakesUnknownFunctionsForTheGames) {
    const Folder folder;
    folder.write("good.yarn", "title: Good\n---\n{weather()}\n<<rain {has(\"hat\")}>>\n===\n");
    folder.write("bad.yarn", start_node("<<set $a>>\nHi\n<<jump Nowhere>>"));
    const Outcome outcome = run_troupe({"check", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("bad.yarn:3: expected ="),
                                   HasSubstr("bad.yarn:5: there is no node \"Nowhere\"")));
    EXPECT_THAT(outcome.out, HasSubstr("2 files: 2 faults, 0 notes"));
    EXPECT_EQ(run_troupe({"check", folder.path("good.yarn")}).status, 0);
}

TEST(YarnCheck, AnotherFilesFaultsDoNotHideAScriptsOwn) {
    const Folder folder;
    folder.write("a.yarn", start_node("{1 + true}\n{$who}"));
    folder.write("b.yarn", start_node("<<if"));
    EXPECT_THAT(run_troupe({"check", folder.path("a.yarn")}).err,
                AllOf(HasSubstr("a.yarn:3"), HasSubstr("a.yarn:4"), Not(HasSubstr("b.yarn"))));
}

TEST(YarnCheck, AScriptIsJudgedWithTheFolderThatItNeeds) {
    const Folder folder;
    folder.write("alone.yarn", start_node("Hi"));
    folder.write("story/a.yarn", start_node("{$gold}\n<<jump Far>>"));
    folder.write("story/b.yarn", "title: Far\n---\n<<declare $gold = 5>>\n===");
    EXPECT_THAT(run_troupe({"check", folder.path()}).out, HasSubstr("3 files: 0 faults, 1 note"));
    EXPECT_EQ(run_troupe({"check", folder.path("story/a.yarn")}).status, 0);
    folder.write("story/c.yarn", "title: Far\n---\n===");
    const Outcome outcome = run_troupe({"check", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("c.yarn:1: the title \"Far\" is also used at"));
}

TEST(YarnCheck, StringsGathersAScriptsLinesAndSpeakers) {
    const Folder folder;
    folder.write("assets/owl.yarn", start_node("Owl: Hi, {name()}! #line:hi #warm"));
    ASSERT_EQ(run_troupe({"strings", folder.path()}).status, 0);
    EXPECT_THAT(read_file(folder.path("assets/translations/messages.pot")),
                AllOf(HasSubstr("msgid \"Owl\""),
                      HasSubstr("#. In Start, said by Owl #warm\n#: assets/owl.yarn:3\n"),
                      HasSubstr("msgctxt \"line:hi\"\nmsgid \"Hi, {0}!\"")));
}

std::string yarn_notes(const std::string& body) {
    const YarnFile file{"a.yarn", start_node(body)};
    std::string all;
    for (const YarnFinding& finding : check_yarn({&file, 1}))
        all += finding.is_fault ? "fault" : finding.message();
    return all;
}

TEST(YarnCheck, NotesASlipForAKeywordButNotAnOrdinaryWord) {
    for (const auto& [slip, meant] : {std::pair{"elif true", "elseif"},
                                      {"esle", "else"},
                                      {"jmup T", "jump"},
                                      {"jumo Start", "jump"},
                                      {"Set $gold to 3", "set"},
                                      {"endfi", "endif"}}) {
        EXPECT_THAT(
            yarn_notes(std::string("<<") + slip + ">>"),
            AllOf(HasSubstr("a.yarn:3: "), HasSubstr(std::string("mean <<") + meant + ">>?")));
    }
    EXPECT_EQ(yarn_notes("<<shop>>\n<<sit>>\n<<fall 2>>\n<<wait 1>>\n<<recall>>\n<<{\"a\"}>>"), "");
}

TEST(YarnCheck, NotesASlipForAVariableThatItOrANeighborSets) {
    EXPECT_EQ(yarn_notes("<<set $coins to 1>>\n<<set $x to 1>>\n{$cions + $y + $level + 1}"),
              "a.yarn:5: $cions is never declared or set; did you mean $coins?");
    const Folder folder;
    folder.write("a.yarn", start_node("{$cions + 1}"));
    folder.write("b.yarn", "title: B\n---\n<<declare $coins = 5>>\n===");
    const Outcome outcome = run_troupe({"check", folder.path()});
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("a.yarn:3: $cions is never"));
}

TEST(YarnCheck, FindsTheMarkersThatWouldBeRefusedWhenShown) {
    const Folder folder;
    folder.write("coin.png", "");
    folder.write("story/a.yarn", start_node(R"([picture=coni.png/]
-> [pause=abc/]
[plural value={1} one="a"/]
[select value=x y="a"/]
[picture=coin.png/] [pause={1}/] \[pause=a/\] [nomarkup][speed=a][/nomarkup]
[plural value={1} one=a few=b many=c/] [select value={1} y="a"/])"));
    const Outcome outcome = run_troupe({"check", folder.path("story")});
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("a.yarn:3: [picture]: the assets have no \"coni.png\""),
                      HasSubstr("a.yarn:4: [pause]: \"abc\" is not a number"),
                      HasSubstr("a.yarn:5: [plural] needs other="),
                      HasSubstr("a.yarn:6: [select] has nothing for \"x\"")));
    EXPECT_THAT(outcome.out, HasSubstr("4 faults"));
}

TEST(YarnCheck, FaultsATranslationsMissingFormsWrongNumbersAndWrongName) {
    const Folder folder;
    folder.write("translations/French.po", "");
    folder.write("translations/ru.po", R"(msgid "a {0}"
msgstr "[plural value={0} one=a many=b/]"
msgid "[select value={0} m=he f=she/]"
msgstr "[select value={0} m=on/]"
msgid "c"
msgstr "[pause=0,5/]"
msgid "d {0}"
msgstr "[plural value={0} one=a few=b many=c/]"
)");
    const Outcome outcome = run_troupe({"check", folder.path()});
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("\"French\" is no language's code"),
                                   HasSubstr("[plural] has nothing for \"few\""),
                                   HasSubstr("[select] has nothing for \"f\""),
                                   HasSubstr("\"0,5\" is not a number; write a fraction")));
    EXPECT_THAT(outcome.out, HasSubstr("4 faults"));
}

} // namespace
} // namespace troupe::test
