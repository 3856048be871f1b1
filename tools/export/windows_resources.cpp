#include "export/windows_resources.hpp"

#include "export/game_icon.hpp"

#include "core/files.hpp"
#include "core/numbers.hpp"

#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace troupe::tool {
namespace {

// All in UTF-16 escapes, which neither the preprocessor nor a code page can change.
std::string rc_literal(const std::string& text) {
    std::string literal = "L\"";
    const auto add = [&](std::uint32_t unit) { literal += fmt::format("\\x{:04x}", unit); };
    for (const std::uint32_t character : to_utf32(text)) {
        if (character > 0xffff) add(0xd800 + ((character - 0x10000) >> 10));
        add(character > 0xffff ? 0xdc00 + (character & 0x3ff) : character);
    }
    return literal + '"';
}

// Windows has four numbers of 16 bits, and beside them the version as it was written.
std::string version_numbers(const std::string& version) {
    std::array<std::uint64_t, 4> numbers{};
    std::istringstream parts(version);
    for (std::uint64_t& number : numbers) {
        std::string part;
        std::getline(parts, part, '.');
        number = std::min<std::uint64_t>(whole_number<std::uint64_t>(part).value_or(0), 0xffff);
    }
    return fmt::format("{},{},{},{}", numbers[0], numbers[1], numbers[2], numbers[3]);
}

constexpr std::string_view resource_script = R"(1 ICON "game.ico"
1 24 "game.manifest"
1 VERSIONINFO
FILEVERSION {0}
PRODUCTVERSION {0}
FILEOS 0x40004
FILETYPE 1
BEGIN
    BLOCK "StringFileInfo"
    BEGIN
        BLOCK "040904b0"
        BEGIN
            VALUE "FileVersion", {1}
            VALUE "ProductVersion", {1}
            VALUE "FileDescription", {2}
            VALUE "ProductName", {2}
            VALUE "OriginalFilename", {3}
        END
    END
    BLOCK "VarFileInfo"
    BEGIN
        VALUE "Translation", 0x409, 1200
    END
END
)";

} // namespace

void write_windows_resources(const Path& folder, const Game& game, const std::string& title) {
    write_file(folder / "game.ico", encode_ico(game_icon(game)));
    write_file(folder / "game.manifest",
               read_file(shared_folder() / "cmake/windows/game.manifest"));
    write_file(folder / "game.rc",
               fmt::format(resource_script, version_numbers(game.version), rc_literal(game.version),
                           rc_literal(title), rc_literal(game.name + ".exe")));
}

} // namespace troupe::tool
