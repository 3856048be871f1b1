#include "content/translation/plural_forms.hpp"
#include "core/files.hpp"
#include "pipeline/po_faults.hpp"
#include "pipeline/strings/usual_plural_forms.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <troupe/text/plural.hpp>

namespace troupe::test {
namespace {

using formats::parse_po;

std::string po_header(std::string_view charset = "UTF-8",
                      std::string_view rule = "nplurals=2; plural=n>1;") {
    return fmt::format(
        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset={}\\n\"\n\"Plural-Forms: {}\\n\"\n",
        charset, rule);
}

std::string found_in(const std::string& po, std::string_view text, std::string_view context = {},
                     std::optional<std::int64_t> count = {}) {
    const Catalog catalog(catalog_of(parse_po("a.po", po)));
    const std::string* found = catalog.find(text, context, count);
    return found != nullptr ? *found : "(none)";
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

constexpr const char* po_keys =
    R"(msgid "key" msgid_plural "keys" msgstr[0] "a" msgstr[1] "b" msgstr [ 2 ] "")";

constexpr const char* po_of_all_kinds = R"(
# Mine
#. Theirs
#: a.cpp:1
#, c-format, range: 1..9
#| msgid "Shut"
msgid "Open"
msgstr "Ouvert"

msgctxt "verb"
msgid ""
"Op" "en"
msgstr "Ouv\
rir"

msgctxt ""
msgid "Open"
msgstr "Third"

msgid "Escapes"
msgstr "\a\b\f\v\r\t\n\"\\\1011\x41 \0lost" "é"

#,fuzzy c-format
msgid "Doubt"
msgstr "Doute"

msgid "Empty"
msgstr ""

#, fuzzy
#~| msgid "Went"
#~ msgid "Gone"
#~ msgstr "Parti"

msgid "Last" msgstr "Dernier" # The end
)";

} // namespace

TEST(Po, HasWhatIsTranslatedAndNeitherFuzzyNorObsolete) {
    const std::string po = "#, fuzzy\n" + po_header() + po_of_all_kinds;
    EXPECT_EQ(found_in(po, "Open"), "Ouvert");
    EXPECT_EQ(found_in(po, "Open", "verb"), "Ouvrir");
    EXPECT_EQ(found_in(po, "Escapes"), "\a\b\f\v\r\t\n\"\\A1A é");
    EXPECT_EQ(found_in(po, "Last"), "Dernier");
    for (const char* text : {"", "Shut", "Doubt", "Empty", "Gone"})
        EXPECT_EQ(found_in(po, text), "(none)") << text;
    EXPECT_EQ(found_in(po, "Open", "noun"), "(none)");
}

TEST(Po, GivesWhatMsgfmtCompilesFromItAndFromWhatIsWrittenOfIt) {
    const Folder folder;
    const auto compiled = [&](const std::string& po) {
        const Outcome made =
            run({"/usr/bin/env", "msgfmt", folder.write("a.po", po), "-o", folder.path("a.mo")});
        EXPECT_EQ(made.status, 0) << made.err;
        return run({"/usr/bin/env", "msgunfmt", folder.path("a.mo")}).out;
    };
    const auto messages = [](const std::string& po) {
        std::map<std::string, std::vector<std::string>> all;
        for (const auto& [key, forms] : catalog_of(parse_po("a.po", po)).messages) all[key] = forms;
        return all;
    };
    const std::string po = po_header() + po_of_all_kinds + po_keys + "\nmsgid \"Long\" msgstr \"" +
                           repeated("long é ", 40) + "\"";
    EXPECT_EQ(messages(po).size(), 7U);
    EXPECT_EQ(messages(po), messages(compiled(po)));
    EXPECT_EQ(compiled(write_po(parse_po("a.po", po))), compiled(po));
}

TEST(Po, ReadsTheSameWithAByteOrderMarkAnyLineEndsOrNoHeader) {
    const std::string po = po_header() + po_of_all_kinds;
    const std::string clean = write_po(parse_po("a.po", po));
    for (const char* end : {"\r\n", "\r", "\r\r\n"}) {
        std::string other = "\xef\xbb\xbf";
        for (const char c : po) other += c == '\n' ? end : std::string(1, c);
        EXPECT_EQ(write_po(parse_po("a.po", other)), clean);
    }
    EXPECT_EQ(found_in(R"(msgid "a" msgstr "é")", "a"), "é");
    EXPECT_EQ(found_in("", "a"), "(none)");
}

TEST(Po, IsConvertedFromTheCharsetThatItDeclares) {
    const auto read = [](const char* charset, const std::string& bytes,
                         const std::string& mark = "") {
        return found_in(mark + po_header(charset) + "# \xff\nmsgid \"a\"\nmsgstr \"" + bytes + "\"",
                        "a");
    };
    EXPECT_EQ(read("ISO-8859-1", "\xe9\\351"), "éé");
    EXPECT_EQ(read("CP1251", "\xc4\xe0"), "Да");
    EXPECT_EQ(read("koi8-r", "\xe4\xc1"), "Да");
    EXPECT_EQ(read("SHIFT_JIS", "\x95\\\xb1\\t"), "表ｱ\t");
    EXPECT_EQ(read("BIG5", "\xb3\\"), "許");
    EXPECT_EQ(read("CHARSET", "é") + read("UTF-16", "é"), "éé");
    EXPECT_EQ(read("CP1251", "Да", "\xef\xbb\xbf"), "Да");
    EXPECT_REFUSED(read("UTF-8", "\xe9"), "a.po:5: this entry is not in UTF-8");
    EXPECT_REFUSED(read("CP1251", "\x98"), "is not in CP1251");
}

TEST(Po, Utf8UnderAnotherCharsetsNameIsRefusedAndLeftAsItIs) {
    const std::string po = po_header("ISO-8859-1") + "msgid \"a\"\nmsgstr \"épée\"\n";
    EXPECT_REFUSED(found_in(po, "a"), "a.po:4: the text looks like UTF-8, but the header says");
    EXPECT_REFUSED(found_in("# José\n" + po_header("CP1252"), "a"), "write charset=UTF-8");
    // The first of these is valid UTF-8 by chance.
    EXPECT_EQ(found_in(po_header("CP1251") + "msgid \"no\" msgstr \"\xcd\xb3\"\n" +
                           "msgid \"yes\" msgstr \"\xd2\xe0\xea\"",
                       "no"),
              "Ні");
    const Folder folder;
    folder.write("assets/translations/fr.po", po);
    EXPECT_EQ(run_troupe({"strings", folder.path()}).status, 1);
    EXPECT_EQ(read_file(folder.path("assets/translations/fr.po")), po);
}

TEST(Po, ABareQuoteInAStringIsToldItsEscape) {
    EXPECT_REFUSED(found_in("msgid \"a\"\nmsgstr \"a \"b\" c\"", "a"), "write \\\"");
}

TEST(Po, AFaultNamesItsLineAndItsCure) {
    const auto read = [](const std::string& rest) {
        parse_po("a.po", "msgid \"a\"\nmsgstr \"b\"\n" + rest);
    };
    EXPECT_REFUSED(read("#~ msgid \"a\"\n#~ msgstr \"\""), "a.po:3: \"a\" is also on line 1");
    EXPECT_REFUSED(read("msgid \"c\nmsgstr \"\""), "a.po:3: a string needs its closing quote");
    EXPECT_REFUSED(read(R"(msgid "c" msgstr "it\'s")"), "\\' is no escape");
    EXPECT_REFUSED(read("msgid \"c\"\n"), "a.po:4: expected msgstr, not the file's end");
    EXPECT_REFUSED(read("msgid \"c\"\n#~ msgstr \"\""), "begin with #~, or none");
    EXPECT_REFUSED(read(R"(msgid "c" msgstr[0] "")"), "needs a msgid_plural");
    EXPECT_REFUSED(read(R"(msgid "c" msgid_plural "d" msgstr[1] "")"), "msgstr[0] must come next");
    EXPECT_REFUSED(read("<<<<<<< HEAD"), "finish the merge");
    EXPECT_REFUSED(parse_po("a.po", std::string("\xff\xfe#\0", 4)), "is UTF-16");
    std::string forms = R"(msgid "c" msgid_plural "d")";
    for (int i = 0; i <= 100; ++i) forms += fmt::format(" msgstr[{}] \"\"", i);
    EXPECT_REFUSED(read(forms), "limit of 100 plural forms");
}

TEST(Po, ChoosesAPluralFormAsGettextDoes) {
    const auto form = [](std::string_view rule, std::int64_t count) {
        return found_in(po_header("UTF-8", rule) + po_keys, "key", {}, count);
    };
    EXPECT_EQ(form("nplurals=2; plural=n>1;", 0) + form("nplurals=2; plural=n>1", -2), "ab");
    EXPECT_EQ(form("nplurals=2; plural=n>1;", INT64_MIN), "b");
    EXPECT_EQ(form("nplurals=3; plural=n;", 2), "(none)");
    EXPECT_EQ(form("nplurals=2; plural=n;", 2) + form("nplurals=9; plural=n;", 3), "aa");
    EXPECT_EQ(form("nplurals=2; plural=1/n;", 0) + form("nplurals=2; plural=n&&1%n;", 0),
              "(none)a");
    for (const char* wrong : {"", "nplurals=INTEGER; plural=EXPRESSION;", "nplurals=2; plural=n>;"})
        EXPECT_EQ(form(wrong, 0) + form(wrong, 1), "ba") << wrong;
    EXPECT_EQ(found_in(po_keys, "key", {}, 5) + found_in(po_keys, "key"), "ba");
}

TEST(PluralForms, HaveThePrecedenceOfCAndLimits) {
    const auto of = [](const std::string& expression) {
        return detail::PluralForms("nplurals=2; plural=" + expression).form_for(7).value();
    };
    EXPECT_EQ(of("1+n*2-3-4"), 8U);
    EXPECT_EQ(of("100/n/2%4"), 3U);
    EXPECT_EQ(of("1||0&&0"), 1U);
    EXPECT_EQ(of("1==n>=2"), 1U);
    EXPECT_EQ(of("!n+!!n+010"), 11U);
    EXPECT_EQ(of("n<7?1:n<=7?n!=7?2:3:4"), 3U);
    EXPECT_EQ(of("n-8>0"), 1U);
    EXPECT_REFUSED(of("n=1"), "needs an operator before \"=1\"");
    EXPECT_REFUSED(of("(n"), "needs \")\" at its end");
    for (const char* opener : {"(", "!", "n?", "n?1:"})
        EXPECT_REFUSED(of(repeated(opener, 100'000)), "limit of 64");
    EXPECT_REFUSED(of(repeated("n+", 100'000)), "limit of 1,000");
}

TEST(PluralForms, OfANewLanguageTellApartTheCountsThatUnicodeDoes) {
    // Portuguese, Latvian and Romanian differ, at 0 and at some counts above 10.
    for (const char* tag : {"ar",    "be",    "bg", "cs", "cy", "de",      "es", "fil", "fr",
                            "ga",    "gd",    "hr", "is", "ja", "lt",      "mk", "mt",  "pl",
                            "pt_BR", "pt_PT", "ru", "sk", "sl", "sr_Latn", "tr", "uk",  "zh_TW"}) {
        const std::string_view text = formats::usual_plural_forms(tag).value();
        const detail::PluralForms rule(text);
        std::map<std::uint64_t, std::string_view> categories;
        std::set<std::string_view> seen;
        for (std::uint64_t n = 0; n < 230; ++n) {
            const std::string_view category = plural_category(tag, std::to_string(n));
            seen.insert(category);
            if (has_plural_rules(tag)) {
                ASSERT_EQ(categories.emplace(*rule.form_for(n), category).first->second, category)
                    << tag << n;
            }
        }
        EXPECT_TRUE(!has_plural_rules(tag) || formats::checked_form_count(text) == seen.size())
            << tag;
    }
}

} // namespace troupe::test
