#pragma once

/// Describes a type's state, once, for all that reads it: the checksum, `--sync-test`, the overlay,
/// the rewind budget and the saves. Put it anywhere in the type, and list every field that is
/// state.
///
///     struct Farm {
///         int gold = 0;
///         std::vector<Plot> plots;
///         TROUPE_FIELDS(gold, plots)
///     };
///
/// A save knows a field by its name, less any `_` at the end. A type that is never saved can also
/// list calls of its own functions, such as `size()`.
#define TROUPE_FIELDS(...)                                                                         \
    friend struct ::troupe::detail::FieldAccess;                                                   \
    [[maybe_unused]] static constexpr const char* troupe_field_names() { return #__VA_ARGS__; }    \
    [[maybe_unused]] auto troupe_fields() {                                                        \
        return [&](auto&& troupe_visit) { troupe_visit(__VA_ARGS__); };                            \
    }                                                                                              \
    [[maybe_unused]] auto troupe_fields() const {                                                  \
        return [&](auto&& troupe_visit) { troupe_visit(__VA_ARGS__); };                            \
    }

namespace troupe {
namespace detail {

// The line may be in a private part of its type.
struct FieldAccess {
    template <class T>
    static constexpr auto names() -> decltype(T::troupe_field_names()) {
        return T::troupe_field_names();
    }
    template <class T, class Visit>
    static void visit(T& value, Visit& visit) {
        value.troupe_fields()(visit);
    }
};

} // namespace detail

/// A type with a `TROUPE_FIELDS` line.
template <class T>
concept HasFields = requires { detail::FieldAccess::names<T>(); };

/// Calls `visit(fields...)` once, with all the fields in the order of the line.
template <class T, class Visit>
void visit_fields(T& value, Visit&& visit) {
    detail::FieldAccess::visit(value, visit);
}

} // namespace troupe
