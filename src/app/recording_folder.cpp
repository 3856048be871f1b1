#include "app/recording_folder.hpp"

#include "core/files.hpp"
#include "core/numbers.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <map>

namespace troupe::detail {
namespace {

namespace fs = std::filesystem;

/// The newest first.
auto recordings_in(const fs::path& folder) {
    std::map<std::uint32_t, fs::path, std::greater<>> runs;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const auto number = whole_number<std::uint32_t>(entry.path().stem().string());
        if (number && entry.path().extension() == ".rec") runs[*number] = entry.path();
    }
    return runs;
}

} // namespace

fs::path new_recording_in(const fs::path& folder) {
    std::error_code ignored; // opening the file reports it
    fs::create_directories(folder, ignored);
    const auto runs = recordings_in(folder);
    for (std::uint32_t number = runs.empty() ? 1 : runs.begin()->first + 1;; ++number) {
        fs::path path = folder / fmt::format("{:05}.rec", number);
        if (std::FILE* file = std::fopen(path.string().c_str(), "wx")) {
            std::fclose(file);
            return path;
        }
        if (errno != EEXIST) fail_to_write(path);
    }
}

void make_room_for(const fs::path& recording) {
    std::size_t count = 0;
    std::uintmax_t bytes = 0;
    for (const auto& [number, path] : recordings_in(recording.parent_path())) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(path, error);
        if (!error) bytes += size;
        if ((++count > most_recordings || bytes > most_recorded_bytes) && path != recording)
            fs::remove(path, error);
    }
}

} // namespace troupe::detail
