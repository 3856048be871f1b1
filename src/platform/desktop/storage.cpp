#include "platform/storage.hpp"

#include "core/files.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace troupe::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_ending = ".draft";

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags)
        : number(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        if (number < 0) fail_to_write(path);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number); }

    const int number;
};

void sync_to_disk(const fs::path& path) {
    const Descriptor file(path, O_RDONLY);
    // EINVAL: this file system has nothing to sync.
    if (fsync(file.number) != 0 && errno != EINVAL) fail_to_write(path);
}

std::string start_of_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string start(slot_start_bytes, '\0');
    file.read(start.data(), static_cast<std::streamsize>(start.size()));
    if (!file && !file.eof()) throw Error(one_line(path.string()) + ": cannot be read");
    start.resize(static_cast<std::size_t>(file.gcount()));
    return start;
}

/// The system lets go of it however the process ends.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder)
        : file_(folder / "lock", O_CREAT | access_to(folder / "lock")) {
        using namespace std::chrono_literals;
        // A copy that is stopped in a debugger must not keep this one from quitting.
        const auto end = std::chrono::steady_clock::now() + 10s;
        while (flock(file_.number, LOCK_EX | LOCK_NB) != 0) {
            if (errno != EWOULDBLOCK) fail_to_write(folder / "lock");
            if (std::chrono::steady_clock::now() > end)
                throw Error(one_line(folder.string()) + ": another copy of the game has it locked");
            std::this_thread::sleep_for(2ms);
        }
    }

private:
    // NFS locks only what is open for writing, which a file left by `sudo` cannot be.
    static int access_to(const fs::path& path) {
        return access(path.c_str(), W_OK) != 0 && errno == EACCES ? O_RDONLY : O_RDWR;
    }

    Descriptor file_;
};

class FolderFiles final : public StoredFiles {
public:
    explicit FolderFiles(fs::path folder) : folder_(std::move(folder)) {}

    std::string place_of(const std::string& name) const override { return folder_ / name; }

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
        write_file(draft, bytes);
        sync_to_disk(draft);
        rename(draft, folder_ / name);
    }

    void remove(const std::string& name) override {
        if (unlink((folder_ / name).c_str()) != 0) fail_to_write(folder_ / name);
        sync_to_disk(folder_);
    }

    void set_aside(const std::string& name) override {
        fs::path aside = folder_ / (name + ".damaged");
        std::error_code ignored;
        for (int number = 2; fs::exists(fs::symlink_status(aside, ignored)); ++number)
            aside = folder_ / (name + ".damaged." + std::to_string(number));
        rename(folder_ / name, aside);
    }

    void edit(const Storage::Edit& edit) {
        std::error_code error;
        fs::create_directories(folder_, error);
        if (error) errno = error.value();
        if (error || access(folder_.c_str(), W_OK) != 0) fail_to_write(folder_);
        const FolderLock lock(folder_);
        remove_drafts(); // of a run that was killed
        try {
            edit(*this);
        } catch (...) {
            remove_drafts(); // which may be what fills the disk
            throw;
        }
    }

private:
    std::optional<std::string> read_with(const std::string& name,
                                         std::string (*reader)(const fs::path&)) const {
        std::error_code error;
        const fs::file_status status = fs::status(folder_ / name, error);
        if (status.type() == fs::file_type::not_found) return {};
        // A folder or a pipe in a file's place holds nothing now, and never will.
        if (!error && !fs::is_regular_file(status)) return "";
        return reader(folder_ / name);
    }

    void rename(const fs::path& from, const fs::path& to) const {
        if (std::rename(from.c_str(), to.c_str()) != 0) fail_to_write(to);
        sync_to_disk(folder_);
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
