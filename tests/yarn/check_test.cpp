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

} // namespace
} // namespace troupe::test
