#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

inline constexpr std::uintmax_t max_file_size = std::uintmax_t{1} << 30;

/// All of a file. An error begins with the path, and says so if only letter case is wrong.
std::string read_file(const std::filesystem::path& path);

/// The same without its byte order mark. Refuses UTF-16, naming the cure.
std::string read_text_file(const std::filesystem::path& path);

/// Makes the folders that it needs.
void write_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace troupe
