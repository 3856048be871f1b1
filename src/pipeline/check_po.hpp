#pragma once

#include "formats/po/po_file.hpp"

#include <troupe/gfx/font.hpp>

namespace troupe::formats {

/// Checks .po files, and keeps what those of one game have in common.
class PoChecker {
public:
    void check(const Path& file, Findings& findings);

private:
    struct Game {
        std::vector<PoEntry> strings;
        std::vector<std::shared_ptr<const Font>> fonts;
    };

    const Game& game_in(const Path& assets, Findings& findings);

    std::map<Path, Game> games_;
};

} // namespace troupe::formats
