#include "yarn/datum.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/text/markup.hpp>

#include <cmath>
#include <limits>

namespace troupe::yarn {
namespace {

bool is_exactly_whole(double number) {
    return number == std::floor(number) && std::abs(number) <= 0x1p53;
}

} // namespace

const char* noun_for(Type type) {
    return type == Type::boolean ? "a bool" : type == Type::number ? "a number" : "a string";
}

double narrowed(double number) {
    if (is_exactly_whole(number)) return number;
    if (!(std::abs(number) <= std::numeric_limits<float>::max()))
        throw Error("a number is too large");
    return static_cast<float>(number);
}

std::optional<double> read_number(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    double digits = 0;
    double scale = 1;
    bool in_fraction = false;
    for (const char c : text) {
        if (c == '.' && !in_fraction) {
            in_fraction = true;
        } else if (c < '0' || c > '9') {
            return {};
        } else if (!in_fraction || scale < 1e60) {
            digits = digits * 10 + (c - '0');
            scale *= in_fraction ? 10 : 1;
        }
    }
    if (text.empty() || text == ".") return {};
    return narrowed((is_negative ? -digits : digits) / scale);
}

std::optional<bool> read_boolean(std::string_view text) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false") return {};
    return word == "true";
}

std::string text_of(const Datum& datum) {
    if (const auto* flag = std::get_if<bool>(&datum)) return *flag ? "True" : "False";
    if (const auto* text = std::get_if<std::string>(&datum)) return *text;
    const double number = std::get<double>(datum);
    if (is_exactly_whole(number)) return std::to_string(static_cast<std::int64_t>(number));
    return TextArgument(static_cast<float>(number)).value.plain();
}

PlainValue plain_value_of(const Datum& datum) {
    const auto* number = std::get_if<double>(&datum);
    if (number != nullptr && is_exactly_whole(*number)) return static_cast<std::int64_t>(*number);
    return std::visit([](const auto& held) { return PlainValue(held); }, datum);
}

Datum datum_of(const PlainValue& value) {
    if (const auto* flag = std::get_if<bool>(&value.held())) return *flag;
    if (const auto* text = std::get_if<std::string>(&value.held())) return *text;
    return narrowed(value.as<double>());
}

} // namespace troupe::yarn
