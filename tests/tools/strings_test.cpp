#include "core/files.hpp"
#include "pipeline/strings/cpp_strings.hpp"
#include "pipeline/strings/engine_strings.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace troupe::test {
namespace {

/// Each string as "context|text|plural@line hints", and then the notes.
std::vector<std::string> strings_in(std::string_view code) {
    formats::Findings findings(formats::Findings::Mode::collect);
    std::vector<std::string> all;
    for (const auto& [source, place, hints] :
         formats::find_cpp_strings("", code, findings).strings) {
        std::string& line = all.emplace_back(source.context ? *source.context + '|' : "");
        line += source.text + (source.plural ? '|' + *source.plural : "") + place;
        for (const std::string& hint : hints) line += ' ' + hint;
    }
    all.insert(all.end(), findings.notes().begin(), findings.notes().end());
    return all;
}

struct Strings : Files {
    Strings() {
        write("CMakeLists.txt", "");
        write("assets/empty.txt", "");
    }

    Outcome update(std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"strings", folder.path()});
        return run_troupe(flags);
    }
    std::string po(const std::string& name = "ru.po") const {
        return read_file(folder.path("assets/translations/" + name));
    }
    /// Also sees that `msgfmt -c` takes it, and that a second run changes nothing.
    std::string updated(const std::string& code, std::vector<std::string> flags = {}) const {
        write("main.cpp", code);
        const Outcome outcome = update(std::move(flags));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::string first = po();
        const Outcome checked = run({"/usr/bin/env", "msgfmt", "-c", "-o", folder.path("a.mo"),
                                     folder.path("assets/translations/ru.po")});
        EXPECT_EQ(checked.status, 0) << checked.err;
        EXPECT_THAT(update().out, testing::MatchesRegex("([^\n]*\\(unchanged\\)\n)+"));
        EXPECT_EQ(po(), first);
        return first;
    }
};

} // namespace

TEST(CppStrings, AreFoundInEachKindOfCallAndLiteral) {
    EXPECT_THAT(strings_in(R"code(ctx.tr("a" /* b */ u8"c"sv, f(1, "no"));
        c->tr_in(
            "door",
            "\t\"\\\x41\101\u00e9\U0001F600 \
d");
        tr_plural(R"x(e)"\n)x", "f", 1'000, '"'); tr_plural_in("", "g", "h", n);
        translatable("i"), translatable_in("j", "k"), tr(tr("l").plain());
        tr(m == "no" ? "n" : (o ? "p" : q["no"]));)code"),
                ElementsAre("ac:1", "door|\t\"\\AAé😀 d:4", "e)\"\\n|f:6", "g|h:6", "i:7", "j|k:7",
                            "l:7", "n:8", "p:8"));
    EXPECT_THAT(strings_in("\xef\xbb\xbftr(R\"(a\r\nb)\");\r\n#error don't\r\ntr(\"c\")"),
                ElementsAre("a\nb:1", "c:4"));
}

TEST(CppStrings, ABackslashJoinsLinesWhateverBlanksFollowIt) {
    EXPECT_THAT(strings_in("tr(\"a\\ \t\nb\"); // \\ \ntr(\"no\");\ntr(\"c\\\\ d\");"),
                ElementsAre("ab:1", "c\\ d:4"));
}

TEST(CppStrings, AreNotFoundInCommentsStringsOrOtherCalls) {
    EXPECT_THAT(strings_in(R"code(// tr("a") \
        tr("b")
        /* tr("c") */ s = "tr(\"d\")"; str("e"); tr(item.name); tr(""); R"(tr("f"))"; tr()code"),
                IsEmpty());
}

TEST(CppStrings, OneThatIsPutTogetherIsNoted) {
    for (const char* code :
         {R"(tr("Hi " + name))", R"(tr(fmt::format("{}", a)))", R"(tr("a" MACRO))"})
        EXPECT_THAT(strings_in(code), ElementsAre(HasSubstr(":1: a text that is put together")))
            << code;
    EXPECT_THAT(strings_in(R"(tr_in(kind, "a"))"), ElementsAre(HasSubstr("\"a\" is left out")));
}

TEST(CppStrings, ACommentForTranslatorsGoesWithItsOwnString) {
    EXPECT_THAT(strings_in(R"(// Not this.
        // TRANSLATORS: one
        // and two
        draw({1, 2},
             tr("a"), tr("b"));
        tr("c"); // Translators: three
        tr(/* Translators: four
            * five */ "d");
        // Translators: of nothing
        x = 1; tr("e");)"),
                ElementsAre("a:5 TRANSLATORS: one and two", "b:5", "c:6 Translators: three",
                            "d:8 Translators: four five", "e:10"));
}

TEST_F(Strings, BeginsALanguageFromCodeAndTables) {
    write(
        "assets/items.csv",
        "\xef\xbb\xbfShop\r\nName;Price;Long About\r\nRope;1;\"Long, \"\"thin\"\"\"\r\nAxe;2;\r\n");
    write("assets/foes.json", R"({"bat": {"name": "Bat", "id": "no", "cries": ["Eek", "Rope"]}})");
    write("src/more.hpp", R"(tr_plural("{0} key", "{0} keys", n))");
    write("build/made.cpp", R"(tr("no"))");
    const std::string ru = updated(R"(// Translators: short
tr("Axe"); tr("Axe"); translatable_table("items.csv", "name", "long_about");
translatable_table("foes.json", "name", "cries");)",
                                   {"--add", "RU", "--add", "pt-br"});
    EXPECT_THAT(ru, HasSubstr("Language: ru\\n"));
    EXPECT_THAT(ru, HasSubstr("#. Translators: short\n#. The column \"name\"\n#: main.cpp:2\n#: "
                              "assets/items.csv\nmsgid \"Axe\""));
    EXPECT_THAT(ru,
                AllOf(HasSubstr(R"("Long, \"thin\"")"), HasSubstr("\"Bat\""), HasSubstr("\"Eek\""),
                      HasSubstr("msgstr[2] \"\""), Not(HasSubstr("\"no\""))));
    EXPECT_THAT(po("pt_BR.po"), HasSubstr("plural=(n > 1)"));
    EXPECT_THAT(po("messages.pot"), HasSubstr("#: src/more.hpp:1\nmsgid \"{0} key\""));
    EXPECT_THAT(update({"--add", "../x"}).err, HasSubstr("is no language's code"));
}

TEST(EngineStrings, AreThoseThatTheInterfaceTranslates) {
    std::set<std::string> used;
    formats::Findings findings;
    for (const formats::Path& file : formats::files_under(project_file("src/ui"))) {
        for (const auto& found : formats::find_cpp_strings("", read_file(file), findings).strings)
            used.insert(found.source.key());
    }
    std::set<std::string> listed;
    for (const auto& found :
         formats::engine_strings({"Options", "Lobby", "Interface", "question", "field"}))
        listed.insert(found.source.key());
    EXPECT_EQ(listed, used);
}

TEST_F(Strings, HasTheEnginesTextsOnlyInAGameThatUsesThem) {
    EXPECT_THAT(updated("int field, question; // Options", {"--add", "ru"}),
                Not(HasSubstr("#: troupe")));
    EXPECT_THAT(updated("scenes(ctx).push<Options>();"),
                AllOf(HasSubstr("\"Back\""), Not(HasSubstr("\"Yes\""))));
    EXPECT_THAT(updated("open_local<Lobby>(ctx);"),
                AllOf(HasSubstr("\"Make a room\""), HasSubstr("\"Done\"")));
    EXPECT_THAT(updated("Interface a; ui.button(b, {.question = c});"),
                AllOf(HasSubstr("\"Yes\""), Not(HasSubstr("\"Back\""))));
}

TEST_F(Strings, KeepsWhatVanishesAsObsoleteAndBringsItBack) {
    write("assets/translations/ru.po",
          "# \xc4\xe0\r\nmsgid \"\" msgstr \"X-Mine: 1\\nContent-Type: text/plain; "
          "charset=CP1251\"\r\n"
          "# Why\r\n#, no-wrap\r\nmsgid \"Yes\" msgstr \"\xc4\xe0\"\r\n"
          "msgid \"Bare\" msgstr \"\"\r\n# Ask\r\nmsgid \"Noted\" msgstr \"\"\r\n# End\r\n");
    const std::string without = updated(R"(tr("Other"))");
    EXPECT_THAT(without,
                AllOf(HasSubstr("# Да\r\n"), HasSubstr("X-Mine: 1"), HasSubstr("charset=UTF-8"),
                      HasSubstr("# Why\r\n#, no-wrap\r\n#~ msgid \"Yes\"\r\n#~ msgstr \"Да\""),
                      HasSubstr("# Ask\r\n#~ msgid \"Noted\""), HasSubstr("# End"),
                      Not(HasSubstr("Bare"))));
    EXPECT_THAT(
        updated(R"(tr("Yes"))"),
        HasSubstr("# Why\r\n#: main.cpp:1\r\n#, no-wrap\r\nmsgid \"Yes\"\r\nmsgstr \"Да\""));
}

TEST_F(Strings, ATranslationThatMayNoLongerFitBecomesFuzzy) {
    write("assets/translations/ru.po", R"(msgid "The door is lokked from the inside." msgstr "A"
msgid "key" msgstr "B"
msgid "hat" msgid_plural "hats" msgstr[0] "C" msgstr[1] "D"
msgid "End" msgstr "E\n")");
    EXPECT_THAT(
        updated(
            R"(tr("The door is locked from the inside."); tr_plural("key", "keys", n); tr("hat"); tr("End");)"),
        AllOf(HasSubstr("#, fuzzy\n#| msgid \"The door is lokked from the inside.\"\nmsgid \"The "
                        "door is locked from the inside.\"\nmsgstr \"A\""),
              HasSubstr("#, fuzzy\n#| msgid \"key\"\nmsgid \"key\"\nmsgid_plural "
                        "\"keys\"\nmsgstr[0] \"B\""),
              HasSubstr("# msgstr[1] was: D"), HasSubstr("#, fuzzy\nmsgid \"End\"")));
}

TEST_F(Strings, APercentSignIsNoLongerTakenForPrintfs) {
    write("assets/translations/ru.po", "#, c-format\nmsgid \"5% off\" msgstr \"-5%\"");
    EXPECT_THAT(updated(R"(tr("5% off"))"), HasSubstr(":1\nmsgid \"5% off\"\nmsgstr \"-5%\""));
}

TEST_F(Strings, AHeaderThatLacksALineFeedLosesNoField) {
    const auto header_after = [&](const std::string& fields) {
        write("assets/translations/ru.po", "msgid \"\"\nmsgstr " + fields + "\n");
        return updated(R"(tr("a"))");
    };
    EXPECT_THAT(header_after(R"("Content-Type: text/plain" "Plural-Forms: nplurals=1; plural=0;")"),
                AllOf(HasSubstr("charset=UTF-8"), HasSubstr("nplurals=1; plural=0;")));
    EXPECT_THAT(header_after(R"("Plural-Forms: " "Content-Type: text/plain; charset=UTF-8\n")"),
                AllOf(HasSubstr("charset=UTF-8"), HasSubstr("nplurals=3;")));
    EXPECT_THAT(header_after(R"("X-Source-Content-Type: text/csv\n")"),
                HasSubstr("X-Source-Content-Type: text/csv"));
}

TEST_F(Strings, AFileThatNeedsNoChangeKeepsItsLayout) {
    const std::string own = updated(R"(tr("a"))", {"--add", "ru"}) + "\"b\" \"c\"\n\n\n";
    write("assets/translations/ru.po", own);
    EXPECT_EQ(updated(R"(tr("a"))"), own);
}

TEST_F(Strings, AnyFaultLeavesEveryFileAsItWas) {
    const std::string before = updated(R"(tr("a"))", {"--add", "ru"});
    write("main.cpp", "tr(\"[b]\");\ntr_plural(\"c\", \"d\", 1);\ntr_plural(\"c\", \"e\", "
                      "1);\ntranslatable_table(\"lost.csv\", \"f\");");
    write("assets/translations/uk.po", "oops");
    const Outcome outcome = update();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("main.cpp:1: \"[b]\""),
                      HasSubstr("main.cpp:3: \"c\" has another plural at main.cpp:2"),
                      HasSubstr("lost.csv: no such file"), HasSubstr("uk.po:1: expected msgid")));
    EXPECT_EQ(po(), before);
}

TEST_F(Strings, CheckNamesMissingStringsWrongPlaceholdersAndGlyphs) {
    write("main.cpp", R"(tr("New"); tr("Shared");)");
    write("assets/translations/pt.po", R"(msgid "Shared" msgstr "a" msgid "New" msgstr "")");
    write("assets/translations/pt_BR.po", R"(msgid "" msgstr "Plural-Forms: nplurals=2; plural=n>1;"
msgid "Hi {0}" msgstr "Oi {nome}"
msgid "Bye {0}" msgstr "Tchau"
msgid "[color=red]a[/]" msgstr "[color=rubro]a[/]"
msgid "b" msgstr "[b]"
#, fuzzy
msgid "c" msgstr "d"
msgid "e" msgstr "é日"
msgid "a key" msgid_plural "keys" msgstr[0] "uma" msgstr[1] "{0} chaves"
msgid "f" msgid_plural "g" msgstr[0] "h")");
    const std::string found = findings("assets/translations/pt_BR.po");
    for (const char* words :
         {":2: \"Hi {0}\": its translation is not used: the source has no {nome}",
          ":3: \"Bye {0}\": its translation leaves out {0}", "the source has no [color=rubro]",
          "[b] is never closed", ":7: \"c\" is fuzzy", ":8: \"e\": no font has 日 (U+65E5)",
          ":10: \"f\": Plural-Forms asks for 2 forms, not 1", "\"New\" is missing"})
        EXPECT_THAT(found, HasSubstr(words));
    EXPECT_EQ(std::ranges::count(found, '\n'), 8) << found;
    EXPECT_THAT(findings("assets/translations/pt.po"),
                HasSubstr("pt.po:1: \"New\" has no translation"));

    write("assets/kanji.fnt",
          "info size=2\ncommon lineHeight=2 base=2 pages=1\npage id=0 file=\"../tiles.png\"\n"
          "char id=26085 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\n");
    EXPECT_THAT(findings("assets/translations/pt_BR.po"), Not(HasSubstr("no font has")));
    write("a.po", R"(msgid "" msgstr "Plural-Forms: nplurals=2; plural=n%(n-7);")");
    EXPECT_THAT(findings("a.po"), HasSubstr("gives form 2 for n = 2"));
    write("a.po", R"(msgid "" msgstr "Plural-Forms: nplurals=2; plural=1/n;")");
    EXPECT_THAT(findings("a.po"), HasSubstr("divides by zero for n = 0"));
}

} // namespace troupe::test
