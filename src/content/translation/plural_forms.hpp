#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// gettext's rule for which form of a message suits a count: a C expression in unsigned numbers.
class PluralForms {
public:
    static constexpr std::size_t max_forms = 100;
    static constexpr std::size_t max_terms = 1000;
    static constexpr int max_depth = 64;

    /// From "nplurals=2; plural=n != 1;". Refuses a wrong one.
    explicit PluralForms(std::string_view rule);
    /// As gettext does, takes English's rule in place of a wrong one.
    static PluralForms or_english(std::string_view rule);

    std::size_t count() const { return count_; }
    /// Empty if it divides by zero. A wrong rule can give `count` or more.
    std::optional<std::uint64_t> form_for(std::uint64_t n) const;

private:
    enum class Operation : std::uint8_t;
    struct Term {
        Operation operation{};
        /// Indices of earlier terms. A number's value is in `a`.
        std::uint64_t a = 0;
        std::uint64_t b = 0;
        std::uint64_t c = 0;
    };
    class Parser;

    std::uint64_t value_of(std::uint64_t index, std::uint64_t n, bool& divides_by_zero) const;

    std::size_t count_ = 0;
    std::vector<Term> terms_; // the whole expression is the last
};

} // namespace troupe::detail
