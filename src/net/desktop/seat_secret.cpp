#include "net/desktop/seat_secret.hpp"

#include "core/bytes.hpp"
#include "core/files.hpp"
#include "net/seat_token.hpp"
#include "platform/folders.hpp"

namespace troupe::detail::net {

SeatSecret::SeatSecret(const std::function<std::filesystem::path()>& folder) {
    try {
        take_file(folder());
    } catch (const std::runtime_error&) {
        lock_.reset(); // all that is lost is the way back to a seat after a crash
    }
}

void SeatSecret::take_file(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    constexpr int max_copies = 64;
    if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
    for (int number = 0; number < max_copies; ++number) {
        // The lock is a file of its own, since Windows lets nobody read what is locked.
        const std::string name = "seat-" + std::to_string(number);
        if (!lock_.emplace(folder / (name + ".lock")).try_lock()) continue;
        const fs::path file = folder / name;
        if (fs::is_regular_file(file) && fs::file_size(file) == sizeof secret_) {
            const std::string bytes = disk::read(file, read_file);
            ByteReader in(bytes);
            secret_ = {in.fixed(), in.fixed()};
            return;
        }
        ByteWriter out;
        for (const std::uint64_t word : secret_) out.fixed(word);
        write_file(file, "");
        fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
        write_file(file, out.bytes);
        return;
    }
    lock_.reset();
}

Secret own_seat_secret() {
    static const SeatSecret secret(state_folder);
    return secret.value();
}

} // namespace troupe::detail::net
