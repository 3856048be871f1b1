#include "formats/po/po_file.hpp"

#include <fmt/core.h>

namespace troupe::formats {
namespace {

constexpr std::size_t po_line_width = 79;

std::string po_escaped(std::string_view text) {
    constexpr std::string_view meanings = "\n\t\b\r\f\v\a\\\"";
    constexpr std::string_view letters = "ntbrfva\\\"";
    std::string escaped;
    for (const char c : text) {
        const std::size_t at = meanings.find(c);
        if (at != std::string_view::npos) escaped += '\\';
        escaped += at != std::string_view::npos ? letters[at] : c;
    }
    return escaped;
}

/// How much of a text goes on a line: up to a line break, or the last space that there is room for.
std::size_t po_line_length(std::string_view text, std::size_t room) {
    std::size_t last_space = 0;
    for (std::size_t i = 0, width = 0; i < text.size(); ++i) {
        if ((text[i] & 0xc0) != 0x80) ++width;
        if (width > room && last_space > 0) return last_space;
        if (text[i] == '\n') return i + 1;
        if (text[i] == ' ') last_space = i + 1;
    }
    return text.size();
}

class PoWriter {
public:
    void add(const PoEntry& entry) {
        if (!out.empty()) out += '\n';
        add_comments("#", entry.comments);
        add_comments("#.", entry.hints);
        add_comments("#:", entry.places);
        std::string flags = entry.fuzzy ? ", fuzzy" : "";
        for (const std::string& flag : entry.flags) flags += ", " + flag;
        if (!flags.empty()) add_comment("#" + flags);
        if (entry.previous) add_source(entry.obsolete ? "#~| " : "#| ", *entry.previous);
        const std::string_view lead = entry.obsolete ? "#~ " : "";
        add_source(lead, entry.source);
        for (std::size_t i = 0; i < entry.forms.size(); ++i)
            add_string(lead, entry.source.plural ? fmt::format("msgstr[{}]", i) : "msgstr",
                       entry.forms[i]);
    }

    // A backslash at its end would swallow the next line.
    void add_comment(const std::string& line) {
        out += line + (line.ends_with('\\') ? " \n" : "\n");
    }

    std::string out;

private:
    void add_comments(const std::string& lead, const std::vector<std::string>& lines) {
        for (const std::string& line : lines)
            add_comment(line.empty() ? lead : fmt::format("{} {}", lead, line));
    }

    void add_source(std::string_view lead, const PoSource& source) {
        if (source.context) add_string(lead, "msgctxt", *source.context);
        add_string(lead, "msgid", source.text);
        if (source.plural) add_string(lead, "msgid_plural", *source.plural);
    }

    void add_string(std::string_view lead, std::string_view keyword, std::string_view text) {
        const std::size_t room = po_line_width - lead.size() - 2;
        const bool fits = po_line_length(text, room - keyword.size() - 1) == text.size();
        out += fmt::format("{}{} \"{}\"\n", lead, keyword, fits ? po_escaped(text) : "");
        while (!fits && !text.empty()) {
            const std::size_t length = po_line_length(text, room);
            out += fmt::format("{}\"{}\"\n", lead, po_escaped(text.substr(0, length)));
            text.remove_prefix(length);
        }
    }
};

} // namespace

std::string write_po(const PoFile& po) {
    PoWriter writer;
    for (const PoEntry& entry : po.entries) writer.add(entry);
    if (!po.last_comments.empty()) writer.out += '\n';
    for (const std::string& comment : po.last_comments) writer.add_comment(comment);
    return std::move(writer.out);
}

} // namespace troupe::formats
