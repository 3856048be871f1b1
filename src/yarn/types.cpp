#include "yarn/build.hpp"
#include "yarn/built_ins.hpp"
#include "yarn/datum.hpp"
#include "yarn/expression_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace troupe::yarn {
namespace {

/// Infers types by union-find. The three types, the variables and the game's functions each have
/// a slot, and slots that must be of one type are joined. A type is always its set's root.
class TypeChecker {
public:
    explicit TypeChecker(Build& build)
        : build_(build), program_(build.program),
          parents_(type_count + program_.variables.size() + program_.functions.size()) {
        std::iota(parents_.begin(), parents_.end(), Index{0});
        for (Index i = 0; i < program_.variables.size(); ++i) {
            const Variable& variable = program_.variables[i];
            if (variable.is_declared)
                parents_[variable_slot(i)] = slot(type_of(variable.first_value));
        }
    }

    void check() {
        for (const Instruction& instruction : program_.code) {
            if (build_.has_given_up()) return;
            place_ = instruction.place;
            try {
                check(instruction);
            } catch (const Error& error) {
                build_.fault(place_, error.what());
            }
        }
        for (const auto& [sum, place] : sums_) {
            if (type_in(sum) == Type::boolean) build_.fault(place, "+ needs numbers or strings");
        }
        settle();
    }

private:
    static constexpr Index type_count = 3;

    static Index slot(Type type) { return static_cast<Index>(type); }
    static Index variable_slot(Index variable) { return type_count + variable; }
    Index function_slot(Index function) const {
        return variable_slot(size_of(program_.variables)) + function;
    }

    Index root(Index at) {
        while (parents_[at] != at) at = parents_[at] = parents_[parents_[at]];
        return at;
    }
    Type type_in(Index at) { return static_cast<Type>(std::min(root(at), type_count)); }

    /// `what` is the operator, function or variable that needs it so.
    void join(Index wanted, Index given, std::string_view what) {
        const Index a = root(wanted);
        const Index b = root(given);
        if (a != b && a < type_count && b < type_count) {
            throw Error(fmt::format("{} needs {} here, not {}", what, noun_for(type_in(a)),
                                    noun_for(type_in(b))));
        }
        parents_[std::max(a, b)] = std::min(a, b);
    }

    void check(const Instruction& instruction) {
        switch (instruction.action) {
        case Action::say: return check(program_.lines[instruction.operand]);
        case Action::offer:
            for (const Option& option : program_.options[instruction.operand]) {
                check(program_.lines[option.line]);
                require(Type::boolean, option.condition.test, "a condition");
            }
            return;
        case Action::command: return check(program_.commands[instruction.operand].values);
        case Action::set:
            return join(variable_slot(instruction.operand), infer(instruction.value),
                        program_.variables[instruction.operand].name);
        case Action::evaluate: infer(instruction.value); return;
        case Action::test: return require(Type::boolean, instruction.value, "a condition");
        default: return require(Type::string, instruction.value, "a jump");
        }
    }
    void check(const Line& line) {
        place_ = line.place;
        check(line.speaker.values);
        check(line.text.values);
    }
    void check(const std::vector<Expression>& values) {
        for (const Expression value : values) infer(value);
    }
    void require(Type type, Expression value, std::string_view what) {
        if (!value.empty()) join(slot(type), infer(value), what);
    }

    Index infer(Expression expression) {
        stack_.clear();
        for (Index at = expression.begin; at < expression.end; ++at) {
            const Term term = program_.terms[at];
            if (term.op != Op::skip_if_false && term.op != Op::skip_if_true)
                stack_.push_back(result_of(term));
        }
        return pop();
    }

    Index pop() {
        const Index top = stack_.back();
        stack_.pop_back();
        return top;
    }

    Index result_of(Term term) {
        const auto operands = [&](int count, Type type) {
            while (count-- > 0) join(slot(type), pop(), sign_of(term.op));
            return slot(type);
        };
        switch (term.op) {
        case Op::constant: return slot(type_of(program_.constants[term.operand]));
        case Op::variable: return variable_slot(term.operand);
        case Op::built_in: return result_of(built_ins()[term.operand]);
        case Op::function:
            stack_.resize(stack_.size() - program_.functions[term.operand].parameters);
            return function_slot(term.operand);
        case Op::negate: return operands(1, Type::number);
        case Op::logical_not: return operands(1, Type::boolean);
        case Op::logical_and:
        case Op::logical_or:
        case Op::logical_xor: return operands(2, Type::boolean);
        case Op::less:
        case Op::less_or_equal:
        case Op::greater:
        case Op::greater_or_equal: operands(2, Type::number); return slot(Type::boolean);
        case Op::equal:
        case Op::not_equal: alike_operands(term.op); return slot(Type::boolean);
        case Op::add: return sums_.emplace_back(alike_operands(term.op), place_).first;
        default: return operands(2, Type::number);
        }
    }

    Index result_of(const BuiltIn& function) {
        for (std::size_t i = function.parameters.size(); i-- > 0;) {
            const Index given = pop();
            if (function.parameters[i] != Type::any)
                join(slot(function.parameters[i]), given, function.name);
        }
        return slot(function.result);
    }

    Index alike_operands(Op op) {
        const Index right = pop();
        const Index left = pop();
        join(left, right, sign_of(op));
        return left;
    }

    void settle() {
        for (Index i = 0; i < program_.functions.size(); ++i)
            program_.functions[i].result = type_in(function_slot(i));
        for (Index i = 0; i < program_.variables.size(); ++i) {
            Variable& variable = program_.variables[i];
            if (variable.is_declared) continue;
            const Type type = type_in(variable_slot(i));
            if (type == Type::number) variable.first_value = 0.0;
            if (type == Type::string) variable.first_value = std::string();
            // A line that could not be read may have told it.
            if (type != Type::any || build_.misread_files.contains(variable.place.file)) continue;
            build_.fault(variable.place,
                         fmt::format("nothing tells the type of {0}; add <<declare {0} = ...>>",
                                     variable.name));
        }
    }

    Build& build_;
    Program& program_;
    std::vector<Index> parents_;
    std::vector<Index> stack_;
    std::vector<std::pair<Index, Place>> sums_;
    Place place_;
};

} // namespace

void check_types(Build& build) { TypeChecker(build).check(); }

} // namespace troupe::yarn
