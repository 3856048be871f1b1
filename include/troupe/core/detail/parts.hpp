#pragma once

#include <troupe/core/detail/aggregate.hpp>
#include <troupe/core/fields.hpp>

#include <concepts>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <variant>

// How each type is taken apart. The hasher, `Value` and the measurer all go by this.
namespace troupe {

class Hasher;

enum class ValueKind : std::uint8_t {
    flag,
    integer, ///< enums too
    real,
    text,
    record,   ///< named fields
    list,     ///< parts in order; also a pair, a tuple, and a plain aggregate
    map,      ///< parts by key; also a variant, whose key is its index
    optional, ///< one part or none
    opaque,   ///< has no parts to show: it has only a `hash`, or is no state at all
    unseen,   ///< might be state, but nothing says how to read it
};

namespace detail {

/// It hides its state, and gives a `Value` that shows it.
template <class T>
concept Wrapper = requires(const T& value) { value.described(); };
template <class T>
concept SelfHashing = requires(const T& value, Hasher& hasher) { value.hash(hasher); };
template <class T>
concept StringLike =
    requires { typename T::traits_type; } && std::convertible_to<const T&, std::string_view>;
/// A path or a JSON value is a range of its own kind, which would never end.
template <class T>
concept Range = requires(const T& value) {
    std::begin(value) != std::end(value);
    requires !std::same_as<std::remove_cvref_t<decltype(*std::begin(value))>, T>;
};
template <class T>
concept Keyed = Range<T> && requires { typename T::mapped_type; };
/// It calls `visit(key, part)` itself.
template <class T>
concept Listing = requires { typename T::is_listing; };
template <class T>
concept Unordered = requires { typename T::hasher; };
template <class T>
concept TupleLike = !Range<T> && requires { std::tuple_size<T>::value; };
template <class T>
concept Variant = requires { std::variant_size<T>::value; };
/// A stack or a queue.
template <class T>
concept Adaptor = !Range<T> && requires { typename T::container_type; };
template <class T>
concept BitSet = requires(const T& value) { value.to_ullong(); };
template <class T>
concept SharedPointer = requires(const T& value) { value.use_count(); };
template <class T>
concept Optional = requires(const T& value) { value.has_value(), *value; } ||
                   requires { typename T::is_box; } || requires { typename T::deleter_type; };

/// What nobody can change is no state: an asset, or a function.
template <class T>
constexpr bool points_at_constant() {
    if constexpr (SharedPointer<T>) {
        return std::is_const_v<typename T::element_type>;
    } else {
        using Target = std::remove_pointer_t<T>;
        return std::is_pointer_v<T> && (std::is_function_v<Target> || std::is_const_v<Target>);
    }
}

template <class T>
constexpr ValueKind kind_of() {
    using enum ValueKind;
    if constexpr (std::same_as<T, bool>) {
        return flag;
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
        return integer;
    } else if constexpr (std::floating_point<T>) {
        return real;
    } else if constexpr (HasFields<T> && !Wrapper<T>) {
        return record;
    } else if constexpr (Wrapper<T> || SelfHashing<T> || points_at_constant<T>() ||
                         std::is_empty_v<T>) {
        return opaque;
    } else if constexpr (StringLike<T>) {
        return text;
    } else if constexpr (Keyed<T> || Listing<T> || Variant<T>) {
        return map;
    } else if constexpr (Range<T> || TupleLike<T> || Adaptor<T> || BitSet<T>) {
        return list;
    } else if constexpr (Optional<T>) {
        return optional;
    } else {
        return PlainAggregate<T> ? list : unseen;
    }
}

constexpr bool has_parts(ValueKind kind) {
    return kind >= ValueKind::record && kind <= ValueKind::optional;
}

/// Which part it is. A map's part comes with its key instead.
struct Position {
    std::size_t index = 0;
};

template <Adaptor T>
const auto& container_of(const T& adaptor) {
    struct Opened : T {
        static const auto& of(const T& closed) { return closed.*&Opened::c; }
    };
    return Opened::of(adaptor);
}

/// Calls `visit(Position, part)` or `visit(key, part)` for each part.
template <class T, class Visit>
void for_each_part(const T& value, Visit&& visit) {
    std::size_t index = 0;
    const auto each = [&](const auto&... parts) { (visit(Position{index++}, parts), ...); };
    if constexpr (HasFields<T>) {
        visit_fields(value, each);
    } else if constexpr (Keyed<T>) {
        for (const auto& [key, part] : value) visit(key, part);
    } else if constexpr (Listing<T>) {
        value.for_each(visit);
    } else if constexpr (Variant<T>) {
        std::visit([&](const auto& part) { visit(value.index(), part); }, value);
    } else if constexpr (Range<T>) {
        for (const auto& part : value) each(part);
    } else if constexpr (TupleLike<T>) {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            each(get<I>(value)...);
        }(so_many<std::tuple_size_v<T>>);
    } else if constexpr (Adaptor<T>) {
        for_each_part(container_of(value), visit);
    } else if constexpr (BitSet<T>) {
        while (index < value.size()) each(value.test(index));
    } else if constexpr (Optional<T>) {
        if (value) each(*value);
    } else {
        visit_members(value, each);
    }
}

/// Shows a table with gaps as a map from slot to row. `row(slot)` gives an optional or a pointer.
template <class Row>
struct SlotListing {
    using is_listing = void; // NOLINT(*-identifier-naming)

    std::size_t count = 0;
    Row row;

    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::size_t slot = 0; slot < count; ++slot) {
            if (const auto found = row(static_cast<std::uint32_t>(slot))) visit(slot, *found);
        }
    }
};

template <class Row>
SlotListing<Row> by_slot(std::size_t count, Row row) {
    return {count, row};
}

} // namespace detail
} // namespace troupe
