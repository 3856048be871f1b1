#include <troupe/content/sprite.hpp>

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

const SpriteBox::Key* SpriteBox::key_at(int frame) const {
    const auto next = std::ranges::upper_bound(keys, frame, {}, &Key::frame);
    return next == keys.begin() || next[-1].area.empty() ? nullptr : &next[-1];
}

const Animation* Sprite::animation(std::string_view name) const {
    const auto found = std::ranges::find(animations, name, &Animation::name);
    return found == animations.end() ? nullptr : &*found;
}

const SpriteBox* Sprite::box(std::string_view name) const {
    const auto found = std::ranges::find(boxes, name, &SpriteBox::name);
    return found == boxes.end() ? nullptr : &*found;
}

Sprite cut_into_frames(const Picture& sheet, Size cell, int milliseconds) {
    const Size cells =
        cell.empty() ? Size{}
                     : Size{sheet.size().width / cell.width, sheet.size().height / cell.height};
    if (cells.empty() || cells.area() > 65535) {
        throw Error(
            fmt::format("cells of {}x{} px do not cut a sheet of {}x{} px into 1 to 65,535 frames",
                        cell.width, cell.height, sheet.size().width, sheet.size().height));
    }
    Sprite sprite{.size = cell};
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            sprite.frames.push_back({sheet.cells(cell, {x, y}), milliseconds});
        }
    }
    return sprite;
}

std::vector<int> cycle_of(std::vector<int> frames, Direction direction) {
    if (direction == Direction::reverse || direction == Direction::ping_pong_reverse) {
        std::ranges::reverse(frames);
    }
    if (direction == Direction::ping_pong || direction == Direction::ping_pong_reverse) {
        for (auto i = std::ssize(frames) - 2; i > 0; --i) {
            frames.push_back(frames[static_cast<std::size_t>(i)]);
        }
    }
    return frames;
}

} // namespace troupe
