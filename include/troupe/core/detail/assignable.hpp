#pragma once

#include <troupe/core/detail/parts.hpp>

namespace troupe::detail {

/// A container claims to be assignable even if its elements are not, and then fails to compile. So
/// a game's type with no description is assigned only if all that is in it can be seen to allow
/// that.
template <class T, int Depth = 6>
constexpr bool is_surely_assignable() {
    constexpr bool claims = Depth > 0 && std::is_copy_assignable_v<T>;
    if constexpr (!claims || std::is_trivially_copyable_v<T> || HasFields<T> || Wrapper<T> ||
                  SharedPointer<T>) {
        return claims;
    } else if constexpr (Keyed<T>) {
        return is_surely_assignable<typename T::mapped_type, Depth - 1>();
    } else if constexpr (requires { typename T::value_type; }) {
        return is_surely_assignable<typename T::value_type, Depth - 1>();
    } else if constexpr (PlainAggregate<T>) {
        auto all = []<class... Members>(const Members&...) {
            return std::bool_constant<(is_surely_assignable<Members, Depth - 1>() && ...)>();
        };
        return decltype(visit_members(std::declval<const T&>(), all))::value;
    } else {
        return false;
    }
}

} // namespace troupe::detail
