#include "formats/aseprite/frame_names.hpp"

#include "core/numbers.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::formats::aseprite {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
/// Of a longer name only the end is read, where the tag and the number usually are.
constexpr std::size_t longest_frame_name = 256;

bool is_digit_of_name(char c) { return c >= '0' && c <= '9'; }
bool is_letter_of_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80) != 0;
}

/// Whether a word can begin or end just before that place. "run" ends in "run2", but not in "runs".
bool is_word_edge(std::string_view text, std::size_t at) {
    if (at == 0 || at == text.size()) return true;
    const char before = text[at - 1];
    const char after = text[at];
    if (before >= 'a' && before <= 'z' && after >= 'A' && after <= 'Z') return true;
    return !(is_letter_of_name(before) && is_letter_of_name(after)) &&
           !(is_digit_of_name(before) && is_digit_of_name(after));
}

std::string words_of(std::string_view text) {
    std::string words;
    for (const char c : text) {
        const bool is_gap = !is_letter_of_name(c) && !is_digit_of_name(c);
        if (!is_gap || (!words.empty() && words.back() != ' ')) words += is_gap ? ' ' : c;
    }
    if (words.ends_with(' ')) words.pop_back();
    return words;
}

} // namespace

WordFinder::WordFinder(std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (!name.empty() && name.size() <= longest_frame_name)
            by_length_[name.size()].push_back(name);
    }
    for (auto& [length, same] : by_length_) std::ranges::sort(same);
}

std::string WordFinder::take_from(std::string& text) const {
    for (const auto& [length, names] : by_length_) {
        for (std::size_t end = text.size(); end >= length; --end) {
            const std::size_t at = end - length;
            const std::string_view word = std::string_view(text).substr(at, length);
            if (!is_word_edge(text, at) || !is_word_edge(text, end) ||
                !std::binary_search(names.begin(), names.end(), word)) {
                continue;
            }
            std::string found(word);
            text.replace(at, length, " ");
            return found;
        }
    }
    return {};
}

FrameName parse_frame_name(std::string name, const WordFinder& tags, const WordFinder& layers) {
    name.erase(0, name.size() - std::min(name.size(), longest_frame_name));
    bool has_extension = false;
    for (const std::string_view ending : {".aseprite", ".ase", ".png", ".gif"}) {
        if (has_extension || !lower_case(name).ends_with(ending)) continue;
        name.resize(name.size() - ending.size());
        has_extension = true;
    }
    FrameName parts;
    const auto take_number = [&](std::size_t end) {
        const std::size_t start = name.find_last_not_of(decimal_digits, end - 1) + 1;
        const auto number = whole_number<int>(std::string_view(name).substr(start, end - start));
        if (number && *number < 1'000'000) parts.number = number;
        if (parts.number) name.replace(start, end - start, " ");
    };
    // The default's own marks are surer than a search for words.
    const std::size_t space = name.find_last_not_of(decimal_digits);
    if (has_extension && space != std::string::npos && space + 1 < name.size() &&
        name[space] == ' ') {
        parts.is_default = name[space + 1] != '0' || space + 2 == name.size();
        take_number(name.size());
    }
    const std::size_t hash = name.find(" #");
    const std::size_t open = name.find(" (");
    const std::size_t close = name.rfind(')', hash);
    if (hash != std::string::npos) {
        std::string rest = name.substr(hash + 2);
        parts.tag = tags.take_from(rest);
        name.replace(hash, std::string::npos, " " + rest);
    }
    if (open < close && close != std::string::npos) {
        parts.layer = name.substr(open + 2, close - open - 2);
        name.replace(open, close + 1 - open, " ");
    }
    if (hash == std::string::npos) parts.tag = tags.take_from(name);
    if (parts.layer.empty()) parts.layer = layers.take_from(name);
    if (const std::size_t last = name.find_last_of(decimal_digits);
        !parts.number && last != std::string::npos) {
        take_number(last + 1);
    }
    parts.title = words_of(name);
    return parts;
}

} // namespace troupe::formats::aseprite
