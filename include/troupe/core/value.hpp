#pragma once

#include <troupe/core/detail/callback.hpp>
#include <troupe/core/hasher.hpp>

#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// About how many bytes a copy of the value takes from the heap. What copies share counts for
/// nothing. A type that knows better has a `std::size_t heap_bytes() const`.
template <class T>
std::size_t heap_bytes_of(const T& value);

/// Reads any value by its description, with no need to know its type. It is a passing view.
class Value {
public:
    struct Part;
    /// A number, a flag or text, whichever the kind says. `bits` is an integer's two's complement.
    struct Scalar {
        std::uint64_t bits = 0;
        bool negative = false;
        double real = 0;
        std::string_view text{};
    };

    /// Of nothing.
    Value() : Value(of(nothing)) {}
    template <class T>
    static Value of(const T& value) {
        if constexpr (detail::Wrapper<T>) {
            return value.described();
        } else {
            return {static_cast<const void*>(&value), &type_of<T>};
        }
    }

    /// Shows `subject` as `View{subject}` describes it: for state that is laid out for speed.
    template <class View, class Subject>
    static Value through(const Subject& subject) {
        return {&subject, &view_of<View, Subject>};
    }

    ValueKind kind() const { return type_->kind; }
    const std::type_info& type() const { return *type_->info; }
    /// Zero and empty for a value that has parts.
    Scalar scalar() const { return type_->scalar(at_); }
    /// The text of its `TROUPE_FIELDS` line, if it is a record.
    const char* field_names() const { return type_->field_names; }
    /// Each part is valid only during its call, since it may have been worked out for it.
    void for_each_part(detail::Callback<const Part&> visit) const { type_->parts(at_, visit); }

    void hash(Hasher& hasher) const { type_->hash(at_, hasher); }
    std::size_t heap_bytes() const { return type_->heap_bytes(at_); }

private:
    struct Type {
        ValueKind kind;
        const std::type_info* info;
        const char* field_names;
        Scalar (*scalar)(const void*);
        void (*parts)(const void*, detail::Callback<const Part&>);
        void (*hash)(const void*, Hasher&);
        std::size_t (*heap_bytes)(const void*);
    };

    Value(const void* at, const Type* type) : at_(at), type_(type) {}

    template <class T>
    static Scalar scalar_of(const void* at);
    template <class T>
    static void parts_of(const void* at, detail::Callback<const Part&> visit);
    template <class T>
    static constexpr const char* names_of() {
        if constexpr (HasFields<T>) return detail::FieldAccess::names<T>();
        return "";
    }
    template <class T>
    static void hash_at(const void* at, Hasher& hasher) {
        hasher.add(*static_cast<const T*>(at));
    }
    template <class T>
    static std::size_t heap_bytes_at(const void* at) {
        return heap_bytes_of(*static_cast<const T*>(at));
    }

    template <class T>
    static constexpr Type type_of{detail::kind_of<T>(), &typeid(T), names_of<T>(),   scalar_of<T>,
                                  parts_of<T>,          hash_at<T>, heap_bytes_at<T>};
    template <class View, class Subject, auto Call, class... Arguments>
    static auto call_on_view(const void* at, Arguments... arguments) {
        const View view{*static_cast<const Subject*>(at)};
        return Call(&view, arguments...);
    }
    template <class View, class Subject>
    static constexpr Type view_of{
        ValueKind::record,
        &typeid(View),
        names_of<View>(),
        scalar_of<std::monostate>,
        call_on_view<View, Subject, parts_of<View>, detail::Callback<const Part&>>,
        call_on_view<View, Subject, hash_at<View>, Hasher&>,
        call_on_view<View, Subject, heap_bytes_at<View>>};
    static constexpr std::optional<bool> nothing{};

    const void* at_;
    const Type* type_;
};

/// A field of a record, an item of a list or an entry of a map.
struct Value::Part {
    /// Its place among the parts, from 0.
    std::size_t index = 0;
    /// Only in a map.
    const Value* key = nullptr;
    Value value;
};

/// "Farm", with no namespace of the engine's.
std::string name_of(const std::type_info& type);

/// On one line, and cut short if it is long: `{x: 3, y: 4}`.
std::string to_text(Value value);

/// The path to the first part that differs, and both its values: `Farm.plots[12].water: 3 and 4`.
/// The path begins with `root`. Empty if the two have the same checksum.
std::optional<std::string> first_difference(Value a, Value b, const std::string& root);

/// A tree of the value's parts, a line each, as deep as fits in that many lines of that width.
std::vector<std::string> outline(Value value, std::size_t lines, std::size_t width);

template <class T>
Value::Scalar Value::scalar_of(const void* at) {
    [[maybe_unused]] const T& value = *static_cast<const T*>(at);
    constexpr ValueKind kind = detail::kind_of<T>();
    if constexpr (std::is_enum_v<T>) {
        const auto number = static_cast<std::underlying_type_t<T>>(value);
        return scalar_of<std::underlying_type_t<T>>(&number);
    } else if constexpr (std::same_as<T, char>) {
        return {.bits = static_cast<unsigned char>(value)};
    } else if constexpr (std::signed_integral<T>) {
        return {.bits = static_cast<std::uint64_t>(value), .negative = value < 0};
    } else if constexpr (std::integral<T>) {
        return {.bits = value};
    } else if constexpr (kind == ValueKind::real) {
        return {.real = static_cast<double>(value)};
    } else if constexpr (kind == ValueKind::text) {
        return {.text = value};
    } else {
        return {};
    }
}

template <class T>
void Value::parts_of([[maybe_unused]] const void* at,
                     [[maybe_unused]] detail::Callback<const Part&> visit) {
    if constexpr (detail::has_parts(detail::kind_of<T>())) {
        std::size_t index = 0;
        const auto each = [&]<class Key>(const Key& key, const auto& part) {
            if constexpr (std::same_as<Key, detail::Position>) {
                visit({index++, nullptr, of(part)});
            } else {
                const Value shown = of(key);
                visit({index++, &shown, of(part)});
            }
        };
        detail::for_each_part(*static_cast<const T*>(at), each);
    }
}

template <class T>
std::size_t heap_bytes_of([[maybe_unused]] const T& value) {
    if constexpr (requires { value.heap_bytes(); }) {
        return value.heap_bytes();
    } else if constexpr (detail::Wrapper<T>) {
        return value.described().heap_bytes();
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        return 0;
    } else {
        std::size_t bytes = 0;
        if constexpr (detail::Range<T> && requires { T().clear(), value.size(); }) {
            constexpr std::size_t links = requires { value[0]; } && !detail::Keyed<T> ? 0 : 4;
            bytes = value.size() * (sizeof(typename T::value_type) + links * sizeof(void*));
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) return bytes;
        }
        if constexpr (detail::has_parts(detail::kind_of<T>())) {
            detail::for_each_part(value, [&](const auto& key, const auto& part) {
                bytes += heap_bytes_of(key) + heap_bytes_of(part);
            });
        }
        return bytes;
    }
}

} // namespace troupe
