#include "app/recording_folder.hpp"

#include "core/files.hpp"
#include "core/numbers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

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
        // Not fopen's "x", which Windows' own C library lacks.
        const int file = open(path.string().c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0) {
            close(file);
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
