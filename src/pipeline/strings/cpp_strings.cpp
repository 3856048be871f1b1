#include "pipeline/strings/cpp_strings.hpp"

#include "pipeline/strings/cpp_tokens.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::formats {
namespace {

struct TranslatingCall {
    std::string_view name;
    bool has_context = false;
    bool has_plural = false;
};

constexpr std::array<TranslatingCall, 6> translating_calls{{{"tr"},
                                                            {"tr_in", true},
                                                            {"tr_plural", false, true},
                                                            {"tr_plural_in", true, true},
                                                            {"translatable"},
                                                            {"translatable_in", true}}};

class CallFinder {
public:
    CallFinder(const std::string& file, std::string_view code, Findings& findings)
        : file_(file), cpp_(split_cpp(code)), findings_(findings),
          closer_(tokens_.size(), tokens_.size()) {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const CppToken& token = tokens_[i];
            if (token.is('(') || token.is('[') || token.is('{')) open.push_back(i);
            if (token.is(';')) semicolons_.push_back(i);
            if (open.empty() || !(token.is(')') || token.is(']') || token.is('}'))) continue;
            closer_[open.back()] = i;
            open.pop_back();
        }
    }

    CppStrings find() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (tokens_[i].kind != CppToken::Kind::word) continue;
            const std::string& word = *out_.words.insert(tokens_[i].text).first;
            if (i + 1 == tokens_.size() || !tokens_[i + 1].is('(')) continue;
            const auto call = std::ranges::find(translating_calls, word, &TranslatingCall::name);
            if (call != translating_calls.end()) read_call(*call, arguments_of(i + 1));
            if (word == "translatable_table") read_table(i);
        }
        for (const CppComment& comment : cpp_.comments) attach(comment);
        for (auto& [token, found] : found_) out_.strings.push_back(std::move(found));
        return std::move(out_);
    }

private:
    /// Tokens from `begin` up to `end`.
    struct Argument {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    bool opens(std::size_t i) const {
        return tokens_[i].is('(') || tokens_[i].is('[') || tokens_[i].is('{');
    }

    std::vector<Argument> arguments_of(std::size_t open) const {
        const std::size_t end = closer_[open];
        if (end == tokens_.size()) return {};
        std::vector<Argument> arguments{{open + 1, end}};
        for (std::size_t i = open + 1; i < end; ++i) {
            if (tokens_[i].is(',')) {
                arguments.back().end = i;
                arguments.push_back({i + 1, end});
            }
            if (opens(i)) i = closer_[i];
        }
        return arguments;
    }

    std::optional<std::string> literal(Argument argument) const {
        const CppToken& token = tokens_[argument.begin];
        if (argument.end != argument.begin + 1 || token.kind != CppToken::Kind::string) return {};
        return token.text;
    }

    /// The literals that it can come to: one, or the branches of a `?:`.
    std::vector<std::size_t> choices_in(Argument argument) {
        std::vector<std::size_t> choices;
        for (std::size_t i = argument.begin; i < argument.end; ++i) {
            const CppToken& before = tokens_[i - 1];
            const CppToken& after = tokens_[i + 1];
            const bool is_first =
                i == argument.begin || before.is('(') || before.is('?') || before.is(':');
            if (opens(i) && !(is_first && tokens_[i].is('('))) {
                if (before.text == "format") note_built(i);
                i = closer_[i];
            } else if (tokens_[i].kind != CppToken::Kind::string) {
                continue;
            } else if (is_first && (i + 1 == argument.end || after.is(':') || after.is(')'))) {
                choices.push_back(i);
            } else if (before.is('+') || after.is('+') || before.kind == CppToken::Kind::word ||
                       after.kind == CppToken::Kind::word) {
                note_built(i);
            }
        }
        return choices;
    }

    void read_call(const TranslatingCall& call, const std::vector<Argument>& arguments) {
        const std::size_t at = call.has_context ? 1 : 0;
        if (arguments.size() <= at + (call.has_plural ? 1 : 0)) return;
        PoSource source{call.has_context ? literal(arguments[0]) : std::nullopt,
                        {},
                        call.has_plural ? literal(arguments[at + 1]) : std::nullopt};
        const bool is_whole = call.has_context == source.context.has_value() &&
                              call.has_plural == source.plural.has_value();
        if (source.context == "") source.context.reset();
        for (const std::size_t token : choices_in(arguments[at])) {
            source.text = tokens_[token].text;
            if (!is_whole) {
                findings_.note(
                    fmt::format("{}: {} is left out; write its context and plural as literals",
                                one_line(place_of(token)), quote(source.text)));
            } else if (!source.text.empty()) {
                found_[token] = {source, place_of(token)};
            }
        }
    }

    void read_table(std::size_t name) {
        FoundTable table{.place = place_of(name)};
        for (const Argument argument : arguments_of(name + 1)) {
            const auto text = literal(argument);
            if (!text) {
                return findings_.note(
                    one_line(table.place) +
                    ": this table is left out; write its file and columns as literals");
            }
            (table.file.empty() ? table.file : table.columns.emplace_back()) = *text;
        }
        if (!table.columns.empty()) out_.tables.push_back(std::move(table));
    }

    // It is about the string on its own line, or else the next one in the statement.
    void attach(const CppComment& comment) {
        const auto first = std::ranges::find_if(comment.lines, [](const std::string& line) {
            return lower_case(line).starts_with("translators:");
        });
        if (first == comment.lines.end()) return;
        auto about = found_.lower_bound(comment.next_token);
        const auto semicolon = std::ranges::lower_bound(semicolons_, comment.next_token);
        if (comment.is_trailing && about != found_.begin() &&
            tokens_[std::prev(about)->first].line == tokens_[comment.next_token - 1].line) {
            --about;
        } else if (about == found_.end() ||
                   (semicolon != semicolons_.end() && *semicolon < about->first)) {
            return;
        }
        std::copy_if(first, comment.lines.end(), std::back_inserter(about->second.hints),
                     [](const std::string& line) { return !line.empty(); });
    }

    std::string place_of(std::size_t token) const {
        return fmt::format("{}:{}", file_, tokens_[token].line);
    }

    void note_built(std::size_t token) {
        findings_.note(one_line(place_of(token)) +
                       ": a text that is put together has no translation; write one literal, with "
                       "{0} for what changes");
    }

    const std::string& file_;
    const CppTokens cpp_;
    const std::vector<CppToken>& tokens_ = cpp_.tokens;
    Findings& findings_;
    std::vector<std::size_t> closer_; // of each opening bracket
    std::vector<std::size_t> semicolons_;
    std::map<std::size_t, FoundString> found_; // by token
    CppStrings out_;
};

} // namespace

CppStrings find_cpp_strings(const std::string& file, std::string_view code, Findings& findings) {
    return CallFinder(file, code, findings).find();
}

} // namespace troupe::formats
