#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// Reaches the members of a plain aggregate that has no TROUPE_FIELDS line. A structured binding
// must be told their number, which is found by trying initialisers. Whatever would make the binding
// fail to compile must come out as uncountable instead.
namespace troupe::detail {

template <std::size_t>
struct AnyMember {
    template <class T>
    operator T() const; // NOLINT(*-explicit-*)
};

struct AnyUnion {
    template <class T>
        requires std::is_union_v<T>
    operator T() const; // NOLINT(*-explicit-*)
};

template <class Derived>
struct AnyBase {
    template <class T>
        requires(std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>)
    operator T() const; // NOLINT(*-explicit-*)
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

template <class T, std::size_t... I>
constexpr bool takes(std::index_sequence<I...> /*values*/) {
    return requires { T{AnyMember<I>{}...}; };
}

template <class T, class Probe, std::size_t... Before, std::size_t... After>
constexpr bool takes(std::index_sequence<Before...> /*before*/,
                     std::index_sequence<After...> /*after*/) {
    return requires { T{AnyMember<Before>{}..., Probe{}, AnyMember<After>{}...}; };
}

/// An empty pair of braces stands for one whole member, even an array.
template <class T, std::size_t... Before, std::size_t... After>
constexpr bool takes_braces(std::index_sequence<Before...> /*before*/,
                            std::index_sequence<After...> /*after*/) {
    return requires { T{AnyMember<Before>{}..., {}, AnyMember<After>{}...}; };
}

#pragma GCC diagnostic pop

template <std::size_t N>
inline constexpr std::make_index_sequence<N> so_many{};

inline constexpr std::size_t most_members = 24;
inline constexpr std::size_t most_values = 64;

/// A base class cannot be bound, nor can a union that has no name.
template <class T, std::size_t... I>
constexpr bool has_base_or_union(std::index_sequence<I...> /*values*/) {
    constexpr std::size_t last = sizeof...(I) - 1;
    return takes<T, AnyBase<T>>(so_many<0>, so_many<last>) ||
           (takes<T, AnyUnion>(so_many<I>, so_many<last - I>) || ...);
}

/// How many values initialise it: an array takes one for each element. 0 if that cannot be told.
template <class T, std::size_t N = 1>
constexpr std::size_t count_values() {
    if constexpr (N > most_values) {
        return 0;
    } else if constexpr (takes<T>(so_many<N>) && !takes<T>(so_many<N + 1>)) {
        return takes_braces<T>(so_many<N>, so_many<0>) || has_base_or_union<T>(so_many<N>) ? 0 : N;
    } else {
        return count_values<T, N + 1>();
    }
}

/// How many of the `Left` values from `At` on go to the one member there.
template <class T, std::size_t At, std::size_t Left, std::size_t Span = 1>
constexpr std::size_t span_of_member() {
    if constexpr (Span > Left) {
        return 1; // braces cannot initialise it
    } else if constexpr (takes_braces<T>(so_many<At>, so_many<Left - Span>)) {
        return Span;
    } else {
        return span_of_member<T, At, Left, Span + 1>();
    }
}

template <class T, std::size_t Left = count_values<T>(), std::size_t At = 0>
constexpr std::size_t count_members() {
    if constexpr (Left == 0) {
        return 0;
    } else {
        constexpr std::size_t span = span_of_member<T, At, Left>();
        return 1 + count_members<T, Left - span, At + span>();
    }
}

template <class T>
concept PlainAggregate = std::is_class_v<T> && std::is_aggregate_v<T> && count_members<T>() > 0 &&
                         count_members<T>() <= most_members;

/// Calls `visit(members...)` once.
template <PlainAggregate T, class Visit>
auto visit_members(const T& value, Visit&& visit) {
    constexpr std::size_t count = count_members<T>();
#define TROUPE_BIND(number, ...)                                                                   \
    if constexpr (count == (number)) {                                                             \
        const auto& [__VA_ARGS__] = value;                                                         \
        return visit(__VA_ARGS__);                                                                 \
    }
    TROUPE_BIND(1, a)
    TROUPE_BIND(2, a, b)
    TROUPE_BIND(3, a, b, c)
    TROUPE_BIND(4, a, b, c, d)
    TROUPE_BIND(5, a, b, c, d, e)
    TROUPE_BIND(6, a, b, c, d, e, f)
    TROUPE_BIND(7, a, b, c, d, e, f, g)
    TROUPE_BIND(8, a, b, c, d, e, f, g, h)
    TROUPE_BIND(9, a, b, c, d, e, f, g, h, i)
    TROUPE_BIND(10, a, b, c, d, e, f, g, h, i, j)
    TROUPE_BIND(11, a, b, c, d, e, f, g, h, i, j, k)
    TROUPE_BIND(12, a, b, c, d, e, f, g, h, i, j, k, l)
    TROUPE_BIND(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    TROUPE_BIND(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    TROUPE_BIND(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    TROUPE_BIND(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    TROUPE_BIND(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    TROUPE_BIND(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    TROUPE_BIND(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    TROUPE_BIND(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    TROUPE_BIND(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    TROUPE_BIND(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    TROUPE_BIND(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    TROUPE_BIND(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef TROUPE_BIND
}

} // namespace troupe::detail
