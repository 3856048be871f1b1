#pragma once

#include <troupe/core/error.hpp>
#include <troupe/core/value.hpp>

#include <limits>

// Values as bytes that name their fields, so that a later version of a type can read them.
// docs/files.md has the format.
namespace troupe {

namespace detail {

/// Where `read_value` gets its values. Each call takes the next one, and throws an Error that gives
/// its path if it is of another kind.
class ValueSource {
public:
    virtual ~ValueSource() = default;

    /// As two's complement.
    virtual std::uint64_t integer(std::int64_t lowest, std::uint64_t highest) = 0;
    virtual double real() = 0;
    virtual std::string text() = 0;
    /// Whether the next value was typed as text that begins with "#", as a colour may be.
    virtual bool is_hex() { return false; }
    /// Takes the next value only if it is an empty optional.
    virtual bool nothing() = 0;
    /// Calls `read(index)` for each item, and refuses more than `most`.
    virtual void list(std::size_t most, Callback<std::size_t> read) = 0;
    /// Calls `read()` for each entry, which takes a key and then a value.
    virtual void map(Callback<> read) = 0;
    /// Calls `read(index)` for each stored field that has one of the names, and skips the others.
    virtual void record(const char* field_names, Callback<std::size_t> read) = 0;
};

template <class T>
void read_value(ValueSource& source, T& value);

template <class T>
T read_new(ValueSource& source) {
    T value = T();
    read_value(source, value);
    return value;
}

/// Reads into the part at that index.
inline auto read_nth(ValueSource& source, std::size_t wanted) {
    return [&source, wanted](auto&... parts) {
        std::size_t index = 0;
        ((index++ == wanted ? read_value(source, parts) : void()), ...);
    };
}

template <class T>
void read_list(ValueSource& source, T& value) {
    constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
    if constexpr (TupleLike<T>) {
        source.list(std::tuple_size_v<T>, [&](std::size_t index) {
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                read_nth(source, index)(get<I>(value)...);
            }(so_many<std::tuple_size_v<T>>);
        });
    } else if constexpr (BitSet<T>) {
        source.list(value.size(),
                    [&](std::size_t index) { value[index] = read_new<bool>(source); });
    } else if constexpr (Adaptor<T>) {
        value = T();
        source.list(unlimited,
                    [&](std::size_t) { value.push(read_new<typename T::value_type>(source)); });
    } else if constexpr (requires { value.clear(); }) {
        value.clear();
        source.list(unlimited, [&](std::size_t) {
            value.insert(value.end(), read_new<typename T::value_type>(source));
        });
    } else {
        static_assert(Range<T>, "a struct that is saved needs a TROUPE_FIELDS line");
        source.list(std::size(value), [&](std::size_t index) { read_value(source, value[index]); });
    }
}

template <class T>
void read_map(ValueSource& source, T& value) {
    if constexpr (Variant<T>) {
        constexpr std::size_t count = std::variant_size_v<T>;
        source.map([&] {
            const std::uint64_t index = source.integer(0, count - 1);
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                ((I == index ? read_value(source, value.template emplace<I>()) : void()), ...);
            }(so_many<count>);
        });
    } else {
        static_assert(Keyed<T>, "this type cannot be saved");
        value.clear();
        source.map([&] {
            auto key = read_new<typename T::key_type>(source);
            value.emplace(std::move(key), read_new<typename T::mapped_type>(source));
        });
    }
}

template <class T>
void read_value(ValueSource& source, T& value) {
    if constexpr (requires { T::from_hex(""); }) {
        if (source.is_hex()) {
            const std::optional<T> parsed = T::from_hex(source.text());
            if (!parsed) throw Error("is not a colour such as #ff8000");
            value = *parsed;
            return;
        }
    }
    using enum ValueKind;
    constexpr ValueKind kind = kind_of<T>();
    if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(read_new<std::underlying_type_t<T>>(source));
    } else if constexpr (kind == flag || kind == integer) {
        using Limits =
            std::numeric_limits<std::conditional_t<std::same_as<T, char>, std::uint8_t, T>>;
        value = static_cast<T>(source.integer(Limits::min(), Limits::max()));
    } else if constexpr (kind == real) {
        value = static_cast<T>(source.real());
    } else if constexpr (std::same_as<T, std::string>) {
        value = source.text();
    } else if constexpr (kind == record) {
        source.record(FieldAccess::names<T>(),
                      [&](std::size_t index) { visit_fields(value, read_nth(source, index)); });
    } else if constexpr (kind == list) {
        read_list(source, value);
    } else if constexpr (kind == map) {
        read_map(source, value);
    } else if constexpr (kind == optional) {
        using Held = std::remove_cvref_t<decltype(*value)>;
        value = source.nothing() ? T() : T(read_new<Held>(source));
    } else {
        static_assert(std::is_empty_v<T>,
                      "only numbers, enums, std::string, standard containers and types with a "
                      "TROUPE_FIELDS line can be saved: not a Stage, a pointer or a view");
        source.nothing();
    }
}

std::string encode_value(Value value);
void decode_value(std::string_view bytes, const std::string& root, Callback<ValueSource&> read);

} // namespace detail

/// The value as bytes, the same on every platform.
template <class T>
std::string encode(const T& value) {
    [[maybe_unused]] constexpr auto must_be_readable = &detail::read_value<T>;
    return detail::encode_value(Value::of(value));
}

/// What `encode` wrote, for this or another version of the type. A field that the bytes lack keeps
/// its value in `start`, and one that the type lacks is skipped. A field of another type, or
/// damaged bytes, throw an Error with the path from `root`.
template <class T>
T decode(std::string_view bytes, const std::string& root, T start = T()) {
    detail::decode_value(bytes, root,
                         [&](detail::ValueSource& source) { detail::read_value(source, start); });
    return start;
}

} // namespace troupe
