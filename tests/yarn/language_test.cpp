#include "yarn/play.hpp"

#include <set>

namespace troupe::test {
namespace {

YarnLine first_yarn_line(const std::string& body) {
    Context ctx;
    YarnRunner runner(yarn_file(start_node(body)));
    runner.tick(ctx);
    return runner.line();
}

TEST(YarnLanguage, OperatorsBindAsTheSpecificationSays) {
    EXPECT_EQ(play_yarn("{2 + 3 * 4} {(2 + 3) * 4} {10 - 4 - 3} {-7 % 3} {7 / 2} {- -1}"),
              "14 20 3 -1 3.5 1");
    EXPECT_EQ(play_yarn("{true or true and false} {not false xor true} {1 lt 2 is 2 gte 2}"),
              "False False True");
    EXPECT_EQ(play_yarn(R"({"a" + "b\"\\" neq "ab"} {"a" + "\"b"} {1 <= 1 && 2 > 1})"),
              "True a\"b True");
    EXPECT_EQ(play_yarn("{false and 1 / 0 > 1} {true or 1 / 0 > 1}"), "False True");
}

TEST(YarnLanguage, FractionsAreAsInYarnSpinnerAndWholeNumbersAreExact) {
    EXPECT_EQ(play_yarn("{0.1 + 0.2} {0.1 + 0.2 == 0.3} {1 / 3} {45.10} {2.0} {-0} {0.1 * 10}"),
              "0.3 True 0.33333334 45.1 2 0 1");
    EXPECT_EQ(play_yarn("{123456789 * 1000 + 1}"), "123456789001");
    EXPECT_REFUSED(play_yarn("{1 / 0}"), "talk.yarn:3: division by zero");
    EXPECT_REFUSED(play_yarn("{12345678901234567890}"), "too large");
}

TEST(YarnLanguage, ARemainderKeepsItsFractionAndTheSignOfTheLeftSide) {
    EXPECT_EQ(play_yarn("{5.5 % 2} {-5.5 % 2} {5 % -3} {1 % 0.25}"), "1.5 -1.5 2 0");
    EXPECT_REFUSED(play_yarn("{1 % 0}"), "division by zero");
}

TEST(YarnLanguage, AnOptionsConditionGuardsADivisionInItsText) {
    const std::string share = "-> Give {12 / $n} each, keep {12 % $n} <<if $n > 0>>\n-> Go";
    EXPECT_EQ(play_yarn(share), "(-Give 0 each, keep 0, Go)");
    EXPECT_EQ(play_yarn("<<set $n = 8>>\n" + share), "(Give 1.5 each, keep 4, Go)");
    EXPECT_REFUSED(play_yarn("-> A <<if false>>\n-> {1 / 0}"), "talk.yarn:4: division by zero");
}

TEST(YarnLanguage, FormatGivesNoSignToWhatRoundsToZero) {
    EXPECT_EQ(play_yarn(R"({format("{0:F0} {0:F1} {0:F2}", -0.04)})"), "0 0.0 -0.04");
}

TEST(YarnLanguage, ARangeWithNoWholeNumberIsRefusedAsItWasWritten) {
    EXPECT_REFUSED(play_yarn("{random_range(1.25, 1.75)}"), "from 1.25 to 1.75");
}

TEST(YarnLanguage, EscapesAndTagsWorkAroundNomarkupAsElsewhere) {
    EXPECT_EQ(play_yarn(R"([nomarkup]C\:\\{1} \[a\] \{\} [b][/nomarkup] \\)"),
              R"(C:\1 [a] {} [b] \)");
    const YarnLine line = first_yarn_line(R"([nomarkup]:[ "[/nomarkup] oh #sad)");
    EXPECT_EQ(line.whole.plain(), ":[ \" oh");
    EXPECT_EQ(line.speaker, "");
    EXPECT_THAT(line.tags, ElementsAre("sad"));
}

TEST(YarnLanguage, BuiltInFunctionsGiveYarnSpinnersAnswers) {
    EXPECT_EQ(play_yarn("{round(2.5)} {round(-1.6)} {round_places(3.14159, 2)} {floor(-1.5)} "
                        "{ceil(1.2)} {inc(1)} {inc(1.2)} {dec(1)} {dec(1.2)} {int(-1.7)} "
                        "{decimal(4.5)} {min(1, 2)} {max(1, 2)}"),
              "2 -2 3.14 -2 2 2 2 0 1 -1 0.5 1 2");
    EXPECT_EQ(play_yarn(R"({string(1) + string(true)} {number("-1.5") + number(true)} )"
                        R"({bool("TRUE")} {bool(0)} {format_invariant(1.5)})"),
              "1True -0.5 True False 1.5");
    EXPECT_EQ(play_yarn(R"({format("{0:F2} {0:N0} {0:000000.0} {{{0}}}", 1234.5)})"),
              "1234.50 1,235 001234.5 {1234.5}");
    EXPECT_REFUSED(play_yarn(R"({number("many")})"), "\"many\" is not one");
}

TEST(YarnLanguage, DiceUseTheGamesSeedAndReachEveryFace) {
    const std::string roll = "{dice(6)} {random_range(-1, 1)} {random() < 1}";
    Context ctx({.seed = 7});
    std::set<std::string> rolls;
    for (int i = 0; i < 300; ++i) {
        Context copy = ctx;
        EXPECT_EQ(*rolls.insert(play_yarn(ctx, roll)).first, play_yarn(copy, roll));
    }
    EXPECT_EQ(rolls.size(), 18U);
    EXPECT_EQ(*rolls.begin(), "1 -1 True");
    EXPECT_EQ(*rolls.rbegin(), "6 1 True");
}

TEST(YarnLanguage, VariablesAreDeclaredAnywhereOrInferredFromUse) {
    EXPECT_EQ(play_yarn("{$late} {$n} '{$s}' {$b}\n<<declare $late = -2 as Number>>\n"
                        "<<set $n = $m>><<set $m = $late>><<set $s = \"x\">><<set $b = not $b>>"),
              "-2 0 '' False");
}

TEST(YarnLanguage, EachCompoundAssignmentTakesAWholeExpression) {
    EXPECT_EQ(play_yarn("<<set $n to 10>><<set $n += 1 + 1>>{$n}\n<<set $n -= 3 - 1>>{$n}\n"
                        "<<set $n *= 1 + 1>>{$n}\n<<set $n /= 4>>{$n}\n<<set $n %= 3>>{$n}\n"
                        "<<set $s += \"a\">>{$s}"),
              "12|10|20|5|2|a");
}

TEST(YarnLanguage, TheFirstClauseThatHoldsRunsWhateverItsIndent) {
    const std::string clauses = "  <<if $n == 1>>\none\n<<elseif $n < 3>>\n      few\n"
                                " <<else>>\n<<if($n > 5)>>\nmany\n<<endif>>\n    <<endif>>\nend";
    EXPECT_EQ(play_yarn("<<set $n = 1>>\n" + clauses), "one|end");
    EXPECT_EQ(play_yarn("<<set $n = 2>>\n" + clauses), "few|end");
    EXPECT_EQ(play_yarn("<<set $n = 4>>\n" + clauses), "end");
    EXPECT_EQ(play_yarn("<<set $n = 9>>\n" + clauses), "many|end");
}

TEST(YarnLanguage, IndentsNestOptionsAndABlankLineEndsAGroup) {
    const std::string nested =
        "-> A\n  a\n  -> C\n    c\n  -> D\n// aside\n-> B\n  b\n\n  more\nend";
    EXPECT_EQ(play_yarn(nested, {0, 0}), "(A, B)|a|(C, D)|c|end");
    EXPECT_EQ(play_yarn(nested, {0, 1}), "(A, B)|a|(C, D)|end");
    EXPECT_EQ(play_yarn(nested, {1}), "(A, B)|b|more|end");
    EXPECT_EQ(play_yarn("-> A\n\ta\n\n-> B", {0, 0}), "(A)|a|(B)");
    EXPECT_EQ(play_yarn("<<if true>>\n-> A\n-> B\n<<else>>\n-> C\n<<endif>>\n-> D"), "(A, B)|(D)");
    EXPECT_EQ(play_yarn("-> A <<if false>>\n  a\nend"), "(-A)|end");
}

TEST(YarnLanguage, OnceIsUsedUpOnlyWhenItRunsOrIsChosen) {
    const std::string body = "<<once>>\nhello\n<<else>>\nagain\n<<endonce>>\n"
                             "<<once if $rich>>\nwow\n<<endonce>>\n"
                             "hm <<once>>\nhm <<once if $rich>>\nso <<if $rich>>\n"
                             "-> A <<once>>\n-> B <<once if $rich>>\n-> C";
    Context ctx;
    EXPECT_EQ(play_yarn(ctx, body, {2}), "hello|hm|(A, -B, C)");
    EXPECT_EQ(play_yarn(ctx, body, {0}), "again|(A, -B, C)");
    ctx.saves().set("$rich", true);
    EXPECT_EQ(play_yarn(ctx, body, {1}), "again|wow|hm|so|(-A, B, C)");
    EXPECT_EQ(play_yarn(ctx, body), "again|so|(-A, -B, C)");
}

TEST(YarnLanguage, ANodeIsVisitedWhenItIsLeftInAnyWay) {
    const YarnScript script = yarn_file(
        start_node("<<detour Side>>\n<<detour {\"Hid\" + \"den\"}>>\n{visited(\"Start\")} "
                   "{visited_count(\"Side\")} {visited(\"Hidden\")}\n<<detour Last>>\nnever") +
        "title: Side\n---\nside\n<<return>>\nnever\n===\n"
        "title: Hidden\ntracking: never\n---\n===\ntitle: Last\n---\n<<stop>>\nnever\n===\n");
    Context ctx;
    EXPECT_EQ(transcript(ctx, YarnRunner(script)), "side|False 1 False");
    EXPECT_EQ(transcript(ctx, YarnRunner(script)), "side|True 2 False");
    EXPECT_EQ(script.visits(ctx.saves(), "Last"), 2);
}

TEST(YarnLanguage, ALineHasASpeakerTagsAndMarkup) {
    const YarnLine line =
        first_yarn_line("Old Owl : [wave]Who[/wave]: you? #mood:cross #loud//x\n-> A");
    EXPECT_EQ(line.speaker, "Old Owl");
    EXPECT_EQ(line.text.plain(), "Who: you?");
    EXPECT_EQ(line.text.find("wave")->end, 3U);
    EXPECT_EQ(line.whole.plain(), "Old Owl : Who: you?");
    EXPECT_THAT(line.tags, ElementsAre("mood:cross", "loud", "lastline"));
    EXPECT_EQ(line.tag("mood"), "cross");
    EXPECT_EQ(first_yarn_line("At 12\\:30").speaker, "");
    EXPECT_EQ(first_yarn_line("[b]Owl: hi[/b]").speaker, "Owl");
    EXPECT_EQ(first_yarn_line("[b]Owl: hi[/b]").text.plain(), "hi");
    EXPECT_EQ(first_yarn_line("[character name=\"Owl\"/]hi").speaker, "Owl");
    EXPECT_EQ(play_yarn("Bat: ¯\\\\_(ツ)_/¯ <o> :< \\\\\n\\-> \\#1 \\{\\} \\<\\< \\/\\/"),
              "Bat: ¯\\_(ツ)_/¯ <o> :< \\|-> #1 {} << //");
}

TEST(YarnLanguage, AnInsertedValueIsNeverMarkupNorASpeaker) {
    const std::string declared = "<<declare $name = \"Eve: [b]{0}\\\\\">>\n";
    const YarnLine line = first_yarn_line(declared + "{$name} is [i]here[/i]");
    EXPECT_EQ(line.speaker, "");
    EXPECT_EQ(line.text.plain(), "Eve: [b]{0}\\ is here");
    EXPECT_EQ(line.text.spans().size(), 1U);
    EXPECT_EQ(first_yarn_line(declared + "{$name}: hi").speaker, "Eve: [b]{0}\\");
}

TEST(YarnLanguage, AFileReadsTheSameHoweverItWasSaved) {
    for (const std::string end : {"\n", "\r\n", "\r", " \t\n"}) {
        std::string text = "\xef\xbb\xbf#version:2" + end;
        for (const char* line : {"// about", "tags:", "title:Сова // it", "place: 1,2", "---",
                                 "<<declare $🧶 = 1>>", "-> {$🧶}", "\u00a0\u00a0in", "out", "==="})
            text += line + end;
        Context ctx;
        EXPECT_EQ(transcript(ctx, YarnRunner(yarn_file(text), "Сова"), {0}), "(1)|in|out");
        EXPECT_EQ(yarn_file(text).header("Сова", "place"), "1,2");
    }
    EXPECT_REFUSED(yarn_file("\xff\xfet"), "save it as UTF-8");
    EXPECT_REFUSED(play_yarn("caf\xe9"), "talk.yarn:3: is not UTF-8");
}

TEST(YarnLanguage, AWrongScriptIsRefusedWithItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<<jump Strat>>", "3: there is no node \"Strat\"; did you mean \"Start\"?"},
        {"<<jump {1}>>", "3: a jump needs a string here, not a number"},
        {"a\n<<if true>>\nb", "4: this <<if>> has no <<endif>>"},
        {"-> A\n  <<once>>\n-> B", "4: this <<once>> has no <<endonce>>"},
        {"<<endif>>", "3: <<endif>> has no <<if>>"},
        {"<<if true>>\n<<else>>\n<<else>>\n<<endif>>", "5: <<else>> cannot follow"},
        {"<<if $a = 1>>\n<<endif>>", "3: = sets a variable"},
        {"<<if 1>>\n<<endif>>", "3: a condition needs a bool"},
        {"<<wave\n>>", "3: expected >>"},
        {"<<set up>>", "3: expected a variable"},
        {"<<set $a = >>", "3: expected a value"},
        {"<<set $a = “x”>>", "straight quotes"},
        {"<<set $a = 1>>\n<<set $a = \"x\">>", "4: $a needs a number here, not a string"},
        {"<<set $a = true + false>>", "3: + needs numbers or strings"},
        {"<<set $a = f()>>", "3: nothing tells the type of $a"},
        {"<<set $a = 1 + f()>>\n<<if f()>>\n<<endif>>", "4: a condition needs a bool"},
        {"{f(1)} {f(1, 2)}", "3: f is given 2 arguments here, but 1 elsewhere"},
        {"{dice()}", "3: dice takes 1 argument, not 0"},
        {"Hi {$who}", "3: nothing tells the type of $who"},
        {"<<declare $a>>", "3: expected = and its first value"},
        {"<<declare $a = 1 as string>>", "3: $a is declared as a string"},
        {"<<declare $a = 1>>\n<<declare $a = 1>>", "4: $a is already declared, at talk.yarn:3"},
        {"-> A <<if>>", "3: expected a value"},
        {"-> A\n    ", "4: an indented line under an option is empty"},
        {"We're #1 today", "write \\#"},
        {"[color=#f00]red[/color]", "write \\#"},
        {"Hi <<wave>>", "a line of its own"},
        {"[wave]Hi", "3: \"[wave]Hi\""},
        {"a #line:x\nb #line:x", "4: #line:x is also used at talk.yarn:3"},
        {"a #line:x\nb #shadow:x", "4: a shadow must have the same text"},
        {"a #shadow:x", "3: #shadow:x names no #line: tag"},
        {"{1} #line:x\n{1} #shadow:x", "cannot have a shadow"},
        {"===\ntitle: Start\n---", "4: the title \"Start\" is also used at talk.yarn:1"},
        {"===\ntags: a\n---", "5: a node needs a header such as"},
        {"title: Next\n---", "4: --- is inside a node"},
        {"[[Go|There]]", "Yarn 1"},
        {"<<enum Food>>", "3: <<enum>>: enums are not supported"},
        {"{Food.Apple}", "enums are not supported"},
        {"<<declare $rich = $gold > 9>>", "3: smart variables are not supported"},
        {"=> Hi", "3: line groups (=>) are not supported"},
        {"===\ntitle: B\nwhen: always\n---", "5: node groups (when:) are not supported"},
    };
    for (const auto& each : cases) EXPECT_REFUSED(yarn_file(start_node(each.first)), each.second);
    EXPECT_REFUSED(yarn_file("title: Start\n"), "talk.yarn:1: these headers have no body");
    EXPECT_REFUSED(yarn_file("title: Start\n---\nHi"), "talk.yarn:1: this node has no ===");
}

TEST(YarnLanguage, WhatPassesALimitIsRefused) {
    std::string nested;
    for (int i = 0; i < 101; ++i) nested += "<<if true>>\n";
    EXPECT_REFUSED(play_yarn(nested), "limit of 100 levels");
    EXPECT_REFUSED(play_yarn("{" + std::string(5000, '(')), "limit of 100 levels");
    EXPECT_REFUSED(play_yarn(std::string(70'000, 'a')), "limit of 64 KB");
    EXPECT_REFUSED(play_yarn("<<set $s += $s + \"a\">>\n<<jump Start>>"), "limit of 64 KB");
}

TEST(YarnLanguage, ALoopWithNothingToSeeIsAnErrorButALongOneThatEndsIsNot) {
    EXPECT_REFUSED(play_yarn("<<jump Start>>"), "talk.yarn:3: the script has run a million steps");
    EXPECT_REFUSED(play_yarn("<<detour Start>>"), "loop for ever");
    EXPECT_REFUSED(play_yarn("-> A <<if false>>\n<<jump Start>>"), "loop for ever");
    EXPECT_EQ(play_yarn("<<set $n += 1>>\n<<if $n < 20000>>\n<<jump Start>>\n<<endif>>\n{$n}"),
              "20000");
}

TEST(YarnStrings, AreThePatternsOfLinesOptionsAndSpeakers) {
    std::vector<std::string> seen;
    for (const YarnString& each :
         yarn_strings({"a.yarn", start_node("Owl: Hi {$a}, {$b}! #line:hi #warm\nOwl: Bye\n"
                                            "{$a}: {$b}\n-> Go \\#1\n<<jump Elsewhere>>")}))
        seen.push_back(
            fmt::format("{} {} {} {}", each.line, each.context, each.pattern, each.tags.size()));
    EXPECT_THAT(seen,
                ElementsAre("3  Owl 0", "3 line:hi Hi {0}, {1}! 1", "4  Bye 0", "6  Go #1 0"));
}

TEST(YarnStrings, AnOptionIsOneTextAndASpeakersVariableIsNamed) {
    const auto strings =
        yarn_strings({"a.yarn", start_node("{$name}: I have {$gold}\n-> Sword: 5 gold")});
    ASSERT_EQ(strings.size(), 2U);
    EXPECT_EQ(strings[0].speaker, "{$name}");
    EXPECT_EQ(strings[1].pattern, "Sword: 5 gold");
    Context ctx;
    YarnRunner runner(yarn_file(start_node("-> Mae: Hi")));
    runner.tick(ctx);
    EXPECT_EQ(shown_by(runner), "(Mae: Hi)");
    EXPECT_EQ(runner.options()[0].speaker, "Mae");
    EXPECT_EQ(runner.options()[0].text.plain(), "Hi");
}

TEST(YarnLanguage, AnUnknownEscapeIsRefusedAndBrBreaksALine) {
    EXPECT_REFUSED(play_yarn("a\\nb"),
                   "talk.yarn:3: \\n is no escape; for a line break, write [br/]");
    EXPECT_REFUSED(play_yarn("In C:\\games"), "\\g is no escape; for a backslash, write \\\\");
    EXPECT_EQ(play_yarn("a[br/]b[br /] c"), "a\nb\nc");
}

TEST(YarnLanguage, HalfOfACommandsEndIsNotTakenForAComparison) {
    EXPECT_REFUSED(play_yarn("<<set $a to 3>"), ">> is missing");
    EXPECT_REFUSED(play_yarn("<<if 2 > 1> // so\n<<endif>>"), ">> is missing");
}

} // namespace
} // namespace troupe::test
