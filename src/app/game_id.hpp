#pragma once

#include <troupe/app/settings.hpp>

namespace troupe::detail {

/// What its saves go by: its id, or else its title, or else its program's name.
std::string game_id(const Settings& settings, const std::string& program);

/// Any text as a safe name for one folder. Different texts give different names.
std::string folder_name(std::string_view text);

/// `troupe export` starts a game with this in its environment, naming a file. It is not a flag,
/// since `main` may read the arguments first.
inline constexpr const char* id_query_variable = "TROUPE_ID_FILE";

/// False unless the game was started so. The file then holds, as a `ByteWriter` puts them, its
/// title, 1 if it has an id, and its `game_id`.
bool answer_id_query(const Settings& settings, const std::string& program);

} // namespace troupe::detail
