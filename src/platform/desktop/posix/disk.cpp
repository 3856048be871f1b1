#include "platform/desktop/disk.hpp"

#include "core/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace troupe::detail::disk {
namespace {

namespace fs = std::filesystem;

int open_or_fail(const fs::path& path, int flags) {
    const int file = open(path.c_str(), flags | O_CLOEXEC, 0666);
    if (file < 0) fail_to_write(path);
    return file;
}

void sync_to_disk(const fs::path& path) {
    const int file = open_or_fail(path, O_RDONLY);
    const int error = fsync(file) == 0 ? 0 : errno;
    close(file);
    errno = error;
    if (error != 0 && error != EINVAL) fail_to_write(path); // EINVAL: there is nothing to sync
}

} // namespace

void write(const fs::path& path, std::string_view bytes) {
    write_file(path, bytes);
    sync_to_disk(path);
}

void rename(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) fail_to_write(to);
    sync_to_disk(to.parent_path());
}

void remove(const fs::path& path) {
    if (unlink(path.c_str()) != 0) fail_to_write(path);
    sync_to_disk(path.parent_path());
}

std::string read(const fs::path& path, Reader reader) { return reader(path); }

FileLock::FileLock(fs::path path) : path_(std::move(path)) {
    if (access(path_.parent_path().c_str(), W_OK) != 0) fail_to_write(path_.parent_path());
    // NFS locks only what is open for writing, which a file left by `sudo` cannot be.
    const bool is_foreign = access(path_.c_str(), W_OK) != 0 && errno == EACCES;
    handle_ = open_or_fail(path_, O_CREAT | (is_foreign ? O_RDONLY : O_RDWR));
}

FileLock::~FileLock() { close(static_cast<int>(handle_)); }

bool FileLock::try_lock() {
    if (flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) fail_to_write(path_);
    return false;
}

} // namespace troupe::detail::disk
