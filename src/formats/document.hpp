#pragma once

#include "core/files.hpp"

#include "formats/findings.hpp"

#include <troupe/core/geometry.hpp>
#include <troupe/gfx/color.hpp>

#include <nlohmann/json_fwd.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace troupe::formats {

/// No coordinate or size in any file may be larger. It keeps all arithmetic on them within an int.
inline constexpr int max_coordinate = 100'000'000;

/// A value in a parsed file, or the place where one is missing. It knows where it is, so each
/// getter's error names the file and the place. A getter with no default refuses a missing value.
/// Numbers and flags may be written as text, as XML has them.
class Node {
public:
    /// The root of a tree. An object in it may give its line in the file as "@line".
    Node(const std::filesystem::path& file, nlohmann::json&& tree);

    /// False if missing or null.
    explicit operator bool() const;
    bool is_object() const;
    bool is_array() const;
    bool is_text() const;
    bool is_flag() const;

    Node operator[](std::string_view key) const;
    Node operator[](std::size_t index) const;
    /// This, unless it is missing.
    Node or_else(const Node& other) const { return *this ? *this : other; }
    /// Of an array; 0 if missing.
    std::size_t size() const;
    std::vector<std::string> keys() const;
    /// A fault for each key that is not one of these, with the nearest that is.
    void allow_keys(const std::vector<std::string>& known, Findings& findings) const;

    struct Iterator {
        const Node* array;
        std::size_t index;

        Node operator*() const { return (*array)[index]; }
        Iterator& operator++() {
            ++index;
            return *this;
        }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }

    const std::string& text() const;
    std::string text(std::string_view otherwise) const;
    /// Text, or a number as it would be written.
    std::string label() const;
    std::vector<std::string> texts() const;
    bool flag(bool otherwise) const;
    double any_number() const;
    /// Within `max_coordinate` of zero.
    double number() const;
    double number(double otherwise) const { return *this ? number() : otherwise; }
    std::int64_t whole_in(std::int64_t low, std::int64_t high) const;
    int whole() const { return static_cast<int>(whole_in(-max_coordinate, max_coordinate)); }
    int whole(int otherwise) const { return *this ? whole() : otherwise; }
    /// A whole number from `low` up.
    int at_least(int low) const { return static_cast<int>(whole_in(low, max_coordinate)); }
    /// An array of from `least` to `most` numbers, padded with zeros to `most`.
    std::vector<double> numbers(std::size_t least, std::size_t most) const;
    Vec2 pair() const;
    Vec2 pair(Vec2 otherwise) const { return *this ? pair() : otherwise; }
    /// "#RRGGBB" or "#AARRGGBB", with or without the "#".
    Color color(Color otherwise) const;
    /// The index of its text among the choices; 0 if missing.
    std::size_t choice(const std::vector<std::string>& choices) const;
    /// An array of unsigned 32-bit numbers, read quickly.
    std::vector<std::uint32_t> words() const;
    /// The file that its text names.
    std::filesystem::path file_named() const;

    const std::filesystem::path& file() const;
    /// "level.tmx:12" for XML, "level.tmj: layers[0].width" for JSON.
    std::string place() const;
    [[noreturn]] void fail(const std::string& why) const;

private:
    struct Document;

    Node child(const nlohmann::json* value, const std::string& step) const;
    [[noreturn]] void expected(std::string_view what) const;

    std::shared_ptr<const Document> document_;
    const nlohmann::json* value_;
    std::string path_;
    int line_ = 0;
    int depth_ = 0;
};

/// Parses JSON, which may have comments.
Node parse_json(const std::filesystem::path& file, std::string_view text);

/// Calls `visit(depth, key)` for each key of valid JSON in the order written, and refuses a key
/// that stands twice in one object, advising `cure`. For files that people type, and those where
/// order matters.
void walk_keys(const std::filesystem::path& file, std::string_view text, std::string_view cure,
               const std::function<void(std::size_t, const std::string&)>& visit = {});

/// Reads and parses a JSON object that a person may have typed.
Node read_typed_json(const std::filesystem::path& file, FileSource& files = FileSource::disk());

} // namespace troupe::formats
