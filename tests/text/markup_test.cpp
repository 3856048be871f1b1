#include "support/expect.hpp"

#include <troupe/text/markup.hpp>
#include <troupe/text/plural.hpp>

namespace troupe::test {
namespace {

/// "plain|name begin-end key=value|..."
std::string spelt_out(const Text& text) {
    std::string all = text.plain();
    for (const TextSpan& span : text.spans()) {
        all += fmt::format("|{} {}-{}", span.name, span.begin, span.end);
        for (const auto& [name, value] : span.properties) all += fmt::format(" {}={}", name, value);
    }
    return all;
}

} // namespace

TEST(Markup, SpansMayOverlapAndCloseInAnyOrder) {
    for (const char* pattern :
         {"A [b]B [c]C[/c][/b] D", "A [b]B [c]C[/b][/c] D", "A [ b ]B [c]C[ / ] D"})
        EXPECT_EQ(spelt_out(markup(pattern)), "A B C D|b 2-5|c 4-5");
}

TEST(Markup, APropertyIsAWordANumberOrInQuotes) {
    const Text text = markup(R"([a=ui/x.png n=-1.05 s="q\" ]"/])");
    EXPECT_EQ(spelt_out(text), "|a 0-0 a=ui/x.png n=-1.05 s=q\" ]");
    EXPECT_EQ(text.find("a")->number("n"), -1.05);
    EXPECT_REFUSED(text.find("a")->number("s"), "is not a number");
}

TEST(Markup, AMarkerAfterASpaceTakesTheNextUnlessItStandsForSomething) {
    EXPECT_EQ(markup("A [a/] B").plain(), "A B");
    EXPECT_EQ(markup("A[a/] B").plain(), "A B");
    EXPECT_EQ(markup("A [a trimwhitespace=false/] B").plain(), "A  B");
    EXPECT_EQ(markup("A [action=jump/] B").plain(), "A  B");
    EXPECT_EQ(markup("A [select value=1 1=x /] B").plain(), "A x B");
}

TEST(Markup, EscapesAndNomarkupGiveBrackets) {
    EXPECT_EQ(spelt_out(markup(R"(\[a]\{0\} \\ \n)")), R"([a]{0} \ \n)");
    EXPECT_EQ(spelt_out(markup("[nomarkup][a]{0};{][/a][/nomarkup]", 1)),
              "[a]1;{][/a]|nomarkup 0-11");
    EXPECT_EQ(markup(escape_markup(R"(\[a]{0}\)")), Text(R"(\[a]{0}\)"));
}

TEST(Markup, AnArgumentIsNeverRead) {
    const std::string name = R"([/]{1}%"\)";
    EXPECT_EQ(spelt_out(markup("[a]{0}[/a]", name)), name + "|a 0-9");
    EXPECT_EQ(markup(R"([select value={0} other="% {0} \%"/])", name).plain(),
              name + " " + name + " %");
    EXPECT_EQ(markup("[a={0}/]", name).find("a")->text("a"), name);
    EXPECT_THAT(Text("[a]x[/a]").spans(), IsEmpty());
}

TEST(Markup, ArgumentsGoByPlaceOrNameAndKeepTheirSpans) {
    EXPECT_EQ(
        spelt_out(markup("{who} {0} {2} {3}", 2.0, named("who", markup("[b]x[/b]")), 0.1F, true)),
        "x 2 0.1 true|b 0-1");
    EXPECT_EQ(markup("{0} {1}", 1.5e17, -2.5e-7).plain(), "150000000000000000 -0.00000025");
}

TEST(Markup, PluralsAndOrdinalsFollowTheLanguage) {
    const auto in = [](const char* language, const char* kind, double number) {
        const TextArgument argument(number);
        const std::string pattern =
            std::string("[") + kind + " value={0} one=%a two=%b few=%c many=%d other=%e/]";
        return read_markup(pattern, {&argument, 1}, {.language = language}).plain();
    };
    EXPECT_EQ(in("en-AU", "plural", 1), "1a");
    EXPECT_EQ(in("en", "ordinal", 22), "22b");
    EXPECT_EQ(in("en", "ordinal", 113), "113e");
    EXPECT_EQ(in("ru_RU.UTF-8", "plural", 22), "22c");
    EXPECT_EQ(in("ru", "plural", 11), "11d");
    EXPECT_EQ(in("ru", "plural", 1.5), "1.5e");
    EXPECT_EQ(in("pt-BR", "plural", 0), "0a");
    EXPECT_EQ(in("pt-PT", "plural", 0), "0e");
    EXPECT_EQ(in("ja", "plural", 1), "1e");
    EXPECT_EQ(plural_category("en", "1.0"), "other");
}

TEST(Markup, ASpeakerEndsAtTheFirstColonThatTheWriterTyped) {
    const TextArgument name("a:b");
    const Text line = read_markup("{0}: [b]Hi[/b]: x", {&name, 1}, {.speaker = true});
    EXPECT_EQ(spelt_out(line), "a:b: Hi: x|character 0-5 name=a:b|b 5-7");
    EXPECT_EQ(spelt_out(line.part(5)), "Hi: x|b 0-2");
    EXPECT_EQ(spelt_out(read_markup("A\\: b", {}, {.speaker = true})), "A: b");
}

TEST(Markup, APatternIsCheckedWithoutItsArguments) {
    EXPECT_THAT(placeholders_in(R"({b} [plural value={0} one="{a}" other="{b}"/] \{c})"),
                ElementsAre("0", "a", "b"));
    EXPECT_REFUSED(placeholders_in("é [/b]"), "at character 5: [/b] closes nothing");
    EXPECT_REFUSED(placeholders_in("[Enter] to begin"), "never closed");
    EXPECT_REFUSED(placeholders_in("{0"), "write a placeholder");
    EXPECT_REFUSED(placeholders_in("[plural value={0} ohter=x/]"), "no plural category");
    EXPECT_REFUSED(markup("{1}", 0), "no argument was given for {1}");
}

TEST(Markup, HasLimits) {
    std::string deep;
    std::string repeats;
    for (int i = 0; i < 65; ++i) {
        deep += "[a]";
        repeats += "{0}";
    }
    EXPECT_REFUSED(markup(deep), "limit of 64");
    EXPECT_REFUSED(markup(repeats, std::string(1 << 19, 'x')), "limit of 16 MiB");
    EXPECT_REFUSED(markup(std::string(2 << 20, 'x')), "limit of 1 MiB");
}

} // namespace troupe::test
