#pragma once

#include <troupe/gfx/picture.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// One picture of a sprite, and how long it shows.
struct Frame {
    Picture picture{};
    int milliseconds = 100;

    TROUPE_FIELDS(picture, milliseconds)
};

enum class Direction : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A named run of a sprite's frames: an Aseprite tag.
struct Animation {
    std::string name{};
    /// Frame numbers from 0, both included.
    int first = 0;
    int last = 0;
    Direction direction = Direction::forward;
    /// How often it plays before it holds its last frame, or 0 for ever. Each way of a ping-pong
    /// counts as once.
    int repeat = 0;
    /// The text that Aseprite keeps with the tag.
    std::string user_data{};

    TROUPE_FIELDS(name, first, last, direction, repeat, user_data)
};

/// A named box that can change from frame to frame: an Aseprite slice.
struct SpriteBox {
    /// Holds from its frame until the next key's. An empty area hides the box.
    struct Key {
        int frame = 0;
        Area area{};
        /// Both from the corner of `area`. `center` is for a nine-slice panel.
        std::optional<Point> pivot{};
        std::optional<Area> center{};

        TROUPE_FIELDS(frame, area, pivot, center)
    };

    std::string name{};
    std::vector<Key> keys{}; // by frame
    std::string user_data{};

    /// Null if the box is hidden in that frame.
    const Key* key_at(int frame) const;

    TROUPE_FIELDS(name, keys, user_data)
};

/// Frames of one size, with their animations and boxes.
struct Sprite {
    /// What it was loaded as, if it was.
    std::string id{};
    Size size{};
    std::vector<Frame> frames{};
    std::vector<Animation> animations{};
    std::vector<SpriteBox> boxes{};

    /// Null if there is none of that name.
    const Animation* animation(std::string_view name) const;
    const SpriteBox* box(std::string_view name) const;

    TROUPE_FIELDS(id, size, frames, animations, boxes)
};

/// A frame for each whole cell of a sheet, row by row. Refuses a cell larger than the sheet.
Sprite cut_into_frames(const Picture& sheet, Size cell, int milliseconds = 100);

/// One round of these frames in that direction. A ping-pong does not double its ends.
std::vector<int> cycle_of(std::vector<int> frames, Direction direction);

} // namespace troupe
