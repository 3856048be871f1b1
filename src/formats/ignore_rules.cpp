#include "formats/ignore_rules.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace troupe::formats {
namespace {

constexpr std::size_t max_ignore_patterns = 10'000;
constexpr std::size_t max_pattern_bytes = 1000;

std::string_view without_blanks(std::string_view line) {
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        // Joining two files leaves a byte order mark, and pasting leaves spaces that do not break.
        for (const std::string_view blank : {" ", "\t", "\x1a", "\xc2\xa0", "\xef\xbb\xbf"}) {
            if (line.starts_with(blank)) line.remove_prefix(blank.size());
            if (line.ends_with(blank)) line.remove_suffix(blank.size());
        }
    }
    return line;
}

IgnorePattern parse_ignore_pattern(std::string text) {
    IgnorePattern pattern{.is_exception = text.starts_with('!')};
    if (pattern.is_exception || text.starts_with("\\!") || text.starts_with("\\#"))
        text.erase(0, 1);
    std::ranges::replace(text, '\\', '/');
    pattern.only_folders = text.ends_with('/');
    pattern.glob = split_for_glob(text);
    const bool is_anchored = text.find('/') < text.size() - 1;
    if (!pattern.glob.empty() && pattern.glob.back() == U"**") pattern.glob.emplace_back(U"*");
    if (!pattern.glob.empty() && !is_anchored) pattern.glob.insert(pattern.glob.begin(), U"**");
    return pattern;
}

Path whole_path(const Path& path) {
    const Path whole = std::filesystem::absolute(path / ".").lexically_normal();
    return whole.parent_path(); // without its last slash
}

} // namespace

std::vector<IgnorePattern> parse_ignore_file(std::string_view text) {
    if (text.find('\0') != std::string_view::npos)
        throw Error("is not plain text; save it as UTF-8");
    std::vector<IgnorePattern> patterns;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = without_blanks(text.substr(0, end));
        text.remove_prefix(
            std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (line.empty() || line.starts_with('#')) continue;
        if (line.size() > max_pattern_bytes || patterns.size() == max_ignore_patterns) {
            throw Error(fmt::format(
                "line {} passes the limit of 10,000 patterns of 1,000 bytes each", number));
        }
        patterns.push_back(parse_ignore_pattern(std::string(line)));
        patterns.back().line = number;
    }
    return patterns;
}

IgnoreRules::IgnoreRules(const Path& folder, FileSource& files)
    : folder_(whole_path(folder)), files_(files) {}

const std::vector<IgnorePattern>& IgnoreRules::patterns_in(const Path& folder) {
    if (const auto known = patterns_.find(folder); known != patterns_.end()) return known->second;
    const Path file = folder / file_name;
    files_.watch(file);
    std::error_code ignored;
    const std::string text = std::filesystem::exists(file, ignored) ? read_text_file(file) : "";
    return patterns_[folder] =
               at_place(one_line(file.generic_string()), [&] { return parse_ignore_file(text); });
}

// The nearest file decides, and in it the last line that matches.
std::optional<std::string> IgnoreRules::find_for_itself(const Path& path) {
    for (Path folder = path; folder.has_relative_path();) {
        folder = folder.parent_path();
        const std::vector<IgnorePattern>& patterns = patterns_in(folder);
        if (patterns.empty()) continue;
        const GlobPath names = split_for_glob(path.lexically_relative(folder).generic_string());
        for (const IgnorePattern& pattern : std::views::reverse(patterns)) {
            if (!matches_glob(pattern.glob, names)) continue;
            std::error_code ignored;
            if (pattern.only_folders && !std::filesystem::is_directory(path, ignored)) continue;
            if (pattern.is_exception) return {};
            return fmt::format("line {} of {}", pattern.line,
                               one_line((folder / file_name).generic_string()));
        }
    }
    return {};
}

std::optional<std::string> IgnoreRules::find(const Path& name) {
    Path path = folder_;
    for (const Path& part : name) {
        if (part.empty() || part == ".") continue;
        if (auto line = find_for_itself(path /= part)) return line;
    }
    return {};
}

std::set<Path> IgnoreRules::files_under(const Path& start) {
    return formats::files_under(
        start, [&](const Path& path) { return find_for_itself(whole_path(path)).has_value(); });
}

std::string IgnoreRules::cure_for(const Path& folder, const Path& file) {
    const std::string name =
        whole_path(file).lexically_relative(whole_path(folder)).generic_string();
    std::string pattern = "/";
    for (const char c : one_line(name)) {
        const bool is_special = c == '*' || c == '?' || c == '[';
        pattern += is_special ? std::string{'[', c, ']'} : std::string(1, c == '\\' ? '?' : c);
    }
    return fmt::format("; if the game does not use this file, leave it out with the line {} in {}",
                       pattern, one_line((folder / file_name).generic_string()));
}

} // namespace troupe::formats
