#include "core/natural_order.hpp"

#include <algorithm>
#include <tuple>

namespace troupe {
namespace {

/// Takes one character or a whole number off the front, and gives what it is sorted by.
std::tuple<int, std::size_t, std::string_view> take_sort_key(std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const int first = static_cast<unsigned char>(text[0]);
    std::string_view number = text.substr(0, digits);
    text.remove_prefix(std::max<std::size_t>(digits, 1));
    if (digits == 0) return {first >= 'A' && first <= 'Z' ? first - 'A' + 'a' : first, 0, ""};
    number.remove_prefix(std::min(number.find_first_not_of('0'), digits));
    return {'0', number.size(), number};
}

} // namespace

bool in_natural_order(std::string_view a, std::string_view b) {
    std::string_view rest_a = a;
    std::string_view rest_b = b;
    while (!rest_a.empty() && !rest_b.empty()) {
        const auto key_a = take_sort_key(rest_a);
        const auto key_b = take_sort_key(rest_b);
        if (key_a != key_b) return key_a < key_b;
    }
    return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

} // namespace troupe
