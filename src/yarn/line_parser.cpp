#include "yarn/line_parser.hpp"

#include "text/markup_scanner.hpp"
#include "yarn/expression_parser.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/markup.hpp>
#include <troupe/text/utf8.hpp>

#include <algorithm>
#include <utility>

namespace troupe::yarn {
namespace {

/// Turns the text of a line into patterns of markup, one for its speaker and one for the rest.
class TextParser {
public:
    TextParser(Build& build, Cursor& in, Line& line, LineKind kind)
        : build_(build), in_(in), line_(line), kind_(kind) {}

    void parse() {
        while (!in_.rest.empty() && !in_.rest.starts_with('#') && !in_.rest.starts_with("<<") &&
               !in_.rest.starts_with("//"))
            take_piece();
        std::string& pattern = line_.text.pattern;
        if (pattern.starts_with("[[") && pattern.find("]]") != std::string::npos)
            throw Error("[[links]] are from Yarn 1; write -> for an option, and <<jump Node>>");
        if (in_marker_ && in_.rest.starts_with('#'))
            throw Error("# begins a tag, even in markup; write \\#");
        pattern = std::string(trimmed(pattern));
        if (has_markup_) placeholders_in(pattern);
    }

private:
    char take_byte() { return std::exchange(in_.rest, in_.rest.substr(1)).front(); }

    void take_piece() {
        Wording& text = line_.text;
        if (in_nomarkup_ && detail::MarkupScanner::begins_with_close(in_.rest, "nomarkup"))
            in_nomarkup_ = false;
        const char c = take_byte();
        if (c == '\\') return take_escaped();
        if (c == '{') {
            text.pattern += '{' + std::to_string(text.values.size()) + '}';
            text.values.push_back(parse_expression(build_, in_));
            return in_.expect("}");
        }
        if (in_nomarkup_) return text.pattern.push_back(c);
        if (c == ':' && !in_marker_ && !std::exchange(has_colon_, true)) {
            if (kind_ == LineKind::speech && !has_markup_ && !text.pattern.empty())
                return end_speaker();
            line_.has_marked_speaker = !text.pattern.empty();
        }
        if (c == '"' && in_marker_) in_quotes_ = !in_quotes_;
        if (c == ']' && in_marker_ && !in_quotes_)
            in_nomarkup_ = text.pattern.ends_with("[nomarkup");
        if ((c == '[' || c == ']') && !in_quotes_) in_marker_ = c == '[';
        has_markup_ = has_markup_ || in_marker_;
        text.pattern += c;
    }

    // Yarn Spinner too refuses a backslash before what has no meaning.
    bool can_escape(char c) const {
        if (in_marker_ && (c == '"' || c == '%')) return true;
        if (line_.text.pattern.empty() && (c == '-' || c == '=')) return true;
        return std::string_view("\\<>{}#/[]:").find(c) != std::string_view::npos;
    }

    // What is special in markup stays escaped for its reader.
    void take_escaped() {
        if (in_.rest.empty()) throw Error("a line ends in \\; for a backslash, write \\\\");
        if (!can_escape(in_.rest.front())) {
            const std::string escape = '\\' + to_utf8(take_character(in_.rest));
            throw Error(one_line(escape) + " is no escape; " +
                        (escape == "\\n" ? "for a line break, write [br/], and " : "") +
                        "for a backslash, write \\\\");
        }
        const char c = take_byte();
        if (in_nomarkup_ && c == '\\') {
            // There it has no escape, and would be one for a brace after it.
            line_.text.pattern += R"([/nomarkup]\\[nomarkup])";
            return;
        }
        const std::string_view special = in_nomarkup_ ? "{}"
                                         : in_marker_ ? "[]{}\\:\"%"
                                                      : "[]{}\\:";
        if (special.find(c) != std::string_view::npos) line_.text.pattern += '\\';
        line_.text.pattern += c;
    }

    void end_speaker() {
        line_.speaker = std::exchange(line_.text, {});
        std::string& name = line_.speaker.pattern;
        const std::string_view bare = trimmed(name);
        const auto length = static_cast<std::size_t>(bare.data() - name.data()) + bare.size();
        const std::string_view after = in_.rest;
        in_.skip_blanks();
        line_.gap = name.substr(length) + ':';
        line_.gap += after.substr(0, after.size() - in_.rest.size());
        name.resize(length);
    }

    Build& build_;
    Cursor& in_;
    Line& line_;
    LineKind kind_;
    bool has_colon_ = false;
    bool has_markup_ = false;
    bool in_marker_ = false;
    bool in_quotes_ = false;
    bool in_nomarkup_ = false;
};

ParsedCondition parse_line_condition(Build& build, Cursor& in) {
    if (in.take_word("once")) return parse_once(build, in);
    if (!in.take_word("if"))
        throw Error("only <<if>> or <<once>> can follow text; give a command a line of its own");
    const Expression test = parse_expression(build, in);
    in.expect(">>");
    return {test};
}

} // namespace

ParsedLine parse_line(Build& build, Cursor& in, LineKind kind) {
    Line line;
    line.place = build.place;
    line.node = size_of(build.program.nodes) - 1;
    in.skip_blanks();
    const std::string_view start = in.rest;
    TextParser(build, in, line, kind).parse();
    ParsedLine parsed{size_of(build.program.lines),
                      trimmed(start.substr(0, start.size() - in.rest.size()))};
    if (parsed.source.empty()) in.fail("some text");
    if (in.take("<<")) parsed.condition = parse_line_condition(build, in);
    line.tags = parse_tags(in);
    if (!in.at_end()) {
        in.fail(line.tags.empty() ? "a #tag or the end of the line"
                                  : "only tags after a # (for the sign itself, write \\#)");
    }
    for (const std::string& tag : line.tags) {
        if (!tag.starts_with("line:") && !tag.starts_with("shadow:")) continue;
        if (!line.id.empty()) throw Error("a line can have only one #line: or #shadow: tag");
        line.id = tag;
    }
    build.program.lines.push_back(std::move(line));
    return parsed;
}

ParsedCondition parse_once(Build& build, Cursor& in) {
    const Expression test = in.take_word("if") ? parse_expression(build, in) : Expression();
    in.expect(">>");
    return {test, true};
}

Index parse_command(Build& build, Cursor& in) {
    Command command;
    in.skip_blanks();
    for (;;) {
        std::size_t end = 0;
        while (end < in.rest.size() && in.rest[end] != '{' && in.rest.substr(end, 2) != ">>") ++end;
        command.texts.emplace_back(in.rest.substr(0, end));
        in.rest.remove_prefix(end);
        if (!in.take("{")) break;
        command.values.push_back(parse_expression(build, in));
        in.expect("}");
    }
    in.expect(">>");
    std::string& last = command.texts.back();
    last.erase(last.find_last_not_of(" \t") + 1);
    if (command.values.empty() && last.empty()) throw Error("a command needs a name");
    build.program.commands.push_back(std::move(command));
    return size_of(build.program.commands) - 1;
}

std::vector<std::string> parse_tags(Cursor& in) {
    std::vector<std::string> tags;
    while (in.take("#")) {
        in.skip_blanks();
        std::string_view tag = in.rest.substr(0, in.rest.find_first_of(" \t#<"));
        tag = trimmed(tag.substr(0, tag.find("//")));
        if (tag.empty()) in.fail("a tag after # (for the sign itself, write \\#)");
        tags.emplace_back(tag);
        in.rest.remove_prefix(tag.size());
    }
    return tags;
}

} // namespace troupe::yarn
