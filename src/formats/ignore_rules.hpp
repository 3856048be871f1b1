#pragma once

#include "formats/glob.hpp"
#include "formats/reading.hpp"

namespace troupe::formats {

/// One line of an ignore file.
struct IgnorePattern {
    GlobPath glob{};
    bool is_exception = false;
    bool only_folders = false;
    int line = 0;
};

/// Refuses more than 10,000 patterns, and one of more than 1,000 bytes.
std::vector<IgnorePattern> parse_ignore_file(std::string_view text);

/// What the ignore files in, above and below a folder leave out of it. docs/shipping.md has the
/// rules.
class IgnoreRules {
public:
    static constexpr const char* file_name = ".troupeignore";

    /// `files` is told to watch each ignore file, and each place where one could be.
    explicit IgnoreRules(const Path& folder, FileSource& files = FileSource::disk());

    /// The file and the line that leave out a name in the folder, if any does.
    std::optional<std::string> find(const Path& name);
    /// As `formats::files_under`, of the folder or one in it, less what is left out.
    std::set<Path> files_under(const Path& start);
    /// Has the ignore files read again.
    void forget() { patterns_.clear(); }

    /// What follows the fault of a file that stops an export: the line that leaves it out.
    static std::string cure_for(const Path& folder, const Path& file);

private:
    const std::vector<IgnorePattern>& patterns_in(const Path& folder);
    std::optional<std::string> find_for_itself(const Path& path);

    Path folder_;
    FileSource& files_;
    std::map<Path, std::vector<IgnorePattern>> patterns_;
};

} // namespace troupe::formats
