#include "formats/frames.hpp"

#include "core/natural_order.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>
#include <troupe/gfx/canvas.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace troupe::formats {

void check_sprite_size(Size size, std::int64_t frames) {
    if (std::cmp_greater(frames, max_sprite_frames))
        throw Error(fmt::format("{} frames pass the limit of 65,535", frames));
    if (std::max(size.width, size.height) > max_image_side ||
        size.area() * frames > max_sprite_pixels) {
        throw Error(
            fmt::format("{} frames of {}x{} px pass the limit of {} px a side and {} pixels in all",
                        frames, size.width, size.height, max_image_side, max_sprite_pixels));
    }
}

Point standing_on(Size frame, Size on) {
    return {(on.width - frame.width) / 2, on.height - frame.height};
}

Picture placed_in(const Picture& picture, Point at, Size size) {
    if (at == Point{} && picture.size() == size) return picture;
    Image whole(size);
    Canvas(whole).draw(picture, at);
    return Picture(std::move(whole));
}

Sprite read_frame_folder(const Path& folder, Reading& reading) {
    reading.files.watch(folder);
    std::vector<Path> files;
    for (const Path& file : files_under(folder)) {
        // An Aseprite file among them is what they were exported from.
        const auto is = [&](std::string_view ending) { return has_ending(file, ending); };
        const bool is_picture = is(".png") || is(".jpg") || is(".jpeg") || is(".bmp") || is(".gif");
        if (is_picture && !file.lexically_relative(folder).has_parent_path()) files.push_back(file);
    }
    const std::string place = one_line(folder.generic_string());
    if (files.empty()) throw Error(place + ": the folder has no pictures");
    std::ranges::sort(files, in_natural_order, [](const Path& file) { return file.string(); });

    Sprite sprite;
    for (const Path& file : files) {
        const auto image = reading.image(file);
        sprite.size = {std::max(sprite.size.width, image->size().width),
                       std::max(sprite.size.height, image->size().height)};
        at_place(place, [&] { check_sprite_size(sprite.size, std::ssize(files)); });
        sprite.frames.push_back({.picture = {image, image->area()}});
    }
    for (Frame& frame : sprite.frames) {
        const Point at = standing_on(frame.picture.size(), sprite.size);
        frame.picture = placed_in(frame.picture, at, sprite.size);
    }
    return sprite;
}

} // namespace troupe::formats
