#include <troupe/text/plural.hpp>

#include "text/decimal.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace troupe {
namespace {

/// CLDR's operands, by their names there.
struct Operands {
    std::int64_t i = 0; // the whole part
    std::int64_t f = 0; // the digits after the point
    std::int64_t v = 0; // how many of those there are
    std::int64_t n = 0; // the value, or -1 if it is not whole, so that it matches nothing

    explicit Operands(const detail::Decimal& number)
        : i(last_digits(number.whole)), f(last_digits(number.fraction)),
          v(std::ssize(number.fraction)), n(f == 0 ? i : -1) {}

    /// `i`, or -1 if there is a point.
    std::int64_t bare() const { return v == 0 ? i : -1; }

private:
    // A large number stays large, and no rule looks at more than its last six digits.
    static std::int64_t last_digits(std::string_view digits) {
        constexpr std::int64_t large = 1'000'000'000;
        std::int64_t value = 0;
        for (const char digit : digits) {
            value = value * 10 + (digit - '0');
            if (value > large) value = large + value % large;
        }
        return value;
    }
};

constexpr bool in_range(std::int64_t x, int low, int high) { return x >= low && x <= high; }

/// In one of those digits, and not in its "teen".
constexpr bool ends_in(std::int64_t x, int low, int high) {
    return in_range(x % 10, low, high) && !in_range(x % 100, 11, 19);
}

/// "zero", "one", "two", "few" and "many", of which the first that holds is the category.
struct Holds {
    bool zero = false;
    bool one = false;
    bool two = false;
    bool few = false;
    bool many = false;
};

struct PluralRule {
    std::string_view languages;
    Holds (*apply)(const Operands&);
};

bool is_millions(const Operands& x) { return x.bare() > 0 && x.i % 1'000'000 == 0; }

Holds east_slavic(std::int64_t x) {
    return {.one = ends_in(x, 1, 1), .few = ends_in(x, 2, 4), .many = x >= 0};
}

Holds latvian(const Operands& x) {
    const bool is_teen = in_range(x.n % 100, 11, 19) || (x.v == 2 && in_range(x.f, 11, 19));
    return {.zero = x.n % 10 == 0 || is_teen, .one = ends_in(x.n, 1, 1) || x.f % 10 == 1};
}

Holds icelandic(const Operands& x) {
    std::int64_t fraction = x.f;
    while (fraction != 0 && fraction % 10 == 0) fraction /= 10;
    return {.one = ends_in(x.n, 1, 1) || ends_in(fraction, 1, 1)};
}

Holds filipino(const Operands& x) {
    const std::int64_t last = (x.v == 0 ? x.i : x.f) % 10;
    return {.one = last != 4 && last != 6 && last != 9};
}

// The first rule that names a language is its own.
constexpr auto cardinal_rules = std::to_array<PluralRule>({
    {"id ja ko ms th vi zh", [](const Operands&) { return Holds{}; }},
    {"de en et fi gl nl sv", [](const Operands& x) { return Holds{.one = x.bare() == 1}; }},
    {"af bg el eo eu hu nb nn no tr", [](const Operands& x) { return Holds{.one = x.n == 1}; }},
    {"ca it pt-pt",
     [](const Operands& x) { return Holds{.one = x.bare() == 1, .many = is_millions(x)}; }},
    {"es", [](const Operands& x) { return Holds{.one = x.n == 1, .many = is_millions(x)}; }},
    {"fr pt", [](const Operands& x) { return Holds{.one = x.i <= 1, .many = is_millions(x)}; }},
    {"da", [](const Operands& x) { return Holds{.one = x.n == 1 || (x.f != 0 && x.i <= 1)}; }},
    {"fa hi", [](const Operands& x) { return Holds{.one = x.i == 0 || x.n == 1}; }},
    {"ru uk", [](const Operands& x) { return east_slavic(x.bare()); }},
    {"be", [](const Operands& x) { return east_slavic(x.n); }},
    {"pl",
     [](const Operands& x) {
         return Holds{.one = x.bare() == 1, .few = ends_in(x.bare(), 2, 4), .many = x.v == 0};
     }},
    {"cs sk",
     [](const Operands& x) {
         return Holds{.one = x.bare() == 1, .few = in_range(x.bare(), 2, 4), .many = x.v != 0};
     }},
    {"bs hr sr",
     [](const Operands& x) {
         const std::int64_t end = x.v == 0 ? x.i : x.f;
         return Holds{.one = ends_in(end, 1, 1), .few = ends_in(end, 2, 4)};
     }},
    {"mk", [](const Operands& x) { return Holds{.one = ends_in(x.v == 0 ? x.i : x.f, 1, 1)}; }},
    {"sl",
     [](const Operands& x) {
         const std::int64_t end = x.bare() % 100;
         return Holds{.one = end == 1, .two = end == 2, .few = x.v != 0 || in_range(end, 3, 4)};
     }},
    {"ro",
     [](const Operands& x) {
         return Holds{.one = x.bare() == 1, .few = x.bare() <= 0 || in_range(x.n % 100, 1, 19)};
     }},
    {"lt",
     [](const Operands& x) {
         return Holds{.one = ends_in(x.n, 1, 1), .few = ends_in(x.n, 2, 9), .many = x.f != 0};
     }},
    {"ar",
     [](const Operands& x) {
         return Holds{x.n == 0, x.n == 1, x.n == 2, in_range(x.n % 100, 3, 10), x.n % 100 > 10};
     }},
    {"he",
     [](const Operands& x) {
         return Holds{.one = x.bare() == 1 || (x.i == 0 && x.v != 0), .two = x.bare() == 2};
     }},
    {"lv", latvian},
    {"is", icelandic},
    {"fil tl", filipino},
});

constexpr auto ordinal_rules = std::to_array<PluralRule>({
    {"en",
     [](const Operands& x) {
         return Holds{
             .one = ends_in(x.n, 1, 1), .two = ends_in(x.n, 2, 2), .few = ends_in(x.n, 3, 3)};
     }},
    {"fil fr ms ro tl vi", [](const Operands& x) { return Holds{.one = x.n == 1}; }},
    {"hu", [](const Operands& x) { return Holds{.one = x.n == 1 || x.n == 5}; }},
    {"sv", [](const Operands& x) { return Holds{.one = ends_in(x.n, 1, 2)}; }},
    {"uk", [](const Operands& x) { return Holds{.few = ends_in(x.n, 3, 3)}; }},
    {"be", [](const Operands& x) { return Holds{.few = ends_in(x.n, 2, 3)}; }},
    {"it",
     [](const Operands& x) {
         return Holds{.many = x.n == 8 || x.n == 11 || x.n == 80 || x.n == 800};
     }},
    {"ca",
     [](const Operands& x) {
         return Holds{.one = x.n == 1 || x.n == 3, .two = x.n == 2, .few = x.n == 4};
     }},
    {"mk",
     [](const Operands& x) {
         return Holds{
             .one = ends_in(x.i, 1, 1), .two = ends_in(x.i, 2, 2), .many = ends_in(x.i, 7, 8)};
     }},
    {"hi",
     [](const Operands& x) {
         return Holds{
             .one = x.n == 1, .two = in_range(x.n, 2, 3), .few = x.n == 4, .many = x.n == 6};
     }},
});

/// Null if none names the language.
const PluralRule* rule_for(std::span<const PluralRule> rules, std::string_view language) {
    std::string tag = lower_case(language.substr(0, language.find_first_of(".@"))) + '-';
    std::ranges::replace(tag, '_', '-');
    for (const PluralRule& rule : rules) {
        for (std::string_view rest = rule.languages; !rest.empty();) {
            const std::string_view name = rest.substr(0, rest.find(' '));
            if (tag.starts_with(name) && tag[name.size()] == '-') return &rule;
            rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        }
    }
    return nullptr;
}

std::string_view category_by(const PluralRule* rule, std::string_view number) {
    const auto decimal = detail::Decimal::read(number);
    const Holds holds = rule != nullptr && decimal ? rule->apply(Operands(*decimal)) : Holds{};
    if (holds.zero) return "zero";
    if (holds.one) return "one";
    if (holds.two) return "two";
    if (holds.few) return "few";
    return holds.many ? "many" : "other";
}

} // namespace

std::string_view plural_category(std::string_view language, std::string_view number) {
    const PluralRule* rule = rule_for(cardinal_rules, language);
    return category_by(rule != nullptr ? rule : rule_for(cardinal_rules, "en"), number);
}

std::string_view ordinal_category(std::string_view language, std::string_view number) {
    return category_by(rule_for(ordinal_rules, language), number);
}

bool has_plural_rules(std::string_view language) {
    return rule_for(cardinal_rules, language) != nullptr;
}

} // namespace troupe
