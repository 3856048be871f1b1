#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::formats::aseprite {

/// What a frame's name in a sheet says. By default it is "TITLE (LAYER) #TAG NUMBER.aseprite", with
/// only the parts that vary, but the artist may choose any order and any punctuation.
struct FrameName {
    /// The words that are left, which tell one sprite from another.
    std::string title{};
    std::string layer{};
    std::string tag{};
    std::optional<int> number{};
    /// It ends as the default does, and so counts from 0.
    bool is_default = false;
};

/// Finds any of a set of names in a text, as whole words.
class WordFinder {
public:
    explicit WordFinder(std::span<const std::string> names);

    /// Blanks the longest that is there, or the last of those, and gives it. Empty if none is.
    std::string take_from(std::string& text) const;

private:
    std::map<std::size_t, std::vector<std::string>, std::greater<>> by_length_; // each sorted
};

FrameName parse_frame_name(std::string name, const WordFinder& tags, const WordFinder& layers);

} // namespace troupe::formats::aseprite
