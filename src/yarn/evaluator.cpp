#include "yarn/evaluator.hpp"

#include "yarn/built_ins.hpp"
#include "yarn/datum.hpp"
#include "yarn/memory.hpp"

#include <troupe/text/markup.hpp>

#include <fmt/core.h>

#include <cmath>

namespace troupe::yarn {
namespace {

Datum arithmetic(Op op, double a, double b) {
    switch (op) {
    case Op::less: return a < b;
    case Op::less_or_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_or_equal: return a >= b;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    default: return std::fmod(a, b);
    }
}

Datum combined(Op op, Datum left, Datum right) {
    // Types are checked when compiling, but for those that only the game's functions know.
    if (left.index() != right.index() || (op == Op::add && type_of(left) == Type::boolean)) {
        throw Error(fmt::format("the game's functions give {} and {}, which do not go together",
                                noun_for(type_of(left)), noun_for(type_of(right))));
    }
    if (op == Op::logical_and || op == Op::logical_or) return right; // the left did not settle it
    if (op == Op::equal) return left == right;
    if (op == Op::not_equal || op == Op::logical_xor) return left != right;
    if (auto* text = std::get_if<std::string>(&left))
        return std::move(*text) + std::get<std::string>(right);
    return arithmetic(op, std::get<double>(left), std::get<double>(right));
}

/// Divides a command at its blanks, but for those in quotes or in a value.
class WordSplitter {
public:
    void add_source(std::string_view source) {
        for (; !source.empty(); source.remove_prefix(1)) {
            if (in_quotes_ && (source.starts_with("\\\"") || source.starts_with("\\\\"))) {
                source.remove_prefix(1);
                add_value(source.substr(0, 1));
            } else if (source.front() == '"') {
                in_quotes_ = !in_quotes_;
                add_value("");
            } else if (!in_quotes_ && (source.front() == ' ' || source.front() == '\t')) {
                in_word_ = false;
            } else {
                add_value(source.substr(0, 1));
            }
        }
    }
    void add_value(std::string_view text) {
        if (!in_word_) words.emplace_back();
        in_word_ = true;
        words.back() += text;
    }

    std::vector<std::string> words;

private:
    bool in_word_ = false;
    bool in_quotes_ = false;
};

} // namespace

void Evaluator::count_work(std::size_t bytes) {
    work_ += 1 + bytes / 16;
    if (work_ > max_work)
        throw Error("the script has run a million steps without a line; does it loop for ever?");
}

Datum Evaluator::value(Expression expression) {
    stack_.clear();
    for (Index at = expression.begin; at < expression.end;) {
        const Term term = program_.terms[at++];
        if (term.op == Op::skip_if_false || term.op == Op::skip_if_true) {
            if (std::get<bool>(stack_.back()) == (term.op == Op::skip_if_true)) at = term.operand;
            continue;
        }
        apply(term);
        if (auto* number = std::get_if<double>(&stack_.back())) *number = narrowed(*number);
        const auto* text = std::get_if<std::string>(&stack_.back());
        if (text != nullptr && text->size() > max_string_bytes)
            throw Error("a string passes the limit of 64 KB");
        count_work(text != nullptr ? text->size() : 0);
    }
    return std::move(stack_.back());
}

void Evaluator::apply(Term term) {
    const auto replace = [&](std::size_t count, Datum result) {
        stack_.resize(stack_.size() - count);
        stack_.push_back(std::move(result));
    };
    const std::span<Datum> stack = stack_;
    switch (term.op) {
    case Op::constant: return replace(0, program_.constants[term.operand]);
    case Op::variable:
        return replace(0, read_variable(ctx_.saves(), program_.variables[term.operand]));
    case Op::built_in: {
        const BuiltIn& function = built_ins()[term.operand];
        const std::size_t count = function.parameters.size();
        return replace(count, function.call({ctx_, program_, stack.last(count)}));
    }
    case Op::function: {
        const Function& function = program_.functions[term.operand];
        const std::size_t count = function.parameters;
        return replace(count, bindings_.call(ctx_, function, stack.last(count)));
    }
    case Op::negate: return replace(1, -std::get<double>(stack.back()));
    case Op::logical_not: return replace(1, !std::get<bool>(stack.back()));
    case Op::divide:
    case Op::remainder:
        if (std::get<double>(stack.back()) == 0) {
            if (!in_unavailable_option_) throw Error("division by zero");
            return replace(2, 0.0);
        }
        [[fallthrough]];
    default:
        return replace(2, combined(term.op, std::move(stack.last(2)[0]), std::move(stack.back())));
    }
}

bool Evaluator::holds(Condition condition) {
    if (is_used(ctx_.saves(), program_, condition.once)) return false;
    return condition.test.empty() || std::get<bool>(value(condition.test));
}

std::vector<TextArgument> Evaluator::arguments_of(const Wording& wording) {
    count_work(wording.pattern.size());
    std::vector<TextArgument> arguments;
    arguments.reserve(wording.values.size());
    for (const Expression each : wording.values) arguments.emplace_back(text_of(value(each)));
    return arguments;
}

YarnLine Evaluator::line(const Line& source) {
    YarnLine line{.tags = source.tags};
    if (source.is_last_before_options) line.tags.emplace_back("lastline");
    if (!source.gap.empty()) {
        const std::vector<TextArgument> arguments = arguments_of(source.speaker);
        line.speaker = read_markup(source.speaker.pattern, arguments).plain();
        line.name = ctx_.translate({source.speaker.pattern}, arguments);
    }
    const std::vector<TextArgument> arguments = arguments_of(source.text);
    const Phrase phrase{
        .text = source.text.pattern, .context = source.id, .speaker = source.has_marked_speaker};
    if (!phrase.text.empty()) line.text = ctx_.translate(phrase, arguments);
    line.whole = line.name + source.gap + line.text;

    // A speaker inside markup is translated with the line.
    if (const TextSpan* marked = source.gap.empty() ? line.whole.find("character") : nullptr) {
        const Text original = read_markup(phrase.text, arguments, {.speaker = phrase.speaker});
        if (const TextSpan* named = original.find("character")) line.speaker = named->text("name");
        line.name = marked->text("name");
        line.text = line.whole.part(0, marked->begin) + line.whole.part(marked->end);
    }
    return line;
}

// Its text is needed even if its condition fails, and that may be all that guards a division in it.
YarnLine Evaluator::option(const Option& source) {
    const bool is_available = holds(source.condition);
    in_unavailable_option_ = !is_available;
    YarnLine shown = line(program_.lines[source.line]);
    in_unavailable_option_ = false;
    shown.available = is_available;
    return shown;
}

YarnCommand Evaluator::command(const Command& source) {
    std::string text;
    WordSplitter splitter;
    for (std::size_t i = 0; i < source.texts.size(); ++i) {
        count_work(source.texts[i].size());
        text += source.texts[i];
        splitter.add_source(source.texts[i]);
        if (i == source.values.size()) break;
        const std::string inserted = text_of(value(source.values[i]));
        text += inserted;
        splitter.add_value(inserted);
    }
    return {std::move(text), std::move(splitter.words)};
}

} // namespace troupe::yarn
