#include "yarn/body_parser.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::yarn {
namespace {

std::string_view take_source_line(std::string_view& text) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

/// Divides a file into nodes, and reads their headers.
class FileParser {
public:
    explicit FileParser(Build& build) : build_(build), program_(build.program) {}

    void add_line(std::string_view line) {
        if (line.size() > max_line_bytes) throw Error("a line passes the limit of 64 KB");
        if (valid_utf8_length(line) < line.size()) throw Error("is not UTF-8; save it as UTF-8");
        Cursor in{line};
        if (!body_) return add_header_line(in);
        if (is_only(in, "===")) return end_node();
        if (is_only(in, "---"))
            throw Error("--- is inside a node; end the one before with ===, or write \\---");
        body_->add_line(line);
    }

    void finish() {
        if (body_) {
            build_.fault(program_.nodes.back().place, "this node has no === at its end");
            end_node();
        }
        if (next_) build_.fault(next_->place, "these headers have no body; add --- and ===");
    }

private:
    static bool is_only(Cursor in, std::string_view sign) { return in.take(sign) && in.at_end(); }

    void add_header_line(Cursor& in) {
        if (in.at_end() || (!next_ && in.take("#"))) return;
        if (is_only(in, "---")) return begin_body();
        Cursor start = in;
        const std::string name(in.take_name());
        if (name.empty() || !in.take(":")) start.fail("a header such as \"title: Start\", or ---");
        if (!next_) {
            next_ = Node();
            next_->place = build_.place;
        }
        const std::string_view value = trimmed(in.rest.substr(0, in.rest.find("//")));
        if (next_->headers.emplace(name, value).second) return read_header(name, value);
        if (name == "title") throw Error("a node has two titles; is a --- missing?");
        build_.note(build_.place, "a second " + quote(name) + " header, which is ignored");
    }

    void read_header(std::string_view name, std::string_view value) {
        if (name == "title") {
            next_->title = value;
            next_->place = build_.place;
            if (value.empty() || Cursor{value}.take_name() != value) {
                throw Error(quote(value) +
                            " cannot be a title; use letters, digits and _, and no digit first");
            }
        } else if (name == "when") {
            throw Error("node groups (when:) are not supported; use <<if>> and <<jump>>");
        } else if (name == "tracking") {
            if (value != "always" && value != "never") throw Error("tracking is always or never");
            next_->counts_visits = value == "always";
        }
    }

    void begin_body() {
        Node& node = program_.nodes.emplace_back(std::move(next_).value_or(Node()));
        next_.reset();
        node.begin = size_of(program_.code);
        body_.emplace(build_);
        if (!node.headers.contains("title"))
            throw Error("a node needs a header such as \"title: Start\" before its ---");
        const auto [entry, is_new] =
            program_.node_names.emplace(node.title, size_of(program_.nodes) - 1);
        if (is_new || node.headers.contains("when")) return;
        const Place first = program_.nodes[entry->second].place;
        const auto refuse = [&](Place at, Place other) {
            build_.fault(at, fmt::format("the title {} is also used at {}", quote(node.title),
                                         program_.where(other)));
        };
        refuse(node.place, first);
        if (first.file != node.place.file) refuse(first, node.place);
    }

    void end_node() {
        body_->finish();
        body_.reset();
        program_.nodes.back().end = size_of(program_.code);
    }

    Build& build_;
    Program& program_;
    std::optional<Node> next_; // while its headers are read
    std::optional<BodyParser> body_;
};

} // namespace

void parse_file(Build& build, const YarnFile& file) {
    build.place = {size_of(build.program.files), 1};
    build.program.files.push_back(file.name);
    std::string_view text = file.text;
    if (text.size() > max_project_bytes)
        return build.fault(build.place, "passes the limit of 64 MB");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
        text.find('\0') != std::string_view::npos)
        return build.fault(build.place, "is UTF-16, or no text; save it as UTF-8");
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    FileParser parser(build);
    for (; !text.empty() && !build.has_given_up(); ++build.place.line) {
        if (!build.attempt(build.place, [&] { parser.add_line(take_source_line(text)); }))
            build.misread_files.insert(build.place.file);
    }
    parser.finish();
}

} // namespace troupe::yarn
