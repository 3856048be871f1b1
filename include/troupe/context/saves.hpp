#pragma once

#include <troupe/context/save_table.hpp>
#include <troupe/core/encoding.hpp>

namespace troupe {

namespace detail {
template <class T>
concept Compound = !std::is_arithmetic_v<T> && !std::is_enum_v<T> &&
                   !std::convertible_to<const T&, std::string_view>;
}

/// What a game keeps between runs: numbers, flags, text, structs and containers, by key. It is a
/// cheap value, and part of the game's state. `run` loads it, and stores the keys that each tick
/// changed.
class Saves {
public:
    using Table = detail::SaveTable;
    /// A whole number, a real one, text, or an `Encoded` struct or container.
    using Stored = Table::Stored;
    using Encoded = Table::Encoded;

    /// For all keys and text together.
    static constexpr std::size_t max_bytes = std::size_t{16} << 20;

    bool has(std::string_view key) const { return find(key) != nullptr; }

    /// The key's value as the type of `otherwise`, which it gives if there is none. Refuses a value
    /// that the type cannot hold.
    template <class T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    T get(std::string_view key, T otherwise) const {
        if (!has(key)) return otherwise;
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(get(key, std::underlying_type_t<T>()));
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(real(key));
        } else {
            const std::int64_t value = whole(key);
            if (static_cast<std::int64_t>(static_cast<T>(value)) != value) refuse(key);
            return static_cast<T>(value);
        }
    }
    std::string get(std::string_view key, std::string_view otherwise) const;
    /// For a struct with a `TROUPE_FIELDS` line, or a standard container. Fields are matched by
    /// name: one that the save lacks keeps its value in `otherwise`. A refusal gives the path.
    template <detail::Compound T>
    T get(std::string_view key, T otherwise) const {
        if (!has(key)) return otherwise;
        return decode(encoded(key), path_of(key), std::move(otherwise));
    }

    template <class T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    void set(std::string_view key, T value) {
        using Number = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;
        put(key, static_cast<Number>(value));
    }
    void set(std::string_view key, std::string_view text) { put(key, std::string(text)); }
    template <detail::Compound T>
    void set(std::string_view key, const T& value) {
        put(key, Encoded{encode(value)});
    }
    /// For a value that `all` gave.
    void put(std::string_view key, Stored value);

    void erase(std::string_view key);
    /// Erases the keys that begin with that. With no prefix, all.
    void clear(std::string_view prefix = "");
    /// Pairs of a key and its value, in order of their keys.
    const Table& all() const { return table_; }

    /// What counts against `max_bytes`.
    std::size_t bytes() const { return bytes_; }
    /// Equal for equal contents, and free to ask for.
    std::uint64_t digest() const { return digest_; }
    void hash(Hasher& hasher) const { hasher.add(digest_); }

private:
    const Stored* find(std::string_view key) const { return table_.value_of(key); }
    std::int64_t whole(std::string_view key) const;
    double real(std::string_view key) const;
    std::string_view encoded(std::string_view key) const;
    static std::string path_of(std::string_view key);
    [[noreturn]] void refuse(std::string_view key) const;

    Table table_;
    std::uint64_t digest_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace troupe
