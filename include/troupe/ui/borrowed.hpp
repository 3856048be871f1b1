#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace troupe::detail {

/// Copies of what some arguments only pointed at: C strings, string views and spans, also inside
/// the standard containers. A copy of this shares them.
class Borrowed {
public:
    /// Points the value at copies that live as long as this does.
    template <class T>
    void keep(T& value) {
        if constexpr (std::ranges::forward_range<T>) {
            // Only elements that are the range's own to change.
            using Element = std::ranges::range_value_t<T>;
            if constexpr (std::same_as<std::ranges::range_reference_t<T>, Element&> &&
                          !std::same_as<Element, T> && !std::is_arithmetic_v<Element> &&
                          !std::ranges::view<T>) {
                for (Element& element : value) keep(element);
            }
        }
    }
    void keep(const char*& text) {
        if (text != nullptr) text = own(std::string(text)).c_str();
    }
    void keep(char*& text) {
        if (text != nullptr) text = own(std::string(text)).data();
    }
    template <class Char>
    void keep(std::basic_string_view<Char>& text) {
        text = own(std::basic_string<Char>(text));
    }
    template <class T, std::size_t Extent>
        requires std::is_copy_constructible_v<T>
    void keep(std::span<T, Extent>& span) {
        using Element = std::remove_const_t<T>;
        Element* first = nullptr;
        if constexpr (std::same_as<Element, bool>) { // a vector of them is no array
            first = own(std::make_unique<bool[]>(span.size())).get(); // NOLINT(*-c-arrays)
            std::ranges::copy(span, first);
        } else {
            auto& copy = own(std::vector<Element>(span.begin(), span.end()));
            keep(copy);
            first = copy.data();
        }
        span = std::span<T, Extent>(first, span.size());
    }
    template <class T>
    void keep(std::optional<T>& value) {
        if (value) keep(*value);
    }
    template <class First, class Second>
    void keep(std::pair<First, Second>& pair) {
        keep(pair.first);
        keep(pair.second);
    }
    template <class... Parts>
    void keep(std::tuple<Parts...>& tuple) {
        std::apply([&](auto&... parts) { (keep(parts), ...); }, tuple);
    }

private:
    template <class T>
    T& own(T value) {
        const auto copy = std::make_shared<T>(std::move(value));
        copies_.push_back(copy);
        return *copy;
    }

    std::vector<std::shared_ptr<void>> copies_;
};

} // namespace troupe::detail
