#include "app/slot_names.hpp"

#include "core/bytes.hpp"
#include "platform/storage.hpp"

#include <fmt/core.h>

#include <charconv>

namespace troupe::detail {

std::string file_of_slot(std::string_view name) {
    std::string spelt;
    for (const char c : name) {
        const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        spelt +=
            is_plain ? std::string(1, c) : fmt::format("_{:02x}", static_cast<std::uint8_t>(c));
    }
    // A whole path has 260 characters on Windows.
    if (spelt.size() > 64) spelt = fmt::format("-{:016x}", digest_of(name));
    return std::string(slot_prefix) + spelt;
}

std::optional<std::string> slot_of_file(std::string_view file) {
    std::string name;
    for (std::size_t at = slot_prefix.size(); at < file.size(); ++at) {
        auto byte = static_cast<std::uint8_t>(file[at]);
        if (byte == '_' && at + 2 < file.size()) {
            std::from_chars(file.data() + at + 1, file.data() + at + 3, byte, 16);
            at += 2;
        }
        name += static_cast<char>(byte);
    }
    return file_of_slot(name) == file ? std::optional(name) : std::nullopt;
}

} // namespace troupe::detail
