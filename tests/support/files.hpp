#pragma once

#include "formats/compression.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/content/assets.hpp>

namespace troupe::test {

/// A folder of small asset files. It starts with "tiles.png": four tiles of 2x2 px, the first with
/// four colours so that flips show, then all red, all green and all blue.
struct Files : testing::Test {
    Files();

    void write(const std::string& name, std::string_view bytes) const { folder.write(name, bytes); }
    void write_png(const std::string& name, std::string_view rows) const;
    std::shared_ptr<Assets> assets() const;
    std::shared_ptr<const Map> load(const std::string& name, std::string_view text) const;
    /// All that `troupe check` finds, a line each, with the notes last. Few of these maps have
    /// walls, so the note about that is left out.
    std::string findings(const std::string& name) const;

    Folder folder;
};

/// The bytes of a pack of that folder.
std::string pack_of(const std::string& folder);

/// A map of 2x2 px tiles around some layers, with the tileset of "tiles.png" at gid 1.
std::string tmx(Size cells, std::string_view layers, std::string_view attributes = "",
                std::string_view tiles = "");
std::string csv_layer(std::string_view name, std::string_view gids,
                      std::string_view attributes = "");
std::string rendered(const Map& map, std::optional<Area> view = {}, std::int64_t milliseconds = 0);

using formats::deflated;
using formats::to_base64;

} // namespace troupe::test
