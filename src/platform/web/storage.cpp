#include "platform/storage.hpp"

#include "platform/web/page.hpp"

#include <troupe/core/error.hpp>

// Files here are in memory, and end with the page. Only those that are kept go to local storage.
namespace troupe::detail {

std::filesystem::path data_folder(const std::string& name) { return "/troupe/" + name; }

std::filesystem::path program_folder() { return "/"; }

std::optional<std::string> kept_file(const std::filesystem::path& path) {
    const std::string key = path.string();
    const int size = page::load_item(key.data(), key.size(), nullptr, 0);
    if (size < 0) return {};
    std::string bytes(static_cast<std::size_t>(size), '\0');
    page::load_item(key.data(), key.size(), bytes.data(), bytes.size());
    return bytes;
}

void keep_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::string key = path.string();
    if (!page::store_item(key.data(), key.size(), bytes.data(), bytes.size()))
        throw Error("the browser has no room for the saves, or does not allow them");
}

// The page itself sees a crash, and offers the recording.
void say_on_crash(const std::string& /*words*/) {}

} // namespace troupe::detail
