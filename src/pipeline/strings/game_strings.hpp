#pragma once

#include "formats/po/po_file.hpp"

namespace troupe::formats {

/// The name of the template that `troupe strings` writes beside the .po files.
inline constexpr std::string_view po_template_name = "messages.pot";

/// All that a game has to translate, once each and with no translations: from the C++ in and below
/// `code`, the tables that it marks, the scripts in `assets`, and what it uses of the engine.
std::vector<PoEntry> find_game_strings(const Path& code, const Path& assets, Findings& findings);

} // namespace troupe::formats
