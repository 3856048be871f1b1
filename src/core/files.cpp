#include "core/files.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <utility>
#include <vector>

namespace troupe {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, const std::string& why) {
    throw Error(one_line(path.generic_string()) + ": " + why);
}

std::string last_os_error() { return lower_case(std::generic_category().message(errno)); }

// A level made on Windows or macOS finds its files there whatever their case.
std::optional<fs::path> in_other_case(const fs::path& path) {
    std::error_code ignored;
    fs::path found;
    for (const fs::path& part : path) {
        const fs::path folder = found.empty() ? "." : found;
        fs::path next = found / part;
        if (!fs::exists(next, ignored)) {
            for (const auto& entry : fs::directory_iterator(folder, ignored)) {
                const fs::path name = entry.path().filename();
                if (is_same_name(name.string(), part.string())) next = found / name;
            }
        }
        if (!fs::exists(next, ignored)) return {};
        found = next;
    }
    return found;
}

// A misspelt name is likelier than a lost file.
std::string hint_for(const fs::path& missing) {
    if (missing.empty()) return "";
    if (const auto other = in_other_case(missing)) {
        return ", but " + quote(other->generic_string()) +
               " differs only in letter case; rename one to match";
    }
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(missing.parent_path() / ".", ignored)) {
        if (entry.path().extension() == missing.extension())
            names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    const auto near = near_miss(missing.stem().string(), names);
    return near ? "; did you mean " + quote(*near + missing.extension().string()) + "?" : "";
}

fs::file_status status_of_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) fail(path, "no such file" + hint_for(path));
    if (error) fail(path, lower_case(error.message()));
    if (fs::is_directory(status)) fail(path, "is a folder, not a file");
    return status;
}

class OpenFile final : public ByteSource {
public:
    explicit OpenFile(const fs::path& path) : file_(path, std::ios::binary | std::ios::ate) {
        if (!file_) fail(path, last_os_error());
        size_ = static_cast<std::uint64_t>(std::streamoff(file_.tellg()));
    }

    std::uint64_t size() const override { return size_; }
    void read(std::uint64_t offset, std::span<char> into) override {
        file_.clear();
        file_.seekg(static_cast<std::streamoff>(offset));
        if (file_.read(into.data(), static_cast<std::streamsize>(into.size()))) return;
        throw Error(file_.eof() ? "has been cut off since it was opened"
                                : "cannot be read: " + last_os_error());
    }

private:
    std::ifstream file_;
    std::uint64_t size_ = 0;
};

} // namespace

std::unique_ptr<ByteSource> open_file(const fs::path& path) {
    status_of_file(path);
    return std::make_unique<OpenFile>(path);
}

std::string read_file(const fs::path& path) {
    const fs::file_status status = status_of_file(path);
    std::error_code error;
    const std::string too_big = "is larger than the limit of 1 GiB";
    if (fs::is_regular_file(status) && fs::file_size(path, error) > max_file_size) {
        fail(path, too_big);
    }

    std::ifstream file(path, std::ios::binary);
    if (!file) fail(path, last_os_error());
    std::string bytes;
    // In blocks, because a pipe has no size.
    for (std::string block(1 << 16, '\0'); file;) {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
        if (bytes.size() > max_file_size) fail(path, too_big);
    }
    if (file.bad()) fail(path, last_os_error());
    return bytes;
}

std::string read_text_file(const fs::path& path) { return FileSource::disk().text(path); }

FileSource& FileSource::disk() {
    static FileSource plain;
    return plain;
}

std::string FileSource::text(const fs::path& path) {
    std::string text = bytes(path);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        fail(path, "is UTF-16; save it as UTF-8");
    }
    return text;
}

void write_file(const fs::path& path, std::string_view bytes) {
    std::error_code ignored; // opening the file reports it
    fs::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) fail_to_write(path);
}

void fail_to_write(const fs::path& path) { fail(path, "cannot be written: " + last_os_error()); }

} // namespace troupe
