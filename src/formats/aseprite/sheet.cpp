#include "formats/aseprite/aseprite.hpp"

#include "core/files.hpp"
#include "core/natural_order.hpp"
#include "core/numbers.hpp"
#include "formats/aseprite/timeline.hpp"
#include "formats/document.hpp"
#include "formats/frames.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>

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

std::vector<std::string> frame_names(const Node& root, std::string_view text) {
    std::vector<std::string> names;
    if (!root["frames"].is_object()) {
        for (const Node frame : root["frames"]) names.push_back(frame["filename"].label());
        return names;
    }
    bool inside = false;
    const char* cure = "export the sheet's JSON as an array, or with {frame} in its item filename";
    walk_keys(root.file(), text, cure, [&](std::size_t depth, const std::string& key) {
        if (depth == 1) inside = key == "frames";
        if (depth == 2 && inside) names.push_back(key);
    });
    // A tool that sorts keys puts "run 10" before "run 2".
    const auto is_swapped = [](const std::string& a, const std::string& b) {
        const auto stem = [](const std::string& name) {
            return name.substr(
                0, name.find_last_not_of("0123456789", name.find_last_of("0123456789")) + 1);
        };
        return stem(a) == stem(b) && in_natural_order(b, a);
    };
    if (std::ranges::is_sorted(names) &&
        std::ranges::adjacent_find(names, is_swapped) != names.end())
        std::ranges::sort(names, in_natural_order);
    return names;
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
    return at_place(frame.place(), [&] { return placed_in(cut, at, size); });
}

// Its frames are still the artist's numbers.
Animation read_tag(const Node& tag) {
    return {.name = tag["name"].text(),
            .first = tag["from"].at_least(0),
            .last = tag["to"].whole(),
            .direction = static_cast<Direction>(
                tag["direction"].choice({"forward", "reverse", "pingpong", "pingpong_reverse"})),
            .repeat = tag["repeat"] ? static_cast<int>(tag["repeat"].whole_in(0, 65535)) : 0,
            .user_data = tag["data"].text("")};
}

// Aseprite did so from the end of 2019 until March 2022.
bool renumbers_tags(const Node& meta) {
    const std::string version = meta["version"].is_text() ? meta["version"].text() : "";
    const auto is = [&](std::string_view start, int first, int last) {
        if (!version.starts_with(start)) return false;
        const std::string rest = version.substr(start.size());
        const int number =
            whole_number<int>(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0);
        return number >= first && number <= last;
    };
    return is("1.2.", 17, 34) || is("1.3-beta", 1, 14);
}

void place_tags(const aseprite::Timeline& timeline, const std::vector<Animation>& tags,
                const std::string& place, Sprite& sprite, Findings& findings) {
    std::map<std::string, std::vector<Animation>> by_name;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        const auto note = [&](const std::string& what) {
            findings.note(fmt::format("{}: the tag {} {}", place, quote(tags[i].name), what));
        };
        const std::vector<aseprite::Timeline::Span> spans = timeline.spans_of(i);
        if (timeline.is_unclear(i)) {
            note("is left out, since it could be of several sprites; export with {tag} in the "
                 "item filename");
        } else if (spans.empty()) {
            note("is left out, since none of its frames are in the sheet");
        } else if (spans[0].last - spans[0].first < tags[i].last - tags[i].first) {
            note("plays without those of its frames that are not in the sheet");
        }
        for (const auto& [first, last, owner] : spans) {
            Animation animation = tags[i];
            animation.first = first;
            animation.last = last;
            if (first == spans[0].first) sprite.animations.push_back(animation);
            animation.name = owner + "/" + animation.name;
            if (!owner.empty()) by_name[tags[i].name].push_back(std::move(animation));
        }
    }
    for (const auto& [name, namesakes] : by_name) {
        if (namesakes.size() < 2) continue;
        findings.note(fmt::format("{}: the tag {} plays {}; name another as in {}", place,
                                  quote(name), quote(namesakes[0].name), quote(namesakes[1].name)));
        sprite.animations.insert(sprite.animations.end(), namesakes.begin(), namesakes.end());
    }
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

void read_tags_and_slices(const Node& meta, const std::vector<std::string>& frames, Sprite& sprite,
                          Findings& findings) {
    std::vector<Animation> tags;
    for (const Node tag : meta["frameTags"])
        findings.attempt([&] { tags.push_back(read_tag(tag)); });
    std::vector<SpriteBox> slices;
    for (const Node slice : meta["slices"])
        findings.attempt([&] { slices.push_back(read_slice(slice)); });
    std::vector<std::string> layers;
    for (const Node layer : meta["layers"]) layers.push_back(layer["name"].label());
    at_place(meta.place(), [&] {
        const aseprite::Timeline timeline(frames, tags, layers, renumbers_tags(meta));
        place_tags(timeline, tags, meta["frameTags"].place(), sprite, findings);
        sprite.boxes = timeline.renumbered(std::move(slices));
    });
}

} // namespace

Sprite read_aseprite_json(const Path& file, const std::optional<Path>& sheet, Reading& reading) {
    const std::string text = reading.files.text(file);
    const Node root = parse_json(file, text);
    if (!root.is_object() || !root["frames"])
        root.fail("is not the JSON of a sprite sheet: it has no \"frames\"");
    const std::vector<std::string> names = frame_names(root, text);
    if (names.empty() || names.size() > max_sprite_frames)
        root["frames"].fail("must have 1 to 65,535 frames");
    std::vector<Node> frames;
    frames.reserve(names.size());
    for (const std::string& name : names) {
        frames.push_back(root["frames"].is_object() ? root["frames"][name]
                                                    : root["frames"][frames.size()]);
    }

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
    read_tags_and_slices(root["meta"], names, sprite, reading.findings);
    return sprite;
}

} // namespace troupe::formats
