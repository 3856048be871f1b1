#include "content/translation/languages.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr std::string_view language_names =
    "|af=Afrikaans|ar=العربية|az=Azərbaycanca|be=Беларуская|bg=Български|bn=বাংলা|"
    "br=Brezhoneg|bs=Bosanski|ca=Català|cs=Čeština|cy=Cymraeg|da=Dansk|"
    "de=Deutsch|el=Ελληνικά|en=English|eo=Esperanto|es=Español|"
    "es_419=Español (Latinoamérica)|es_ES=Español (España)|"
    "es_MX=Español (México)|et=Eesti|eu=Euskara|fa=فارسی|fi=Suomi|fil=Filipino|"
    "fr=Français|fr_CA=Français (Canada)|ga=Gaeilge|gd=Gàidhlig|gl=Galego|"
    "he=עברית|hi=हिन्दी|hr=Hrvatski|hu=Magyar|hy=Հայերեն|id=Bahasa Indonesia|"
    "is=Íslenska|it=Italiano|ja=日本語|ka=ქართული|kk=Қазақша|ko=한국어|la=Latina|"
    "lt=Lietuvių|lv=Latviešu|mk=Македонски|mn=Монгол|ms=Bahasa Melayu|mt=Malti|"
    "nb=Norsk bokmål|nl=Nederlands|nn=Norsk nynorsk|no=Norsk|pl=Polski|"
    "pt=Português|pt_BR=Português (Brasil)|pt_PT=Português (Portugal)|ro=Română|"
    "ru=Русский|sk=Slovenčina|sl=Slovenščina|sq=Shqip|sr=Српски|sr_Latn=Srpski|"
    "sv=Svenska|sw=Kiswahili|ta=தமிழ்|th=ไทย|tr=Türkçe|uk=Українська|ur=اردو|"
    "uz=Oʻzbekcha|vi=Tiếng Việt|zh=中文|zh_CN=简体中文|zh_Hans=简体中文|zh_Hant=繁體中文|"
    "zh_TW=繁體中文|";

struct TagParts {
    std::string code;
    std::string script;
    std::string region;
    std::string variant;

    explicit TagParts(std::string_view written) {
        std::string text = lower_case(written);
        if (const std::size_t dot = text.find('.'); dot != std::string::npos)
            text.erase(dot, text.find('@', dot) - dot);
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t end = std::min(text.find_first_of("_-@", at), text.size());
            if (end > at) add(text.substr(at, end - at));
            at = end + 1;
        }
    }

    void add(std::string part) {
        const auto raise = [](char& c) {
            c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
        };
        if (part == "latin") part = "latn";
        if (part == "cyrillic") part = "cyrl";
        if (code.empty()) {
            code = part;
        } else if (part.size() == 4 && script.empty()) {
            script = part;
            raise(script[0]);
        } else if (part.size() <= 3 && region.empty()) {
            region = part;
            std::ranges::for_each(region, raise);
        } else {
            variant += (variant.empty() ? "" : "_") + part;
        }
    }

    std::string likely_script() const {
        if (!script.empty()) return script;
        if (code == "zh")
            return region == "TW" || region == "HK" || region == "MO" ? "Hant" : "Hans";
        return code == "sr" ? "Cyrl" : "";
    }

    /// Systems and translators disagree on what to call these.
    std::string_view usual_code() const {
        if (code == "no") return "nb";
        if (code == "tl") return "fil";
        return code;
    }

    std::string_view likely_region() const {
        const bool is_american = code == "es" && !region.empty() && region != "ES";
        return is_american ? std::string_view("419") : region;
    }
};

} // namespace

std::string language_tag(std::string_view written) {
    const TagParts parts(written);
    std::string tag = parts.code;
    for (const std::string* part : {&parts.script, &parts.region, &parts.variant}) {
        if (!part->empty()) tag += '_' + *part;
    }
    return tag;
}

bool is_language_tag(std::string_view tag) {
    const std::size_t code_length = std::min(tag.find('_'), tag.size());
    return code_length >= 2 && code_length <= 3 &&
           lower_case(tag).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
               std::string::npos;
}

std::string_view broader_language(std::string_view tag) {
    const std::size_t last = tag.rfind('_');
    return tag.substr(0, last == std::string_view::npos ? 0 : last);
}

std::optional<std::string> nearest_language(std::string_view wanted,
                                            std::span<const std::string> tags) {
    const TagParts reader(wanted);
    const std::string exact = language_tag(wanted);
    std::optional<std::string> best;
    int best_fit = -1;
    for (const std::string& tag : tags) {
        if (tag == exact) return tag;
        const TagParts offered(tag);
        if (offered.usual_code() != reader.usual_code()) continue;
        const int fit = (offered.likely_script() == reader.likely_script() ? 16 : 0) +
                        (offered.variant == reader.variant ? 8 : 0) +
                        (offered.region == reader.region ? 4 : 0) +
                        (offered.likely_region() == reader.likely_region() ? 2 : 0) +
                        (offered.region.empty() ? 1 : 0);
        if (fit <= best_fit) continue;
        best = tag;
        best_fit = fit;
    }
    return best;
}

std::string language_name(std::string_view tag) {
    for (std::string_view known = tag; !known.empty(); known = broader_language(known)) {
        const std::size_t at = language_names.find('|' + std::string(known) + '=');
        if (at == std::string_view::npos) continue;
        const std::string_view rest = language_names.substr(at + known.size() + 2);
        const std::string name(rest.substr(0, rest.find('|')));
        return known == tag ? name : name + " (" + std::string(tag.substr(known.size() + 1)) + ")";
    }
    return std::string(tag);
}

} // namespace troupe::detail
