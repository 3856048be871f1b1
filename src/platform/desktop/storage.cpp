#include "platform/storage.hpp"

#include "core/files.hpp"

#include <troupe/core/error.hpp>

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>

namespace troupe::detail {
namespace {

void sync_to_disk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // EINVAL: this file system has nothing to sync.
    const bool synced = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
    if (file >= 0) close(file);
    if (!synced) fail_to_write(path);
}

std::string last_words;
std::array<struct sigaction, NSIG> usual_handlers{};

void on_crash(int signal) {
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, last_words.data(), last_words.size());
    sigaction(signal, &usual_handlers[signal], nullptr);
    raise(signal);
}

} // namespace

std::filesystem::path data_folder(const std::string& name) {
    const std::unique_ptr<char, decltype(&SDL_free)> path(SDL_GetPrefPath("troupe", name.c_str()),
                                                          SDL_free);
    if (!path) throw Error(std::string("there is no folder for saves: ") + SDL_GetError());
    return path.get();
}

std::filesystem::path program_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> path(SDL_GetBasePath(), SDL_free);
    if (!path) throw Error(std::string("the program cannot find itself: ") + SDL_GetError());
    return path.get();
}

std::optional<std::string> kept_file(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error) && !error) return {};
    return read_file(path);
}

void keep_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path draft = path.string() + ".new";
    write_file(draft, bytes);
    sync_to_disk(draft);
    if (std::rename(draft.c_str(), path.c_str()) != 0) fail_to_write(path);
    sync_to_disk(path.parent_path());
}

void say_on_crash(const std::string& words) {
    const bool installed = !last_words.empty();
    last_words = words + "\n";
    if (installed) return;
    struct sigaction action{};
    action.sa_handler = on_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
        sigaction(signal, &action, &usual_handlers[signal]);
}

} // namespace troupe::detail
