#pragma once

#include "formats/reading.hpp"

namespace troupe::formats {

struct FileReport {
    Path file;
    std::string kind{};
    std::int64_t levels = 0;
    std::int64_t tiles = 0;
    std::int64_t objects = 0;
    std::int64_t frames = 0;
    std::vector<std::string> faults{};
    std::vector<std::string> notes{};
};

/// Loads a file, or every asset in and below a folder, and finds all that is wrong.
std::vector<FileReport> check_assets(const Path& path);

} // namespace troupe::formats
