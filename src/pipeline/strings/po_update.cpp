#include "pipeline/strings/po_update.hpp"

#include "content/translation/languages.hpp"
#include "pipeline/po_faults.hpp"
#include "pipeline/strings/usual_plural_forms.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace troupe::formats {
namespace {

// `msgfmt -c` wants each of these. With no date among them, a run that finds nothing new changes
// nothing.
constexpr std::string_view new_po_header = "Project-Id-Version: \n"
                                           "PO-Revision-Date: \n"
                                           "Last-Translator: \n"
                                           "Language-Team: \n"
                                           "Language: \n"
                                           "MIME-Version: 1.0\n"
                                           "Content-Type: text/plain; charset=UTF-8\n"
                                           "Content-Transfer-Encoding: 8bit\n";

void set_header_field(std::string& header, const std::string& name, std::string_view value) {
    if (!header.empty() && !header.ends_with('\n')) header += '\n';
    const std::size_t at = std::min(('\n' + header).find('\n' + name + ':'), header.size());
    header.replace(at, header.find('\n', at) + 1 - at, fmt::format("{}: {}\n", name, value));
}

PoEntry updated_header(const Path& file, const PoFile& old, Findings& findings) {
    const auto found = std::ranges::find_if(old.entries, &PoEntry::is_header);
    PoEntry entry = found != old.entries.end() ? *found : PoEntry{.forms = {""}};
    std::string& header = entry.forms.front();
    const std::string tag = detail::language_tag(file.stem().string());
    if (header.empty()) header = new_po_header;
    // A line feed is easily left out by hand, and setting a field replaces its whole line.
    for (const char* field : {"Content-Type:", "Plural-Forms:"}) {
        const std::size_t at = header.find(field);
        if (at == std::string::npos || at == 0) continue;
        // After a hyphen, it is the end of another field's name.
        if (header[at - 1] != '\n' && header[at - 1] != '-') header.insert(at, "\n");
    }
    if (('\n' + header).find("\nLanguage: \n") != std::string::npos)
        set_header_field(header, "Language", tag);
    if (old.plural_forms().empty() || old.plural_forms().starts_with("nplurals=INTEGER")) {
        const auto rule = usual_plural_forms(tag);
        set_header_field(header, "Plural-Forms", rule.value_or(*usual_plural_forms("en")));
        if (!rule) {
            findings.note(one_line(file.generic_string()) +
                          ": its Plural-Forms are those of English; change them if they are wrong");
        }
    }
    if (const std::string_view charset = charset_in(header); charset.data() != nullptr) {
        header.replace(static_cast<std::size_t>(charset.data() - header.data()), charset.size(),
                       "UTF-8");
    } else {
        set_header_field(header, "Content-Type", "text/plain; charset=UTF-8");
    }
    return entry;
}

bool has_any_form(const PoEntry& entry) {
    return !std::ranges::all_of(entry.forms, [](const std::string& form) { return form.empty(); });
}

/// Two sources that share one of these are probably two versions of a text. The surest is first.
std::vector<std::string> likeness_keys(const PoSource& source) {
    std::vector<std::string> keys;
    if (source.context && source.context->starts_with("line:"))
        keys.push_back('#' + *source.context);
    keys.push_back('=' + source.text);
    std::string letters = lower_case(source.text);
    std::erase_if(letters, [](char c) { return (c & 0x80) == 0 && (c < 'a' || c > 'z'); });
    if (!letters.empty()) keys.push_back('~' + letters);
    // A change in one place leaves one of its ends alone.
    constexpr std::size_t end_length = 12;
    if (letters.size() < 2 * end_length) return keys;
    keys.push_back('<' + letters.substr(0, end_length));
    keys.push_back('>' + letters.substr(letters.size() - end_length));
    return keys;
}

/// Moves a translation over to what the game now says.
PoEntry carried_over(PoEntry entry, const PoEntry& string, std::size_t form_count) {
    if (entry.source != string.source && has_any_form(entry)) {
        if (!entry.fuzzy || !entry.previous) entry.previous = entry.source;
        entry.fuzzy = true;
    }
    entry.source = string.source;
    entry.hints = string.hints;
    entry.places = string.places;
    entry.obsolete = false;
    // Another tool's guess that "50% off" is for printf would have `msgfmt -c` refuse the file.
    std::erase_if(entry.flags, [](const std::string& flag) { return flag.ends_with("-format"); });

    const std::size_t wanted = entry.source.plural ? form_count : 1;
    if (entry.forms.size() != wanted && has_any_form(entry)) entry.fuzzy = true;
    for (std::size_t i = wanted; i < entry.forms.size(); ++i) {
        if (!entry.forms[i].empty())
            entry.comments.push_back(
                fmt::format("msgstr[{}] was: {}", i, one_line(entry.forms[i])));
    }
    entry.forms.resize(wanted);
    if (!entry.fuzzy) entry.previous.reset();
    return entry;
}

/// The entries of the old file, less its header.
class OldEntries {
public:
    OldEntries(std::vector<PoEntry> entries, const std::vector<PoEntry>& strings) {
        std::set<std::string> wanted;
        for (const PoEntry& string : strings) wanted.insert(string.source.key());
        for (PoEntry& entry : entries) {
            const std::string key = entry.source.key();
            if (wanted.contains(key)) {
                kept_.emplace(key, std::move(entry));
            } else if (!key.empty() && (has_any_form(entry) || !entry.comments.empty())) {
                add_vanished(std::move(entry));
            }
        }
    }

    /// Its own entry, or else a vanished one that is like it.
    const PoEntry* find(const PoSource& source) const {
        if (const auto own = kept_.find(source.key()); own != kept_.end()) return &own->second;
        for (const std::string& key : likeness_keys(source)) {
            if (const auto like = alike_.find(key); like != alike_.end())
                return &vanished[like->second];
        }
        return nullptr;
    }

    std::vector<PoEntry> vanished;

private:
    void add_vanished(PoEntry entry) {
        if (has_any_form(entry)) {
            for (std::string& key : likeness_keys(entry.source))
                alike_.emplace(std::move(key), vanished.size());
        }
        entry.obsolete = true;
        entry.hints.clear();
        entry.places.clear();
        vanished.push_back(std::move(entry));
    }

    std::unordered_map<std::string, PoEntry> kept_;
    std::unordered_map<std::string, std::size_t> alike_;
};

} // namespace

PoFile po_template(const std::vector<PoEntry>& strings) {
    PoFile po{{{.forms = {std::string(new_po_header)}}}};
    for (const PoEntry& string : strings) po.entries.push_back(carried_over(string, string, 2));
    return po;
}

PoFile updated_po(const Path& file, PoFile old, const std::vector<PoEntry>& strings,
                  Findings& findings) {
    const std::string place = one_line(file.generic_string());
    PoFile po{{updated_header(file, old, findings)}, std::move(old.last_comments)};
    const std::size_t form_count =
        at_place(place, [&] { return checked_form_count(po.plural_forms()); });
    const OldEntries known(std::move(old.entries), strings);
    for (const PoEntry& string : strings) {
        const PoEntry* before = known.find(string.source);
        PoEntry& entry = po.entries.emplace_back(
            carried_over(before != nullptr ? *before : string, string, form_count));
        if (const auto fault = shape_fault(entry, form_count)) {
            entry.fuzzy = true;
            findings.note(
                fmt::format("{}: {} is now fuzzy: {}", place, quote(entry.source.text), *fault));
        }
    }
    po.entries.insert(po.entries.end(), known.vanished.begin(), known.vanished.end());
    return po;
}

} // namespace troupe::formats
