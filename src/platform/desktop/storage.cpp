#include "platform/storage.hpp"

#include "core/files.hpp"
#include "platform/desktop/disk.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <unistd.h>

#include <fstream>
#include <thread>

namespace troupe::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_ending = ".draft";

std::string start_of_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string start(slot_start_bytes, '\0');
    file.read(start.data(), static_cast<std::streamsize>(start.size()));
    if (!file && !file.eof()) throw Error(one_line(path.string()) + ": cannot be read");
    start.resize(static_cast<std::size_t>(file.gcount()));
    return start;
}

void wait_for(disk::FileLock& lock, const fs::path& folder) {
    using namespace std::chrono_literals;
    // A copy that is stopped in a debugger must not keep this one from quitting.
    const auto end = std::chrono::steady_clock::now() + 10s;
    while (!lock.try_lock()) {
        if (std::chrono::steady_clock::now() > end)
            throw Error(one_line(folder.string()) + ": another copy of the game has it locked");
        std::this_thread::sleep_for(2ms);
    }
}

class FolderFiles final : public StoredFiles {
public:
    explicit FolderFiles(fs::path folder) : folder_(std::move(folder)) {}

    std::string place_of(const std::string& name) const override {
        return (folder_ / name).string();
    }

    std::optional<std::string> read(const std::string& name) const override {
        return read_with(name, read_file);
    }

    std::vector<std::string> slot_files() const override {
        std::vector<std::string> names;
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
            std::string name = entry.path().filename().string();
            if (name.starts_with(slot_prefix)) names.push_back(std::move(name));
        }
        return names;
    }

    std::optional<std::string> read_start(const std::string& name) const override {
        return read_with(name, start_of_file);
    }

    void write(const std::string& name, std::string_view bytes) override {
        fs::path draft = folder_ / (name + "." + std::to_string(getpid()));
        draft += draft_ending;
        disk::write(draft, bytes);
        disk::rename(draft, folder_ / name);
    }

    void remove(const std::string& name) override { disk::remove(folder_ / name); }

    void set_aside(const std::string& name) override {
        fs::path aside = folder_ / (name + ".damaged");
        std::error_code ignored;
        for (int number = 2; fs::exists(fs::symlink_status(aside, ignored)); ++number)
            aside = folder_ / (name + ".damaged." + std::to_string(number));
        disk::rename(folder_ / name, aside);
    }

    void edit(const Storage::Edit& edit) {
        std::error_code error;
        fs::create_directories(folder_, error);
        if (error) {
            errno = error.default_error_condition().value();
            fail_to_write(folder_);
        }
        disk::FileLock lock(folder_ / "lock");
        wait_for(lock, folder_);
        remove_drafts(); // of a run that was killed
        try {
            edit(*this);
        } catch (...) {
            remove_drafts(); // which may be what fills the disk
            throw;
        }
    }

private:
    std::optional<std::string> read_with(const std::string& name, disk::Reader reader) const {
        std::error_code error;
        const fs::file_status status = fs::status(folder_ / name, error);
        if (status.type() == fs::file_type::not_found) return {};
        // A folder or a pipe in a file's place holds nothing now, and never will.
        if (!error && !fs::is_regular_file(status)) return "";
        return disk::read(folder_ / name, reader);
    }

    void remove_drafts() const {
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder_, ignored)) {
            if (entry.path().extension() == draft_ending) fs::remove(entry.path(), ignored);
        }
    }

    fs::path folder_;
};

class FolderStorage final : public Storage {
public:
    explicit FolderStorage(const fs::path& folder) : files_(folder) {}

    const StoredFiles& files() const override { return files_; }
    std::future<void> edit(Edit edit) override {
        return std::async(std::launch::async, &FolderFiles::edit, files_, std::move(edit));
    }
    std::future<void> read(Read read) override {
        return std::async(std::launch::async, std::move(read), files_);
    }

private:
    FolderFiles files_;
};

} // namespace

std::unique_ptr<Storage> open_storage(const fs::path& folder) {
    return std::make_unique<FolderStorage>(folder);
}

} // namespace troupe::detail
