// Translated texts, beside the same texts with no translation.
#include "wide/wide.hpp"

#include "formats/po/po_file.hpp"

#include <troupe/context/context.hpp>

#include <fmt/core.h>

namespace troupe::bench {
namespace {

constexpr int lookups = 200;

/// The same pattern for each number, as its own translation.
std::string numbered_po(std::string_view pattern, int count) {
    std::string po =
        "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 "
        ": n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\"\n";
    for (int i = 0; i < count; ++i) {
        po += fmt::format("\n#: main.cpp:{1}\nmsgid \"{0} {1}\"\nmsgid_plural \"{0} {1}\"\n",
                          pattern, i);
        for (int form = 0; form < 3; ++form)
            po += fmt::format("msgstr[{}] \"{} {}\"\n", form, pattern, i);
    }
    return po;
}

class OnePo final : public Loader {
public:
    explicit OnePo(std::string po) : po_(std::move(po)) {}

    CatalogData catalog(const std::string& name) override {
        return catalog_of(formats::parse_po(name, po_));
    }
    std::vector<std::string> list(const std::string& /*folder*/) override {
        return {"translations/ru.po"};
    }
    bool exists(const std::string& /*name*/) override { return true; }
    Map map(const std::string& /*name*/, const std::string& /*level*/) override { return {}; }
    std::vector<LevelInfo> levels(const std::string& /*name*/) override { return {}; }
    Sprite sprite(const std::string& /*name*/) override { return {}; }
    Character character(const std::string& /*name*/) override { return {}; }
    Sound sound(const std::string& /*name*/) override { return {}; }
    std::string bytes(const std::string& /*name*/) override { return {}; }
    JsonValue json(const std::string& /*name*/) override { return {}; }
    const std::vector<SourceFile>& sources() const override { return sources_; }

private:
    std::string po_;
    std::vector<SourceFile> sources_;
};

/// In a file of `size` messages.
Subject translating(std::string name, std::string_view pattern,
                    Text (*call)(const Context&, const std::string&)) {
    return {std::move(name), [=](int size) {
                const auto ctx = std::make_shared<Context>(
                    ContextDef{.assets = std::make_shared<Assets>(
                                   std::make_unique<OnePo>(numbered_po(pattern, size)))});
                ctx->set_language("ru");
                std::vector<std::string> texts(lookups);
                for (int i = 0; std::string & text : texts)
                    text = fmt::format("{} {}", pattern, ++i * 7919 % size);
                call(*ctx, texts.front());
                return Job{[=] {
                               for (const std::string& text : texts) call(*ctx, text);
                           },
                           lookups};
            }};
}

WideCases translation_cases() {
    const auto tr = [](const Context& ctx, const std::string& text) { return ctx.tr(text, 23); };
    const auto plural = [](const Context& ctx, const std::string& text) {
        return ctx.tr_plural(text, text, 23);
    };
    const auto untranslated = [](const Context& /*ctx*/, const std::string& text) {
        return markup(text, 23);
    };
    const auto missing = [](const Context& ctx, const std::string& text) {
        return ctx.tr_plural_in("no such context", text, text, 23);
    };
    constexpr std::string_view plain = "The door is locked from inside";
    constexpr std::string_view counted = "You have found {0} silver keys";
    constexpr std::string_view colored = "You have found [color=gold]{0}[/color] keys";
    const Subject read{"reading a .po file, a message", [=](int size) {
                           return Job{
                               [po = numbered_po(counted, size)] {
                                   Catalog(catalog_of(formats::parse_po("ru.po", po))).data();
                               },
                               static_cast<double>(size)};
                       }};
    return {{translating("tr of a plain text", plain, tr),
             translating("its markup", plain, untranslated), 1000, 2},
            {translating("tr_plural", counted, plural),
             translating("its markup", counted, untranslated), 1000, 3},
            {translating("tr_plural that is missing", counted, missing),
             translating("its markup", counted, untranslated), 1000, 4},
            {translating("tr with a colour", colored, tr),
             translating("its markup", colored, untranslated), 1000, 3},
            {read, translating("tr_plural", counted, plural), 1000, {}, 10}};
}

const WideTopic translation_topic("Translation", translation_cases);

} // namespace
} // namespace troupe::bench
