#pragma once

#include <optional>
#include <string_view>

namespace troupe::detail {

/// A number as it is written: "-12.50".
struct Decimal {
    bool negative = false;
    std::string_view whole{};
    std::string_view fraction{};

    /// Empty for any other text.
    static std::optional<Decimal> read(std::string_view text) {
        Decimal number{.negative = text.starts_with('-')};
        if (number.negative) text.remove_prefix(1);
        number.whole = text.substr(0, text.find('.'));
        if (number.whole.size() < text.size())
            number.fraction = text.substr(number.whole.size() + 1);
        for (const std::string_view digits : {number.whole, number.fraction}) {
            if (digits.find_first_not_of("0123456789") != std::string_view::npos) return {};
        }
        if (number.whole.empty() && number.fraction.empty()) return {};
        return number;
    }

    /// The same bits on every machine and in every locale.
    double value() const {
        double digits = 0;
        double divisor = negative ? -1 : 1;
        for (const char digit : whole) digits = digits * 10 + (digit - '0');
        for (const char digit : fraction.substr(0, 15)) {
            digits = digits * 10 + (digit - '0');
            divisor *= 10;
        }
        return digits / divisor;
    }
};

} // namespace troupe::detail
