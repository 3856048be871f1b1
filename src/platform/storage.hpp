#pragma once

#include <filesystem>
#include <optional>
#include <string>

// What outlasts a run: files in the user's data folder, or a browser's local storage.
namespace troupe::detail {

/// `name` must be safe as the name of a folder.
std::filesystem::path data_folder(const std::string& name);

/// Where the running program is.
std::filesystem::path program_folder();

/// Empty if there is no such file.
std::optional<std::string> kept_file(const std::filesystem::path& path);

/// Whatever happens meanwhile, a power cut included, the file is afterwards the old or the new.
void keep_file(const std::filesystem::path& path, std::string_view bytes);

/// If the process crashes, it first writes this to standard error.
void say_on_crash(const std::string& words);

} // namespace troupe::detail
