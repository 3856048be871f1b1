#pragma once

#include <troupe/core/hasher.hpp>

#include <map>
#include <memory>
#include <string>
#include <variant>

namespace troupe {

/// What a game keeps between runs: numbers, flags and text, by key. It is a cheap value, and part
/// of the game's state. `run` loads it, and stores the keys that each tick changed.
class Saves {
public:
    using Value = std::variant<std::int64_t, double, std::string>;
    using Table = std::map<std::string, Value, std::less<>>;

    /// For all keys and text together.
    static constexpr std::size_t max_bytes = std::size_t{16} << 20;
    /// Keys that begin with this hold the player's settings, such as controls.
    static constexpr std::string_view engine_prefix = "troupe.";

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

    template <class T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    void set(std::string_view key, T value) {
        using Stored = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;
        put(key, static_cast<Stored>(value));
    }
    void set(std::string_view key, std::string_view text) { put(key, std::string(text)); }

    void erase(std::string_view key);
    /// Erases the keys that begin with that. With no prefix, all but the player's settings.
    void clear(std::string_view prefix = "");
    /// In order of their keys.
    const Table& all() const;

    /// Equal for equal contents, and free to ask for.
    std::uint64_t digest() const { return digest_; }
    void hash(Hasher& hasher) const { hasher.add(digest_); }

private:
    const Value* find(std::string_view key) const;
    std::int64_t whole(std::string_view key) const;
    double real(std::string_view key) const;
    [[noreturn]] void refuse(std::string_view key) const;
    void put(std::string_view key, Value value);
    Table& own();

    std::shared_ptr<Table> table_; // shared between copies until one changes it
    std::uint64_t digest_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace troupe
