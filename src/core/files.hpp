#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace troupe {

inline constexpr std::uintmax_t max_file_size = std::uintmax_t{1} << 30;

/// All of a file. An error begins with the path, and says so if only letter case is wrong.
std::string read_file(const std::filesystem::path& path);

/// The same without its byte order mark. Refuses UTF-16, naming the cure.
std::string read_text_file(const std::filesystem::path& path);

/// While one lives, it hears of each file that this thread tries to read: how a loader learns what
/// its readers depend on.
class ReadListener {
public:
    using Before = std::function<void(const std::filesystem::path&)>;
    using After = std::function<void(const std::filesystem::path&, std::string_view bytes)>;

    ReadListener(Before before, After after);
    ReadListener(const ReadListener&) = delete;
    ReadListener& operator=(const ReadListener&) = delete;
    ~ReadListener();

private:
    friend std::string read_file(const std::filesystem::path& path);

    Before before_;
    After after_;
    const ReadListener* outer_;
};

/// Makes the folders that it needs.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws "PATH: cannot be written", with the reason that the system last gave.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

} // namespace troupe
