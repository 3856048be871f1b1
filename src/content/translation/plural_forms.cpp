#include "content/translation/plural_forms.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>
#include <array>

namespace troupe::detail {

enum class PluralForms::Operation : std::uint8_t {
    n,
    number,
    negation,
    choice,
    either,
    both,
    equal,
    unequal,
    at_most,
    at_least,
    less,
    more,
    sum,
    difference,
    product,
    quotient,
    remainder,
};

class PluralForms::Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    std::vector<Term> whole_expression() {
        expression(0);
        if (!take(";") && !take("\n") && !rest_.empty()) fail("an operator");
        return std::move(terms_);
    }

    /// It wraps around, as gettext's does.
    std::optional<std::uint64_t> take_number() {
        take("");
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        if (digits.empty()) return {};
        rest_.remove_prefix(digits.size());
        std::uint64_t value = 0;
        for (const char digit : digits) value = 10 * value + static_cast<unsigned>(digit - '0');
        return value;
    }

private:
    struct Sign {
        std::string_view text;
        int precedence = 0;
        Operation operation{};
    };

    std::uint64_t expression(int depth) {
        const std::uint64_t condition = binary(0, depth);
        if (!take("?")) return condition;
        const std::uint64_t yes = expression(depth + 1);
        if (!take(":")) fail("\":\"");
        return add({Operation::choice, condition, yes, expression(depth + 1)});
    }

    std::uint64_t binary(int least_precedence, int depth) {
        using enum Operation;
        static constexpr std::array<Sign, 13> signs{{{"||", 0, either},
                                                     {"&&", 1, both},
                                                     {"==", 2, equal},
                                                     {"!=", 2, unequal},
                                                     {"<=", 3, at_most},
                                                     {">=", 3, at_least},
                                                     {"<", 3, less},
                                                     {">", 3, more},
                                                     {"+", 4, sum},
                                                     {"-", 4, difference},
                                                     {"*", 5, product},
                                                     {"/", 5, quotient},
                                                     {"%", 5, remainder}}};
        for (std::uint64_t left = operand(depth);;) {
            const auto sign = std::ranges::find_if(signs, [&](const Sign& each) {
                return each.precedence >= least_precedence && take(each.text);
            });
            if (sign == signs.end()) return left;
            left = add({sign->operation, left, binary(sign->precedence + 1, depth)});
        }
    }

    std::uint64_t operand(int depth) {
        if (depth > max_depth) throw Error("Plural-Forms: nests deeper than the limit of 64");
        if (take("n")) return add({Operation::n});
        if (take("!")) return add({Operation::negation, operand(depth + 1)});
        if (const auto value = take_number()) return add({Operation::number, *value});
        if (!take("(")) fail("n, a number or \"(\"");
        const std::uint64_t inner = expression(depth + 1);
        if (!take(")")) fail("\")\"");
        return inner;
    }

    bool take(std::string_view text) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    std::uint64_t add(const Term& term) {
        if (terms_.size() == max_terms)
            throw Error("Plural-Forms: has more than the limit of 1,000 terms");
        terms_.push_back(term);
        return terms_.size() - 1;
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        const std::string_view found = rest_.substr(0, rest_.find('\n'));
        throw Error("Plural-Forms: needs " + wanted +
                    (found.empty() ? " at its end" : " before " + quote(found)));
    }

    std::string_view rest_;
    std::vector<Term> terms_;
};

PluralForms::PluralForms(std::string_view rule) {
    const auto after = [&](std::string_view name) {
        const std::size_t at = rule.find(name);
        if (at != std::string_view::npos) return Parser(rule.substr(at + name.size()));
        throw Error("Plural-Forms: write it as \"nplurals=2; plural=n != 1;\"");
    };
    const std::uint64_t count = after("nplurals=").take_number().value_or(0);
    if (count < 1 || count > max_forms) throw Error("Plural-Forms: nplurals must be from 1 to 100");
    count_ = static_cast<std::size_t>(count);
    terms_ = after("plural=").whole_expression();
}

PluralForms PluralForms::or_english(std::string_view rule) {
    try {
        return PluralForms(rule);
    } catch (const Error&) {
        return PluralForms("nplurals=2; plural=n != 1;");
    }
}

std::optional<std::uint64_t> PluralForms::form_for(std::uint64_t n) const {
    bool divides_by_zero = false;
    const std::uint64_t form = value_of(terms_.size() - 1, n, divides_by_zero);
    return divides_by_zero ? std::nullopt : std::optional(form);
}

std::uint64_t PluralForms::value_of(std::uint64_t index, std::uint64_t n,
                                    bool& divides_by_zero) const {
    const Term& term = terms_[static_cast<std::size_t>(index)];
    const auto of = [&](std::uint64_t part) { return value_of(part, n, divides_by_zero); };
    const auto divisor = [&] {
        const std::uint64_t value = of(term.b);
        divides_by_zero = divides_by_zero || value == 0;
        return std::max<std::uint64_t>(value, 1);
    };
    switch (term.operation) {
    case Operation::n: return n;
    case Operation::number: return term.a;
    case Operation::negation: return of(term.a) == 0;
    case Operation::choice: return of(of(term.a) != 0 ? term.b : term.c);
    case Operation::either: return of(term.a) != 0 || of(term.b) != 0;
    case Operation::both: return of(term.a) != 0 && of(term.b) != 0;
    case Operation::equal: return of(term.a) == of(term.b);
    case Operation::unequal: return of(term.a) != of(term.b);
    case Operation::at_most: return of(term.a) <= of(term.b);
    case Operation::at_least: return of(term.a) >= of(term.b);
    case Operation::less: return of(term.a) < of(term.b);
    case Operation::more: return of(term.a) > of(term.b);
    case Operation::sum: return of(term.a) + of(term.b);
    case Operation::difference: return of(term.a) - of(term.b);
    case Operation::product: return of(term.a) * of(term.b);
    case Operation::quotient: return of(term.a) / divisor();
    case Operation::remainder: return of(term.a) % divisor();
    }
    return 0;
}

} // namespace troupe::detail
