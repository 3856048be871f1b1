#pragma once

#include <troupe/core/byte_source.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

inline constexpr std::uintmax_t max_file_size = std::uintmax_t{1} << 30;

/// All of a file. An error begins with the path, and says so if only letter case is wrong.
std::string read_file(const std::filesystem::path& path);

/// The same without its byte order mark. Refuses UTF-16, naming the cure.
std::string read_text_file(const std::filesystem::path& path);

/// A file of any size, which stays open.
std::unique_ptr<ByteSource> open_file(const std::filesystem::path& path);

/// Where a reader gets its files. A loader hands it one that notes what an asset depends on.
class FileSource {
public:
    virtual ~FileSource() = default;
    /// Reads them and no more.
    static FileSource& disk();

    virtual std::string bytes(const std::filesystem::path& path) { return read_file(path); }
    /// Says that an asset depends on whether a file exists, or on which files a folder holds.
    virtual void watch(const std::filesystem::path& /*path*/) {}
    /// As `read_text_file`.
    std::string text(const std::filesystem::path& path);
};

/// Makes the folders that it needs.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws "PATH: cannot be written", with the reason that the system last gave.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

} // namespace troupe
