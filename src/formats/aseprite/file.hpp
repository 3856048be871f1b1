#pragma once

#include <troupe/content/sprite.hpp>

#include <map>

// An Aseprite file as it is stored. Pixel data stays packed, as views into the file's bytes.
namespace troupe::formats::aseprite {

struct Layer {
    enum class Kind : std::uint8_t { image, group, tilemap };

    Kind kind = Kind::image;
    bool shown = true; // it and all its groups are visible, and it is no reference layer
    bool background = false;
    int group = -1;
    int blend = 0;
    int opacity = 255;
    std::uint32_t tileset = 0;
};

struct Cel {
    enum class Kind : std::uint8_t { raw, linked, packed, tilemap };

    Kind kind = Kind::raw;
    int layer = 0;
    Point at;
    int opacity = 255;
    int z_index = 0;
    int linked_frame = 0;
    Size size; // in tiles, for a tilemap
    std::string_view data;
    int tile_bytes = 4;
    std::uint32_t id_mask = 0;
    std::uint32_t x_flip_mask = 0;
    std::uint32_t y_flip_mask = 0;
    std::uint32_t diagonal_mask = 0;
};

struct Tileset {
    Size tile;
    std::uint32_t count = 0;
    std::string_view data; // empty if its tiles are in another file
};

struct Frame {
    int milliseconds = 100;
    std::map<int, Cel> cels; // by layer
    /// The entries that change from this frame on.
    std::vector<std::pair<std::uint8_t, Color>> palette;
};

struct File {
    Size size;
    int pixel_bytes = 4; // 4 is RGBA, 2 grey and alpha, 1 indexed
    int transparent_index = 0;
    /// The shape of one pixel.
    Size pixel{1, 1};
    /// Each group is composed by itself, then blended with its own mode and opacity.
    bool separate_groups = false;
    std::vector<Layer> layers;
    std::vector<Frame> frames;
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Animation> animations;
    std::vector<SpriteBox> boxes;
};

File parse(std::string_view bytes);

} // namespace troupe::formats::aseprite
