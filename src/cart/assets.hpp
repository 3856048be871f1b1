#pragma once

#include <troupe/audio/sound.hpp>
#include <troupe/gfx/picture.hpp>
#include <troupe/world/cell.hpp>

#include <filesystem>

// A cart's assets are simpler than a pack's, so that all of them can be checked, and the cost of
// using them is known.
namespace troupe::carts {

struct CartSprite {
    std::string name;
    std::vector<Picture> frames{};
};

struct CartSound {
    std::string name;
    std::shared_ptr<const Sound> sound{};
};

/// All of a map's tile layers in one cell. Its parts have tags only by name.
struct CellType {
    Picture picture{};
    std::vector<CellPart> parts{};
};

struct CartMap {
    struct Object {
        std::string type;
        /// The middle of its bottom edge.
        Point at;
    };

    std::string name;
    Size cells{};
    Size cell{};
    /// The first is the empty cell.
    std::vector<CellType> types{1};
    std::vector<std::uint16_t> grid{}; // row by row
    std::vector<Object> objects{};
};

struct CartAssets {
    std::vector<CartSprite> sprites;
    std::vector<CartSound> sounds;
    std::vector<CartMap> maps;
};

std::string encode_assets(const CartAssets& assets);
/// Trusts nothing. No bytes are no assets.
CartAssets decode_assets(std::string_view bytes);

/// The sprites, sounds and maps of a folder. A level of a file that has several is "FILE/LEVEL".
CartAssets gather_assets(const std::filesystem::path& folder);

} // namespace troupe::carts
