#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// What a `Storage` needs of the system. Each throws an Error that names the file.
namespace troupe::detail::disk {

// These three are on the disk when they return.
void write(const std::filesystem::path& path, std::string_view bytes);
/// In one step, and over any file that is there.
void rename(const std::filesystem::path& from, const std::filesystem::path& to);
void remove(const std::filesystem::path& path);

using Reader = std::string (*)(const std::filesystem::path&);
/// Calls `reader` once no other program has the file to itself.
std::string read(const std::filesystem::path& path, Reader reader);

/// A lock that running programs share. The system lets go of it however the process ends.
class FileLock {
public:
    /// Refuses a folder that cannot be written to.
    explicit FileLock(std::filesystem::path path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// False if another has it.
    bool try_lock();

private:
    std::filesystem::path path_;
    std::intptr_t handle_ = 0;
};

} // namespace troupe::detail::disk
