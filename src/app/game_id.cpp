#include "app/game_id.hpp"

#include "core/bytes.hpp"
#include "core/files.hpp"

#include <fmt/core.h>

namespace troupe::detail {

std::string game_id(const Settings& settings, const std::string& program) {
    if (!settings.id.empty()) return settings.id;
    return settings.title == Settings().title ? program : settings.title;
}

std::string folder_name(std::string_view text) {
    std::string name;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        const bool unsafe =
            code < ' ' || std::string_view(R"(/\:*?"<>|%.)").find(c) != std::string::npos;
        name += unsafe ? fmt::format("%{:02X}", code) : std::string(1, c);
    }
    if (!name.empty() && name.size() <= 200) return name;
    return fmt::format("%{:016x}", digest_of(text));
}

bool answer_id_query(const Settings& settings, const std::string& program) {
    const char* file = std::getenv(id_query_variable);
    if (file == nullptr) return false;
    ByteWriter answer;
    answer.text(settings.title);
    answer.count(settings.id.empty() ? 0 : 1);
    answer.text(game_id(settings, program));
    write_file(file, answer.bytes);
    return true;
}

} // namespace troupe::detail
