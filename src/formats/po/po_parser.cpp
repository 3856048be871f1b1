#include "formats/po/po_file.hpp"

#include "content/translation/plural_forms.hpp"
#include "core/numbers.hpp"
#include "formats/po/po_lexer.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace troupe::formats {
namespace {

std::string with_line_feeds(std::string_view bytes) {
    if (bytes.find('\r') == std::string_view::npos) return std::string(bytes);
    // Beside line feeds, a return by itself is a string's own.
    const bool has_only_returns = bytes.find('\n') == std::string_view::npos;
    std::string text;
    text.reserve(bytes.size());
    for (const char c : bytes) {
        while (c == '\n' && text.ends_with('\r')) text.pop_back();
        text += c == '\r' && has_only_returns ? '\n' : c;
    }
    return text;
}

// Of several such lines, `msgfmt` lets the last say whether the entry is fuzzy.
void read_po_flags(std::string_view line, PoEntry& entry) {
    entry.fuzzy = false;
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t end = std::min(line.find_first_of(", \t", at), line.size());
        const std::string_view flag = line.substr(at, end - at);
        at = end + 1;
        if (flag == "fuzzy") {
            entry.fuzzy = true;
        } else if (!entry.flags.empty() && entry.flags.back() == "range:" && !flag.empty()) {
            entry.flags.back().append(" ").append(flag);
        } else if (!flag.empty()) {
            entry.flags.emplace_back(flag);
        }
    }
}

void read_po_comment(std::string_view line, PoEntry& entry) {
    if (line.starts_with(',') || line.starts_with('!')) return read_po_flags(line.substr(1), entry);
    auto& list = line.starts_with('.')   ? entry.hints
                 : line.starts_with(':') ? entry.places
                                         : entry.comments;
    if (&list != &entry.comments) line.remove_prefix(1);
    list.emplace_back(line.substr(line.starts_with(' ') ? 1 : 0));
}

/// What the bytes of some texts say of their charset.
struct Utf8Evidence {
    /// Of the first that is not ASCII.
    std::optional<std::size_t> line;
    bool all_valid = true;

    void add(std::string_view text, std::size_t at) {
        if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return;
        line = line.value_or(at);
        all_valid = all_valid && valid_utf8_length(text) == text.size();
    }
};

class PoParser {
public:
    PoParser(const std::string& place, std::string_view text, bool is_utf8)
        : lexer_(place, text), token_(lexer_.next()), is_utf8_(is_utf8) {}

    PoFile read() {
        while (token_.kind != Kind::end) read_entry();
        refuse_mislabelled_utf8();
        for (PoEntry& entry : po_.entries) convert(entry);
        for (std::string& comment : po_.last_comments) lexer_.charset.convert_to_utf8(comment);
        refuse_duplicates();
        return std::move(po_);
    }

private:
    using Kind = PoToken::Kind;

    void read_entry() {
        PoEntry entry;
        std::vector<std::string> comments;
        for (;;) {
            obsolete_ = token_.obsolete;
            previous_ = token_.previous;
            if (token_.kind == Kind::comment) {
                read_po_comment(comments.emplace_back(advance()), entry);
                count(comments.size(), max_po_entries, "1,000,000 lines of comment in a row");
            } else if (previous_) {
                entry.previous = read_source();
            } else if (take("domain")) { // `msgfmt -o` puts all of them in one catalog
                read_string("domain");
            } else {
                break;
            }
        }
        if (token_.kind == Kind::end) {
            for (const std::string& comment : comments) po_.last_comments.push_back('#' + comment);
            return;
        }
        entry.obsolete = obsolete_;
        entry.line = token_.line;
        entry.source = read_source();
        read_forms(entry);
        po_.entries.push_back(std::move(entry));
        count(po_.entries.size(), max_po_entries, "1,000,000 entries");
    }

    PoSource read_source() {
        PoSource source;
        if (take("msgctxt")) source.context = read_string("msgctxt");
        expect("msgid");
        source.text = read_string("msgid");
        if (take("msgid_plural")) source.plural = read_string("msgid_plural");
        return source;
    }

    void read_forms(PoEntry& entry) {
        expect("msgstr");
        if (!entry.source.plural) {
            if (is("[")) lexer_.fail(token_.line, "msgstr[0] needs a msgid_plural before it");
            const std::string& text = entry.forms.emplace_back(read_string("msgstr"));
            if (entry.is_header() && !is_utf8_ && !std::exchange(has_header_, true))
                lexer_.charset = Charset(charset_in(text));
            return;
        }
        do {
            const std::size_t line = token_.line;
            const std::size_t index = entry.forms.size();
            if (!take("[") || whole_number<std::size_t>(advance()) != index || !take("]"))
                lexer_.fail(line, fmt::format("msgstr[{}] must come next", index));
            entry.forms.push_back(read_string("msgstr"));
            count(index + 1, detail::PluralForms::max_forms, "100 plural forms");
        } while (take("msgstr"));
    }

    std::string read_string(const char* keyword) {
        if (!is(Kind::string)) fail_to_find(fmt::format("a string in quotes after {}", keyword));
        std::string text;
        while (is(Kind::string)) text += advance();
        return text;
    }

    // One short word in another charset can be valid UTF-8 by chance, so all are judged together.
    void refuse_mislabelled_utf8() const {
        if (lexer_.charset.is_utf8()) return;
        Utf8Evidence shown;
        Utf8Evidence unseen;
        for (const PoEntry& entry : po_.entries) {
            shown.add(entry.source.key() + entry.source.plural.value_or(""), entry.line);
            for (const std::string& form : entry.forms)
                (entry.is_header() ? unseen : shown).add(form, entry.line);
            for (const auto* lines : {&entry.comments, &entry.hints, &entry.places}) {
                for (const std::string& line : *lines) unseen.add(line, entry.line);
            }
        }
        for (const std::string& comment : po_.last_comments) unseen.add(comment, token_.line);
        const Utf8Evidence& evidence = shown.line ? shown : unseen;
        if (!evidence.line || !evidence.all_valid) return;
        lexer_.fail(*evidence.line,
                    fmt::format("the text looks like UTF-8, but the header says charset={0}; write "
                                "charset=UTF-8 there, or if it is {0}, convert it with `msgconv -t "
                                "UTF-8`",
                                one_line(lexer_.charset.name())));
    }

    void convert(PoEntry& entry) const {
        const Charset& charset = lexer_.charset;
        const auto convert_text = [&](std::string& text) {
            if (charset.convert_to_utf8(text)) return;
            lexer_.fail(entry.line,
                        "this entry is not in " + one_line(charset.name()) +
                            "; save the file so, or put its charset in the header's Content-Type");
        };
        const auto convert_source = [&](PoSource& source) {
            if (source.context) convert_text(*source.context);
            convert_text(source.text);
            if (source.plural) convert_text(*source.plural);
        };
        convert_source(entry.source);
        if (entry.previous) convert_source(*entry.previous);
        // What no player sees may have stray bytes, as it may for `msgfmt`.
        for (std::string& form : entry.forms) {
            if (entry.is_header()) {
                charset.convert_to_utf8(form);
            } else {
                convert_text(form);
            }
        }
        for (auto* lines : {&entry.comments, &entry.hints, &entry.places}) {
            for (std::string& line : *lines) charset.convert_to_utf8(line);
        }
    }

    void refuse_duplicates() const {
        std::unordered_map<std::string, std::size_t> lines(po_.entries.size());
        for (const PoEntry& entry : po_.entries) {
            const auto [first, is_new] = lines.emplace(entry.source.key(), entry.line);
            if (is_new) continue;
            lexer_.fail(entry.line, fmt::format("{} is also on line {}; remove one of them",
                                                quote(entry.source.text), first->second));
        }
    }

    std::string advance() {
        string_line_ = token_.kind == Kind::string ? token_.line : 0;
        return std::exchange(token_, lexer_.next()).text;
    }
    bool is(Kind kind) const {
        return token_.kind == kind && token_.obsolete == obsolete_ && token_.previous == previous_;
    }
    bool is(std::string_view word) const { return is(Kind::word) && token_.text == word; }
    bool take(std::string_view word) {
        if (!is(word)) return false;
        advance();
        return true;
    }
    void expect(const char* word) {
        if (!take(word)) fail_to_find(word);
    }

    [[noreturn]] void fail_to_find(const std::string& wanted) const {
        std::string found = quote(token_.text);
        if (token_.kind == Kind::end) {
            found = "the file's end";
        } else if (token_.kind == Kind::comment) {
            found = "a comment";
        } else if (token_.obsolete != obsolete_) {
            found += "; all of an entry's lines begin with #~, or none";
        } else if (token_.text.starts_with("<<<<<<<") || token_.text.starts_with("=======")) {
            found += "; finish the merge";
        } else if (token_.line == string_line_) {
            found += R"(; for a quote inside a string, write \")";
        }
        lexer_.fail(token_.line, fmt::format("expected {}, not {}", wanted, found));
    }

    void count(std::size_t so_far, std::size_t most, std::string_view limit) const {
        if (so_far > most)
            lexer_.fail(token_.line, fmt::format("has more than the limit of {}", limit));
    }

    PoLexer lexer_;
    PoToken token_;
    bool is_utf8_;
    std::size_t string_line_ = 0; // of the token before, if that was a string
    bool has_header_ = false;
    bool obsolete_ = false; // these two are of the lines being read
    bool previous_ = false;
    PoFile po_;
};

} // namespace

PoFile parse_po(const Path& file, std::string_view bytes) {
    const std::string place = one_line(file.generic_string());
    if (bytes.size() > max_po_bytes) throw Error(place + ": is larger than the limit of 64 MiB");
    if (bytes.starts_with("\xde\x12\x04\x95") || bytes.starts_with("\x95\x04\x12\xde"))
        throw Error(place + ": is a compiled .mo file; `msgunfmt` makes a .po of it");
    if (bytes.substr(0, 4).find('\0') != std::string_view::npos)
        throw Error(place + ": is UTF-16; save it as UTF-8");
    // An editor that adds the mark has converted the text, and left the header as it was.
    const bool has_mark = bytes.starts_with("\xef\xbb\xbf");
    const std::string text = with_line_feeds(bytes.substr(has_mark ? 3 : 0));
    return PoParser(place, text, has_mark).read();
}

} // namespace troupe::formats
