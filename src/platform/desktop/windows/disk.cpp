#include "platform/desktop/disk.hpp"

#include "platform/desktop/windows/win32.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <memory>
#include <system_error>

namespace troupe::detail::disk {
namespace {

namespace fs = std::filesystem;

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void fail_with_last_error(const fs::path& path) {
    std::string why = std::system_category().message(static_cast<int>(GetLastError()));
    why.erase(why.find_last_not_of(". \r\n") + 1);
    throw Error(one_line(path.generic_string()) + ": cannot be written: " + lower_case(why));
}

// A virus scanner, an indexer or a cloud drive opens a file as soon as it changes, and until that
// lets go, the file is refused to others.
template <class Attempt>
bool with_retries(Attempt attempt) {
    for (DWORD pause = 1; !attempt(); pause *= 2) {
        const DWORD error = GetLastError();
        const bool may_pass = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED ||
                              error == ERROR_LOCK_VIOLATION || error == ERROR_USER_MAPPED_FILE;
        if (!may_pass || pause > 1024) return false; // after two seconds in all
        Sleep(pause);
    }
    return true;
}

/// Null if it fails.
Handle open_shared(const fs::path& path, DWORD access, DWORD creation) {
    HANDLE file = nullptr;
    const bool is_open = with_retries([&] {
        file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                           creation, FILE_ATTRIBUTE_NORMAL, nullptr);
        return file != INVALID_HANDLE_VALUE;
    });
    return {is_open ? file : nullptr, CloseHandle};
}

// A read-only file, as one restored from a backup may be, can be neither replaced nor deleted.
void make_writable(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
        SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number
HANDLE to_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

} // namespace

void write(const fs::path& path, std::string_view bytes) {
    const Handle file = open_shared(path, GENERIC_WRITE, CREATE_ALWAYS);
    DWORD written = 0;
    const auto size = static_cast<DWORD>(bytes.size());
    if (!file || WriteFile(file.get(), bytes.data(), size, &written, nullptr) == 0 ||
        written != bytes.size() || FlushFileBuffers(file.get()) == 0) {
        fail_with_last_error(path);
    }
}

void rename(const fs::path& from, const fs::path& to) {
    make_writable(to);
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    if (!with_retries([&] { return MoveFileExW(from.c_str(), to.c_str(), flags) != 0; }))
        fail_with_last_error(to);
}

void remove(const fs::path& path) {
    make_writable(path);
    if (!with_retries([&] { return DeleteFileW(path.c_str()) != 0; })) fail_with_last_error(path);
}

std::string read(const fs::path& path, Reader reader) {
    // While this is open, nobody can shut the reader out. If it is not, the reader says why.
    const Handle held = open_shared(path, GENERIC_READ, OPEN_EXISTING);
    return reader(path);
}

FileLock::FileLock(fs::path path) : path_(std::move(path)) {
    Handle file = open_shared(path_, GENERIC_READ, OPEN_ALWAYS);
    if (!file) fail_with_last_error(path_);
    handle_ = reinterpret_cast<std::intptr_t>(file.release());
}

// Closing alone lets go of the lock only when the system gets round to it.
FileLock::~FileLock() {
    UnlockFile(to_handle(handle_), 0, 0, 1, 0);
    CloseHandle(to_handle(handle_));
}

bool FileLock::try_lock() {
    if (LockFile(to_handle(handle_), 0, 0, 1, 0) != 0) return true;
    if (GetLastError() != ERROR_LOCK_VIOLATION) fail_with_last_error(path_);
    return false;
}

} // namespace troupe::detail::disk
