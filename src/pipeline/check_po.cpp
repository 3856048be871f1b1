#include "pipeline/check_po.hpp"

#include "content/translation/languages.hpp"
#include "content/translation/markers.hpp"
#include "formats/bmfont/bmfont.hpp"
#include "formats/ignore_rules.hpp"
#include "formats/readers.hpp"
#include "pipeline/po_faults.hpp"
#include "pipeline/strings/game_strings.hpp"
#include "text/marker_checks.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/markup.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {
namespace {

/// Notes of one kind, of which a new language would have thousands.
class FirstNotes {
public:
    FirstNotes(const std::string& place, const char* rest, Findings& findings)
        : place_(place), rest_(rest), findings_(findings) {}

    void add(const std::string& note) {
        if (++count_ <= most) findings_.note(note);
    }
    void finish() {
        if (count_ > most)
            findings_.note(fmt::format("{}: {} more {}", place_, count_ - most, rest_));
    }

private:
    static constexpr std::size_t most = 50;

    const std::string& place_;
    const char* rest_;
    Findings& findings_;
    std::size_t count_ = 0;
};

std::string place_of_entry(const std::string& file, const PoEntry& entry) {
    const std::string context = entry.source.context ? " in " + quote(*entry.source.context) : "";
    return fmt::format("{}:{}: {}{}", file, entry.line, quote(entry.source.text), context);
}

/// A source's placeholders and markers. Refuses wrong markup.
class SourcePattern {
public:
    explicit SourcePattern(const PoSource& source)
        : source_(source), names_(placeholders_in(source.text)) {
        if (!source.plural) return;
        for (std::string& name : placeholders_in(*source.plural)) names_.push_back(std::move(name));
        names_.emplace_back("0");
    }

    /// Refuses one that a game would not use, and gives the placeholders that it leaves out.
    std::vector<std::string> check(const std::string& translation,
                                   const std::string& language) const {
        const std::vector<std::string> used = placeholders_in(translation);
        for (const std::string& name : used) {
            if (std::ranges::count(names_, name) == 0)
                throw Error("the source has no {" + one_line(name) + "}");
        }
        check_markers(translation, language);
        std::vector<std::string> unused = placeholders_in(source_.plural.value_or(source_.text));
        std::erase_if(unused, [&](const std::string& name) {
            // "One key" needs no number.
            return std::ranges::count(used, name) > 0 || (source_.plural && name == "0");
        });
        return unused;
    }

private:
    void check_markers(const std::string& translation, const std::string& language) const {
        if (translation.find('[') == std::string::npos) return;
        for (const detail::Marker& marker : detail::markers_in(translation))
            detail::check_choice_forms(marker, language, source_.text);
        constexpr std::size_t more_than_any_call_has = 64;
        std::vector<TextArgument> arguments(more_than_any_call_has, 1);
        for (const std::string& name : names_) arguments.push_back(named(name, 1));
        std::vector<Text> sources;
        Text text;
        try {
            sources = {read_markup(source_.text, arguments),
                       read_markup(source_.plural.value_or(""), arguments)};
            text = read_markup(translation, arguments, {language});
        } catch (const Error&) {
            return; // a [select] wants a value that only the game knows
        }
        detail::check_translated_markers(text, sources);
    }

    const PoSource& source_;
    std::vector<std::string> names_;
};

void check_po_entry(const PoEntry& entry, const std::string& place, const std::string& language,
                    FirstNotes& doubts, Findings& findings) {
    std::optional<SourcePattern> source;
    try {
        source.emplace(entry.source);
    } catch (const Error& error) { // the game may not give it to `tr` at all
        return doubts.add(fmt::format("{}: `tr` would refuse it: {}", place, error.what()));
    }
    for (const std::string& form : entry.forms) {
        try {
            if (form.empty()) continue;
            for (const std::string& name : source->check(form, language))
                doubts.add(
                    fmt::format("{}: its translation leaves out {{{}}}", place, one_line(name)));
        } catch (const Error& error) {
            findings.fault(fmt::format("{}: its translation is not used: {}", place, error.what()));
        }
    }
}

void check_po_entries(const PoFile& po, const std::string& place, const std::string& language,
                      Findings& findings) {
    const bool has_plurals = std::ranges::any_of(po.entries, [](const PoEntry& entry) {
        return entry.source.plural && entry.is_translated();
    });
    const bool has_rule =
        !po.plural_forms().empty() && !po.plural_forms().starts_with("nplurals=INTEGER");
    std::optional<std::size_t> form_count;
    if (has_rule) {
        findings.attempt([&] {
            form_count = at_place(place, [&] { return checked_form_count(po.plural_forms()); });
        });
    } else if (has_plurals) {
        findings.fault(place + ": its header has no Plural-Forms; `troupe strings` adds them");
    }
    FirstNotes doubts(place, "have doubtful markup or placeholders", findings);
    for (const PoEntry& entry : po.entries) {
        if (!entry.is_translated() || entry.is_header()) continue;
        const std::string where = place_of_entry(place, entry);
        if (const auto fault = shape_fault(entry, form_count.value_or(entry.forms.size())))
            findings.fault(fmt::format("{}: {}", where, *fault));
        check_po_entry(entry, where, language, doubts, findings);
    }
    doubts.finish();
}

/// The keys that pt.po has, for pt_BR.po.
std::set<std::string> inherited_keys(const Path& file, const std::string& language) {
    std::set<std::string> keys;
    if (!is_translation(file) || detail::broader_language(language).empty()) return keys;
    for (const Path& other : files_under(file.parent_path())) {
        if (!has_ending(other, ".po") ||
            !language.starts_with(detail::language_tag(other.stem().string()) + '_'))
            continue;
        Findings(Findings::Mode::collect).attempt([&] { // its faults are told in its own turn
            for (const auto& message : catalog_of(parse_po(other, read_file(other))).messages)
                keys.insert(message.key);
        });
    }
    return keys;
}

void note_missing_strings(const PoFile& po, const std::string& place, std::set<std::string> known,
                          const std::vector<PoEntry>& wanted, Findings& findings) {
    FirstNotes missing(place, "have no translation", findings);
    for (const PoEntry& entry : po.entries) {
        if (entry.obsolete || entry.is_header() || !known.insert(entry.source.key()).second)
            continue;
        const auto empty = std::ranges::find(entry.forms, "");
        if (entry.forms.front().empty()) {
            missing.add(place_of_entry(place, entry) + " has no translation");
        } else if (entry.fuzzy) {
            missing.add(place_of_entry(place, entry) + " is fuzzy, so its translation is not used");
        } else if (empty != entry.forms.end()) {
            missing.add(fmt::format("{} has an empty msgstr[{}]", place_of_entry(place, entry),
                                    empty - entry.forms.begin()));
        }
    }
    for (const PoEntry& string : wanted) {
        if (string.obsolete || string.is_header() || known.contains(string.source.key())) continue;
        missing.add(fmt::format("{}: {} is missing; `troupe strings` adds it", place,
                                quote(string.source.text)));
    }
    missing.finish();
}

void note_missing_glyphs(const PoFile& po, const std::string& place, const std::string& language,
                         const std::vector<std::shared_ptr<const Font>>& fonts,
                         Findings& findings) {
    FirstNotes missing(place, "texts have characters that no font has", findings);
    std::set<char32_t> seen;
    const auto note = [&](const std::string& text, const auto& where) {
        std::string list;
        for (const char32_t c : missing_glyphs(text, built_in_font())) {
            if (!seen.insert(c).second ||
                std::ranges::any_of(fonts, [c](const auto& font) { return font->has(c); }))
                continue;
            list += fmt::format("{}{} (U+{:04X})", list.empty() ? "" : ", ", to_utf8(c),
                                std::uint32_t{c});
        }
        if (!list.empty()) missing.add(fmt::format("{}: no font has {}", where(), list));
    };
    for (const PoEntry& entry : po.entries) {
        if (!entry.is_translated() || entry.is_header()) continue;
        for (const std::string& form : entry.forms)
            note(form, [&] { return place_of_entry(place, entry); });
    }
    note(detail::language_name(language), [&] { return place + ": the language's name"; });
    missing.finish();
}

} // namespace

const PoChecker::Game& PoChecker::game_in(const Path& assets, Findings& findings) {
    const auto [known, is_new] = games_.try_emplace(assets);
    Game& game = known->second;
    if (!is_new || assets.empty()) return game;
    Findings theirs(Findings::Mode::collect); // each file's faults are told in its own turn
    for (const Path& file : IgnoreRules(assets).files_under(assets)) {
        theirs.attempt([&] {
            const FileKind kind = has_ending(file, ".json") ? FileKind::data : kind_of(file);
            if (kind == FileKind::font) game.fonts.push_back(decode_font(read_file(file), 16));
            if (kind == FileKind::bitmap_font) game.fonts.push_back(make_font(read_bmfont(file)));
        });
    }
    std::error_code ignored;
    if (assets.filename() == "assets" &&
        std::filesystem::exists(assets.parent_path() / "CMakeLists.txt", ignored)) {
        game.strings = find_game_strings(assets.parent_path(), assets, findings);
    } else {
        const Path file = assets / detail::translations_folder / po_template_name;
        theirs.attempt([&] { game.strings = parse_po(file, read_file(file)).entries; });
    }
    return game;
}

void PoChecker::check(const Path& file, Findings& findings) {
    const PoFile po = parse_po(file, read_file(file));
    if (has_ending(file, ".pot")) return;
    const std::string place = one_line(file.generic_string());
    const std::string language = detail::language_tag(file.stem().string());
    const Path whole = std::filesystem::absolute(file).lexically_normal();
    if (is_translation(whole) && !detail::is_language_tag(language)) {
        findings.fault(fmt::format("{}: {} is no language's code, such as ru or pt_BR; rename it",
                                   place, quote(file.stem().string())));
    }
    const Game& game =
        game_in(is_translation(whole) ? whole.parent_path().parent_path() : Path(), findings);
    check_po_entries(po, place, language, findings);
    note_missing_strings(po, place, inherited_keys(whole, language), game.strings, findings);
    note_missing_glyphs(po, place, language, game.fonts, findings);
}

} // namespace troupe::formats
