#include "formats/character_sheets.hpp"

#include "formats/frames.hpp"
#include "formats/readers.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {
namespace {

Point whole_pair(const Node& pair, int lowest) {
    pair.pair();
    return {pair[0].at_least(lowest), pair[1].at_least(lowest)};
}

// Each holds only in its own sheet's frames.
void add_slices(Sprite& whole, const Sprite& sheet, int first_frame, Point at) {
    const auto count = static_cast<int>(sheet.frames.size());
    std::map<std::string, std::size_t> known;
    for (std::size_t i = 0; i < whole.boxes.size(); ++i) known.emplace(whole.boxes[i].name, i);
    for (const SpriteBox& slice : sheet.boxes) {
        const auto earlier = known.extract(slice.name);
        if (!earlier) whole.boxes.push_back({slice.name, {}, slice.user_data});
        auto& keys = (earlier ? whole.boxes[earlier.mapped()] : whole.boxes.back()).keys;
        for (SpriteBox::Key key : slice.keys) {
            if (key.frame >= count) break;
            key.frame = first_frame + std::max(key.frame, 0);
            key.area = Area::of(key.area.corner() + at, key.area.size());
            keys.push_back(key);
        }
        keys.push_back({.frame = first_frame + count});
    }
}

} // namespace

void CharacterSheets::read_main() {
    if (!root_["sprite"]) return;
    animations_ = sheet_of(root_).sprite.animations;
    has_main_ = true;
}

Sprite CharacterSheets::read(const Node& holder) const {
    const Path file = holder["sprite"].file_named();
    std::error_code ignored;
    const bool is_folder = std::filesystem::is_directory(file, ignored);
    Sprite sprite = at_place(holder["sprite"].place(), [&] {
        return is_folder ? read_frame_folder(file, reading_) : read_sprite(file, reading_);
    });
    const bool is_plain = !is_folder && sprite.frames.size() == 1 && sprite.animations.empty();
    const Node grid = is_plain ? holder["grid"].or_else(root_["grid"]) : holder["grid"];
    if (!grid) return sprite;
    const Point cell = whole_pair(grid, 1);
    return at_place(grid.place(),
                    [&] { return cut_into_frames(sprite.frames.at(0).picture, {cell.x, cell.y}); });
}

const CharacterSheets::Sheet& CharacterSheets::sheet_of(const Node& holder) {
    const Vec2 grid = holder["grid"].or_else(root_["grid"]).pair({});
    const Node offset = holder["offset"];
    const Vec2 shift = offset.pair({0.5, 0.5}); // which no offset can be
    const std::string description = fmt::format("{} {} {} {} {}", grid.x, grid.y, shift.x, shift.y,
                                                holder["sprite"].file_named().string());
    if (const auto known = by_description_.find(description); known != by_description_.end())
        return sheets_[known->second];

    Sheet sheet{read(holder), {}, frames_};
    const Size size = sheet.sprite.size;
    if (!sheets_.empty()) {
        sheet.offset = offset ? whole_pair(offset, -max_image_side)
                              : standing_on(size, sheets_[0].sprite.size);
    } else if (offset) {
        offset.fail("the other sheets are placed from the first, so it can have no offset");
    }
    const Point low{std::min(bounds_.x, sheet.offset.x), std::min(bounds_.y, sheet.offset.y)};
    const Area bounds =
        Area::of(low, {std::max(bounds_.right(), sheet.offset.x + size.width) - low.x,
                       std::max(bounds_.bottom(), sheet.offset.y + size.height) - low.y});
    const int frames = frames_ + static_cast<int>(sheet.sprite.frames.size());
    at_place(holder["sprite"].place(), [&] { check_sprite_size(bounds.size(), frames); });
    bounds_ = bounds;
    frames_ = frames;
    by_description_[description] = sheets_.size();
    return sheets_.emplace_back(std::move(sheet));
}

// Its own name if that is free, and else "sheet/name".
std::string CharacterSheets::name_for(const Animation& animation, const std::string& sheet) {
    for (int attempt = 0;; ++attempt) {
        std::string name = attempt == 0   ? animation.name
                           : attempt == 1 ? sheet + "/" + animation.name
                                          : fmt::format("{}/{} {}", sheet, animation.name, attempt);
        const auto taken = std::ranges::find(animations_, name, &Animation::name);
        if (taken == animations_.end()) {
            animations_.emplace_back(animation).name = name;
            return name;
        }
        if (taken->first == animation.first && taken->last == animation.last) return name;
    }
}

void CharacterSheets::read_entry(const Node& entry, AnimationRule& rule) {
    const bool has_own = static_cast<bool>(entry["sprite"]);
    for (const char* key : {"grid", "offset"}) {
        if (entry[key] && !has_own) entry[key].fail("the entry has no \"sprite\" of its own");
    }
    if (!has_own && !root_["sprite"]) entry.fail("there is no sprite to play it from");
    if (!has_own && !has_main_) return; // that fault is known
    const Sheet& sheet = has_own ? sheet_of(entry) : sheets_[0];
    const int last = static_cast<int>(sheet.sprite.frames.size()) - 1;
    for (int& frame : rule.frames) {
        if (frame < 0 || frame > last)
            entry["frames"].fail(fmt::format("the sprite's frames are 0 to {}", last));
        frame += sheet.first_frame;
    }
    if (!has_own || !rule.frames.empty()) return;

    const Path file = entry["sprite"].file_named();
    const std::string stem = (file.has_filename() ? file : file.parent_path()).stem().string();
    Animation animation{.name = stem.empty() ? "sheet" : stem, .last = last};
    if (const Animation* tag = rule.play.empty() ? nullptr : sheet.sprite.animation(rule.play)) {
        animation = *tag;
    } else if (!rule.play.empty()) {
        std::vector<std::string> known;
        known.reserve(sheet.sprite.animations.size());
        for (const Animation& each : sheet.sprite.animations) known.push_back(each.name);
        entry["play"].fail("unknown animation " + quote(rule.play) + suggest(rule.play, known));
    }
    animation.first += sheet.first_frame;
    animation.last += sheet.first_frame;
    rule.play = name_for(animation, stem);
}

Area CharacterSheets::first_frame() const {
    return Area::of(Point{} - bounds_.corner(), sheets_.empty() ? Size{} : sheets_[0].sprite.size);
}

std::shared_ptr<const Sprite> CharacterSheets::joined() const {
    if (sheets_.empty()) return nullptr;
    Sprite whole{.size = bounds_.size(), .animations = animations_};
    for (const Sheet& sheet : sheets_) {
        const Point at = sheet.offset - bounds_.corner();
        for (const Frame& frame : sheet.sprite.frames)
            whole.frames.push_back({placed_in(frame.picture, at, whole.size), frame.milliseconds});
        if (sheets_.size() > 1) add_slices(whole, sheet.sprite, sheet.first_frame, at);
    }
    if (sheets_.size() == 1) whole.boxes = sheets_[0].sprite.boxes;
    return std::make_shared<const Sprite>(std::move(whole));
}

} // namespace troupe::formats
