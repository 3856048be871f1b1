#include "formats/aseprite/aseprite.hpp"

#include "core/files.hpp"
#include "formats/document.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>
#include <troupe/gfx/canvas.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {
namespace {

Area area_of(const Node& source) {
    return {source["x"].whole(), source["y"].whole(), source["w"].at_least(0),
            source["h"].at_least(0)};
}

// The name in the file is often missing, or a path on the artist's own computer.
Path find_sheet(const Node& root) {
    std::vector<Path> places;
    if (const Node named = root["meta"]["image"]; !named.text("").empty()) {
        places = {named.file_named(), root.file().parent_path() / named.file_named().filename()};
    }
    places.push_back(Path(root.file()).replace_extension(".png"));
    const auto found = std::ranges::find_if(places, [](const Path& place) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(place, ignored);
    });
    return found != places.end() ? *found : places[places.size() > 1 ? 1 : 0];
}

std::vector<Node> frames_in_order(const Node& root, std::string_view text) {
    const Node frames = root["frames"];
    std::vector<Node> all;
    if (!frames.is_object()) {
        for (const Node frame : frames) all.push_back(frame);
        return all;
    }
    bool inside = false;
    const char* cure = "export the sheet's JSON as an array, or with {frame} in its item filename";
    walk_keys(root.file(), text, cure, [&](std::size_t depth, const std::string& key) {
        if (depth == 1) inside = key == "frames";
        if (depth == 2 && inside) all.push_back(frames[key]);
    });
    return all;
}

// A trimmed frame is put back in its place, so that all frames have the sprite's size.
Picture cut_frame(const Node& frame, const Picture& sheet, Size size) {
    const Area area = area_of(frame["frame"]);
    if (frame["rotated"].flag(false))
        frame.fail("rotated frames are not something that Aseprite exports");
    Picture cut = sheet.part(area);
    if (!area.empty() && cut.size() != area.size()) {
        frame.fail(fmt::format("the frame lies outside the sheet, which is {}x{} px",
                               sheet.size().width, sheet.size().height));
    }
    const Node kept = frame["spriteSourceSize"];
    const Point at{kept["x"].whole(0), kept["y"].whole(0)};
    // Inner padding is part of the frame's area, but not of what was kept.
    const auto padding = [&](const char* side, int padded) {
        return kept[side] ? std::max(padded - kept[side].at_least(0), 0) / 2 : 0;
    };
    const Point inset{padding("w", area.width), padding("h", area.height)};
    if (inset != Point{}) {
        cut = cut.part(Area::of(inset, {area.width - 2 * inset.x, area.height - 2 * inset.y}));
    }
    if (at == Point{} && cut.size() == size) return cut;
    Image whole = at_place(frame.place(), [&] { return Image(size); });
    Canvas(whole).draw(cut, at);
    return Picture(std::move(whole));
}

Animation read_tag(const Node& tag, int frames) {
    Animation animation{
        .name = tag["name"].text(),
        .first = static_cast<int>(tag["from"].whole_in(0, frames - 1)),
        .direction = static_cast<Direction>(
            tag["direction"].choice({"forward", "reverse", "pingpong", "pingpong_reverse"})),
        .repeat = tag["repeat"] ? static_cast<int>(tag["repeat"].whole_in(0, 65535)) : 0,
        .user_data = tag["data"].text("")};
    animation.last = static_cast<int>(tag["to"].whole_in(animation.first, frames - 1));
    return animation;
}

SpriteBox read_slice(const Node& slice) {
    SpriteBox box{.name = slice["name"].text(), .user_data = slice["data"].text("")};
    for (const Node source : slice["keys"]) {
        SpriteBox::Key key{.frame = source["frame"].whole(), .area = area_of(source["bounds"])};
        if (const Node pivot = source["pivot"])
            key.pivot = Point{pivot["x"].whole(), pivot["y"].whole()};
        if (source["center"]) key.center = area_of(source["center"]);
        box.keys.push_back(key);
    }
    std::ranges::stable_sort(box.keys, {}, &SpriteBox::Key::frame);
    return box;
}

} // namespace

Sprite read_aseprite_json(const Path& file, const std::optional<Path>& sheet, Reading& reading) {
    const std::string text = reading.files.text(file);
    const Node root = parse_json(file, text);
    if (!root.is_object() || !root["frames"])
        root.fail("is not the JSON of a sprite sheet: it has no \"frames\"");
    const std::vector<Node> frames = frames_in_order(root, text);
    if (frames.empty() || frames.size() > 65535)
        root["frames"].fail("must have 1 to 65,535 frames");

    Sprite sprite;
    for (const Node& frame : frames) {
        const Node size = frame["sourceSize"].or_else(frame["frame"]);
        sprite.size = {std::max(sprite.size.width, size["w"].at_least(1)),
                       std::max(sprite.size.height, size["h"].at_least(1))};
    }
    if (sprite.size.area() > max_sprite_pixels / std::ssize(frames)) {
        root["frames"].fail(
            fmt::format("they pass the limit of {} pixels in all", max_sprite_pixels));
    }
    const Path picture = sheet ? *sheet : find_sheet(root);
    const auto image =
        at_place(root.place() + ": its sheet", [&] { return reading.image(picture); });
    const Picture whole(image, image->area());
    for (const Node& frame : frames) {
        sprite.frames.push_back({cut_frame(frame, whole, sprite.size),
                                 std::clamp(frame["duration"].whole(100), 1, 65535)});
    }
    for (const Node tag : root["meta"]["frameTags"]) {
        reading.findings.attempt([&] {
            // Aseprite lists every tag, even when it exports only some of the frames.
            const int last = tag["to"].whole();
            if (last < 0 || last >= std::ssize(frames)) {
                return reading.findings.note(
                    tag.place() + ": the tag " + quote(tag["name"].text()) +
                    " is left out, since its frames are not all in the sheet");
            }
            sprite.animations.push_back(read_tag(tag, static_cast<int>(frames.size())));
        });
    }
    for (const Node slice : root["meta"]["slices"]) {
        reading.findings.attempt([&] { sprite.boxes.push_back(read_slice(slice)); });
    }
    return sprite;
}

} // namespace troupe::formats
