#include "app/recording_file.hpp"
#include "content/translation/languages.hpp"
#include "core/files.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/studio/test_run.hpp>
#include <troupe/ui/options.hpp>
#include <troupe/ui/scenes.hpp>

namespace troupe::test {
namespace {

struct Translation : Files {
    Translation() {
        write("translations/ru.po", R"(
msgid "" msgstr "Plural-Forms: nplurals=3; plural=n%10==1&&n%100!=11?0:n%10>=2&&n%10<=4&&n%100/10!=1?1:2;"
msgid "{0} hits {1}" msgstr "{1}: удар от {0}"
msgid "Open" msgstr "Открыто"
msgctxt "verb" msgid "Open" msgstr "Открыть"
msgid "a key" msgid_plural "{0} keys for {1}"
msgstr[0] "{0} ключ" msgstr[1] "{0} ключа для {1}" msgstr[2] "{0} ключей"
msgid "Owl: Hi" msgstr "Сова: Привет")");
        write("translations/pt.po",
              R"(msgid "Open" msgstr "Aberto" msgid "Bus" msgstr "Autocarro")");
        write("translations/pt-br.po", R"(msgid "Bus" msgstr "Ônibus" msgid "Open" msgstr "{9}")");
        write("translations/messages.pot", "");
    }

    Context in(std::string_view language) const {
        Context ctx({.assets = assets()});
        ctx.set_language(language);
        return ctx;
    }

    Text with_translation(const std::string& source, const std::string& translation) const {
        write("translations/fr.po", fmt::format(R"(msgid "{}" msgstr "{}")", source, translation));
        return in("fr").tr(source, "Zoé");
    }
};

struct Sign {
    std::string text;
    TROUPE_FIELDS(text)

    void tick(Context& ctx) {
        if (ctx.input().pressed("action")) ctx.set_language("pt");
        text = ctx.tr("Open").plain();
    }
    void draw(Canvas& canvas) const { canvas.text({}, text); }
};

} // namespace

TEST_F(Translation, FindsContextsAndPluralsAndReordersArgumentsThatStayText) {
    const Context ctx = in("ru");
    EXPECT_EQ(ctx.tr("{0} hits {1}", "[b]{1}", 7), Text("7: удар от [b]{1}"));
    EXPECT_EQ(ctx.tr("Open") + ctx.tr_in("verb", "Open") + ctx.tr_in("noun", "Open"),
              Text("ОткрытоОткрытьOpen"));
    const auto keys = [&](const Context& of, auto count) {
        return of.tr_plural("a key", "{0} keys for {1}", count, "Al").plain();
    };
    EXPECT_EQ(keys(ctx, 21) + keys(ctx, std::size_t{3}) + keys(ctx, -11),
              "21 ключ3 ключа для Al-11 ключей");
    EXPECT_EQ(keys(in("en"), 1) + keys(in("en"), 0), "a key0 keys for Al");
    EXPECT_EQ(keys(Context({.source_language = "fr"}), 0), "a key");
    const Text line = ctx.translate({.text = "Owl: Hi", .speaker = true});
    ASSERT_NE(line.find("character"), nullptr);
    EXPECT_EQ(line.find("character")->text("name"), "Сова");
}

TEST_F(Translation, FallsBackToTheBroaderLanguageAndThenToTheSource) {
    write("translations/en.po", R"(msgid "menu.quit" msgstr "Quit")");
    const Context ctx = in("pt_BR");
    EXPECT_EQ(ctx.tr("Bus") + ctx.tr("Open") + ctx.tr("menu.quit") + ctx.tr("Hat"),
              Text("ÔnibusAbertoQuitHat"));
    EXPECT_EQ(in("pt_PT").tr("Bus"), Text("Autocarro"));
}

TEST_F(Translation, AWrongOneGivesTheSourceAndOnlyAWrongSourceIsRefused) {
    const std::string source = "[color=gold]{0}[/color] [action=jump/]";
    for (const char* wrong :
         {"{1}", "{nom}", "{0", "[color=gold]{0}", "[color=or]{0}[/color]", "[color]a[/]",
          "[action=sauter/]", "[picture=a.png/]", "[pause=long/]", "[select value={0} a=b/]"})
        EXPECT_EQ(with_translation(source, wrong), markup(source, "Zoé")) << wrong;
    const std::string right = "[action=jump/][pause=200/] [wave][color=gold]{0}[/]";
    EXPECT_EQ(with_translation(source, right), markup(right, "Zoé"));
    EXPECT_REFUSED(in("ru").tr("Hello, {0}"), "no argument was given for {0}");
}

TEST_F(Translation, ListsEachLanguageByItsOwnNameAndRefusesOthers) {
    std::string all;
    for (const auto& [tag, name] : in("en").languages()) all += fmt::format("{} {};", tag, name);
    EXPECT_EQ(all, "en English;pt_BR Português (Brasil);pt Português;ru Русский;");
    EXPECT_EQ(detail::language_name("de_AT") + detail::language_name("tlh"), "Deutsch (AT)tlh");
    EXPECT_EQ(Context().languages().size(), 1U);
    EXPECT_REFUSED(in("de"), "no language \"de\", only \"en\"");
    write("translations/pt_BR.po", "");
    EXPECT_REFUSED(in("ru"), "is of the same language");
}

TEST(Languages, TheNearestHasTheReadersScriptAndThenTheirRegion) {
    const std::vector<std::string> tags{"de_CH", "de", "es",      "es_MX", "nb",
                                        "pt_BR", "sr", "sr_Latn", "zh_CN", "zh_TW"};
    const std::vector<std::pair<const char*, const char*>> cases{{"de-AT", "de"},
                                                                 {"de_ch.UTF-8", "de_CH"},
                                                                 {"pt", "pt_BR"},
                                                                 {"no", "nb"},
                                                                 {"es-AR", "es_MX"},
                                                                 {"es_ES", "es"},
                                                                 {"sr_RS.UTF-8@latin", "sr_Latn"},
                                                                 {"sr-RS", "sr"},
                                                                 {"zh-HK", "zh_TW"},
                                                                 {"zh-Hant", "zh_TW"},
                                                                 {"zh", "zh_CN"},
                                                                 {"fr", "none"},
                                                                 {"", "none"}};
    for (const auto& [wanted, nearest] : cases)
        EXPECT_EQ(detail::nearest_language(wanted, tags).value_or("none"), nearest) << wanted;
}

TEST_F(Translation, ReloadsAndKeepsTheLastGoodFile) {
    const Context ctx = in("ru");
    EXPECT_EQ(ctx.tr("Open"), Text("Открыто"));
    write("translations/ru.po", R"(msgid "Open" msgstr "Да")");
    ctx.assets().files_changed();
    EXPECT_TRUE(ctx.assets().files_changed());
    ctx.assets().reload();
    EXPECT_EQ(ctx.tr("Open"), Text("Да"));
    write("translations/ru.po", "msgid");
    write("translations/de.po", "");
    ctx.assets().reload();
    EXPECT_EQ(ctx.tr("Open"), Text("Да"));
    EXPECT_THAT(ctx.assets().faults(), ElementsAre(HasSubstr("ru.po:1")));
    EXPECT_EQ(ctx.languages().size(), 5U);
}

TEST_F(Translation, APackHasItConvertedAndWithoutComments) {
    write("translations/uk.po",
          "# A secret\nmsgid \"\" msgstr \"charset=CP1251\" msgid \"Yes\" msgstr \"\xd2\xe0\xea\"");
    const std::string pack = pack_of(folder.path());
    EXPECT_THAT(pack, Not(HasSubstr("A secret")));
    Context ctx({.assets = std::make_shared<Assets>(pack_loader(pack))});
    EXPECT_EQ(ctx.assets().list("translations"), assets()->list("translations"));
    ctx.set_language("uk");
    EXPECT_EQ(ctx.tr("Yes"), Text("Так"));
    ctx.set_language("ru");
    EXPECT_EQ(ctx.tr_plural("a key", "keys", 5), Text("5 ключей"));
}

TEST_F(Translation, ATestHasTheSourceLanguageUnlessItAsksAndACopyKeepsItsOwn) {
    const Settings settings{.assets = folder.path()};
    EXPECT_EQ(TestRun<Sign>({settings}).context().language(), "en");
    TestRun<Sign> game({.settings = settings, .language = "ru-RU"});
    game.step();
    const Context before = game.context();
    game.press("action");
    game.step();
    EXPECT_EQ(game->text + before.tr("Open").plain(), "AbertoОткрыто");
    EXPECT_EQ(game.context().preferences().language(), "pt");
}

TEST_F(Translation, OptionsHasALanguageRowOnlyWithTranslationsAndFollowsItAtOnce) {
    const auto after_left = [&](const std::string& assets_folder, const char* language = "") {
        TestRun<ScenesFrom<Options>> game(
            {.settings = {.assets = assets_folder}, .language = language});
        game.step();
        game.press(Key::left);
        game.step(2);
        return std::tuple(game.context().language(),
                          game.context().volumes().music < Volumes().music,
                          hash_of(game.frame().pixels()));
    };
    EXPECT_TRUE(std::get<bool>(after_left("")));
    const auto [language, has_slid, untranslated] = after_left(folder.path());
    EXPECT_EQ(language, "ru");
    EXPECT_FALSE(has_slid);
    EXPECT_EQ(std::get<std::string>(after_left(folder.path(), "ru")), "pt");

    write("translations/ru.po", R"(msgid "Options" msgstr "Настройки")");
    EXPECT_NE(std::get<std::uint64_t>(after_left(folder.path())), untranslated);
}

TEST_F(Translation, FollowsTheSystemUntilThePlayerChoosesAndReplaysAnywhere) {
    const std::string recording = folder.path("run.rec");
    const auto play = [&](const std::string& system, std::vector<std::string> flags) {
        flags.insert(flags.begin(), {program("translation"), "--ticks", "3", "--screenshot",
                                     folder.path("end.png")});
        const Outcome outcome =
            run(flags, {"LANG=C", "LANGUAGE=" + system, "SDL_VIDEODRIVER=dummy",
                        "SDL_AUDIODRIVER=dummy", "XDG_DATA_HOME=" + folder.path("data")});
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return hash_of(read_file(folder.path("end.png")));
    };
    const auto english = play("ru", {"--headless"});
    const auto french = play("ru", {"--headless", "--language", "fr"});
    const auto russian = play("de:ru_UA:fr", {"--record", recording});
    EXPECT_EQ(detail::read_recording(recording).start.preferences.language(), "ru");
    EXPECT_EQ(std::set({english, french, russian}).size(), 3U);
    EXPECT_EQ(play("fr", {"--replay", recording}), russian);
    EXPECT_EQ(play("en_GB:ru", {}), english);
    EXPECT_EQ(play("de", {"--language", "ru"}), russian);
    EXPECT_EQ(play("de", {}), english);

    EXPECT_EQ(play("ru", {"--input", folder.write("input.txt", "0 action down")}), french);
    EXPECT_EQ(play("ru", {}), french);
}

} // namespace troupe::test
