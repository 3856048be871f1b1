#include "yarn/expression_parser.hpp"

#include "yarn/built_ins.hpp"
#include "yarn/datum.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::yarn {
namespace {

struct BinaryOperator {
    std::string_view sign;
    std::string_view word;
    Op op;
    int precedence;
};

// A sign comes before any that it begins with. In Yarn, `and` binds no tighter than `or`.
constexpr std::array<BinaryOperator, 15> binary_operators{{
    {"&&", "and", Op::logical_and, 1},
    {"||", "or", Op::logical_or, 1},
    {"^", "xor", Op::logical_xor, 1},
    {"==", "is", Op::equal, 2},
    {"==", "eq", Op::equal, 2},
    {"!=", "neq", Op::not_equal, 2},
    {"<=", "lte", Op::less_or_equal, 3},
    {">=", "gte", Op::greater_or_equal, 3},
    {"<", "lt", Op::less, 3},
    {">", "gt", Op::greater, 3},
    {"+", "", Op::add, 4},
    {"-", "", Op::subtract, 4},
    {"*", "", Op::multiply, 5},
    {"/", "", Op::divide, 5},
    {"%", "", Op::remainder, 5},
}};

class ExpressionParser {
public:
    ExpressionParser(Build& build, Cursor& in) : build_(build), program_(build.program), in_(in) {}

    /// Takes all that binds at least that tightly.
    void parse(int precedence = 1) {
        operand();
        while (const BinaryOperator* found = take_operator(precedence)) {
            const Index skip = size_of(program_.terms);
            const bool may_skip = found->op == Op::logical_and || found->op == Op::logical_or;
            if (may_skip) emit(found->op == Op::logical_and ? Op::skip_if_false : Op::skip_if_true);
            parse(found->precedence + 1);
            emit(found->op);
            if (may_skip) program_.terms[skip].operand = size_of(program_.terms);
        }
    }

private:
    void emit(Op op, Index operand = 0) { program_.terms.push_back({op, operand}); }
    void constant(Datum datum) {
        emit(Op::constant, size_of(program_.constants));
        program_.constants.push_back(std::move(datum));
    }

    const BinaryOperator* take_operator(int precedence) {
        in_.skip_blanks();
        if (in_.rest.starts_with(">>") || in_.rest.starts_with('}')) return nullptr;
        // With nothing after it, it is half of a >>.
        if (Cursor ahead = in_; ahead.take(">") && (ahead.at_end() || ahead.take("#")))
            return nullptr;
        for (const BinaryOperator& each : binary_operators) {
            if (each.precedence < precedence) continue;
            if (in_.take(each.sign) || (!each.word.empty() && in_.take_word(each.word)))
                return &each;
        }
        return nullptr;
    }

    void operand() {
        if (++depth_ > max_nesting) throw Error("an expression passes the limit of 100 levels");
        if (in_.take("-")) {
            operand();
            emit(Op::negate);
        } else if (in_.take("!") || in_.take_word("not")) {
            operand();
            emit(Op::logical_not);
        } else if (in_.take("(")) {
            parse();
            in_.expect(")");
        } else if (in_.take("\"")) {
            string();
        } else if (in_.rest.starts_with('$')) {
            emit(Op::variable, parse_variable(build_, in_));
        } else if (digits_at(0) > 0) {
            number();
        } else {
            word();
        }
        --depth_;
    }

    std::size_t digits_at(std::size_t start) const {
        return std::min(in_.rest.find_first_not_of("0123456789", start), in_.rest.size()) - start;
    }

    void number() {
        std::size_t length = digits_at(0);
        if (in_.rest.substr(length).starts_with('.') && digits_at(length + 1) > 0)
            length += 1 + digits_at(length + 1);
        const double value = *read_number(in_.rest.substr(0, length));
        if (value >= 0x1p53) throw Error("a number is too large to be exact");
        constant(value);
        in_.rest.remove_prefix(length);
    }

    void string() {
        std::string text;
        for (; !in_.rest.starts_with('"'); in_.rest.remove_prefix(1)) {
            if (in_.rest.empty()) throw Error("a string needs its closing quote");
            if (in_.rest.starts_with("\\\"") || in_.rest.starts_with("\\\\"))
                in_.rest.remove_prefix(1);
            text += in_.rest.front();
        }
        in_.rest.remove_prefix(1);
        constant(std::move(text));
    }

    void word() {
        const bool has_dot = in_.rest.starts_with('.');
        Cursor ahead{in_.rest.substr(has_dot ? 1 : 0)};
        const std::string_view name = ahead.take_name();
        if (name.empty()) in_.fail("a value");
        in_ = ahead;
        if (!has_dot && (name == "true" || name == "false")) return constant(name == "true");
        if (!has_dot && in_.take("(")) return call(name);
        if (has_dot || name.find('.') != std::string_view::npos)
            throw Error(quote(name) + ": enums are not supported; use strings");
        throw Error(
            fmt::format("{0} is no value; a variable is ${1}, a string {0} and a call {1}()",
                        quote(name), one_line(name)));
    }

    void call(std::string_view name) {
        if (name == "has_any_content")
            throw Error("has_any_content: node groups are not supported; use <<if>> and <<jump>>");
        const std::size_t first_term = program_.terms.size();
        Index count = 0;
        for (; !in_.take(")"); ++count) {
            if (count > 0 && !in_.take(",")) in_.fail("a comma or )");
            parse();
        }
        const Index built_in = find_built_in(name);
        if (built_in == none) return emit(Op::function, games_function(name, count));
        const std::size_t wanted = built_ins()[built_in].parameters.size();
        if (count != wanted)
            throw Error(fmt::format("{} takes {}, not {}", name, arguments_text(wanted), count));
        if (name.starts_with("visited") && program_.terms.size() == first_term + 1 &&
            program_.terms.back().op == Op::constant)
            build_.mentions.push_back({text_of(program_.constants.back()), build_.place});
        emit(Op::built_in, built_in);
    }

    Index games_function(std::string_view name, Index count) {
        const auto [entry, is_new] =
            program_.function_names.emplace(name, size_of(program_.functions));
        if (is_new) program_.functions.push_back({std::string(name), count});
        const Index before = program_.functions[entry->second].parameters;
        if (before != count) {
            throw Error(fmt::format("{} is given {} here, but {} elsewhere", one_line(name),
                                    arguments_text(count), before));
        }
        return entry->second;
    }

    Build& build_;
    Program& program_;
    Cursor& in_;
    std::size_t depth_ = 0;
};

Datum declared_value(const Program& program, Expression value) {
    const Term first = program.terms[value.begin];
    if (first.op == Op::constant) {
        const Datum& datum = program.constants[first.operand];
        if (value.end == value.begin + 1) return datum;
        if (value.end == value.begin + 2 && program.terms[value.begin + 1].op == Op::negate &&
            type_of(datum) == Type::number)
            return -std::get<double>(datum);
    }
    throw Error("smart variables are not supported; declare it with a plain value, and <<set>> it");
}

Type take_type(Cursor& in) {
    const std::string name = lower_case(in.take_name());
    if (name == "number") return Type::number;
    if (name == "string") return Type::string;
    if (name == "bool") return Type::boolean;
    throw Error(quote(name) + " is not number, string or bool, and enums are not supported");
}

} // namespace

Expression parse_expression(Build& build, Cursor& in) {
    const Index begin = size_of(build.program.terms);
    ExpressionParser(build, in).parse();
    return {begin, size_of(build.program.terms)};
}

Index parse_variable(Build& build, Cursor& in) {
    if (!in.take("$")) in.fail("a variable, such as $gold");
    const std::string name = '$' + std::string(in.take_name());
    if (name.size() == 1) in.fail("a name after $");
    Program& program = build.program;
    const auto [entry, is_new] =
        program.variable_names.try_emplace(name, size_of(program.variables));
    if (is_new) program.variables.push_back({.name = name, .place = build.place});
    return entry->second;
}

Expression parse_assignment(Build& build, Cursor& in, Index variable) {
    if (in.take("=") || in.take_word("to")) return parse_expression(build, in);
    std::vector<Term>& terms = build.program.terms;
    for (const BinaryOperator& each : binary_operators) {
        if (each.op < Op::add || !in.take(std::string(each.sign) + '=')) continue;
        const Index begin = size_of(terms);
        terms.push_back({Op::variable, variable});
        parse_expression(build, in);
        terms.push_back({each.op});
        return {begin, size_of(terms)};
    }
    in.fail("=, to, +=, -=, *=, /= or %=");
}

void parse_declaration(Build& build, Cursor& in) {
    const Index index = parse_variable(build, in);
    if (!in.take("=") && !in.take_word("to")) in.fail("= and its first value");
    Datum value = declared_value(build.program, parse_expression(build, in));
    Variable& variable = build.program.variables[index];
    const Type type = in.take_word("as") ? take_type(in) : type_of(value);
    if (type != type_of(value)) {
        throw Error(fmt::format("{} is declared as {}, but its value is {}", variable.name,
                                noun_for(type), noun_for(type_of(value))));
    }
    if (variable.is_declared) {
        throw Error(fmt::format("{} is already declared, at {}", variable.name,
                                build.program.where(variable.place)));
    }
    variable.first_value = std::move(value);
    variable.is_declared = true;
    variable.place = build.place;
}

std::string_view sign_of(Op op) {
    const auto found = std::ranges::find(binary_operators, op, &BinaryOperator::op);
    return found != binary_operators.end() ? found->sign : op == Op::negate ? "-" : "!";
}

} // namespace troupe::yarn
