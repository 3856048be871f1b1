#include "yarn/portraits.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::yarn {
namespace {

std::string portrait_key(std::string_view name) {
    std::string key = lower_case(name);
    std::ranges::replace(key, ' ', '_');
    return key;
}

/// Null if there is none. A sheet's JSON comes before its picture.
std::shared_ptr<const Sprite> portrait_named(Assets& assets, const std::string& folder,
                                             std::string_view name) {
    if (name.empty()) return nullptr;
    const std::string wanted = portrait_key(name);
    for (const std::string ending :
         {".aseprite", ".ase", ".json", ".png", ".gif", ".jpg", ".jpeg", ".bmp"}) {
        for (const std::string& file : assets.list(folder, ending)) {
            const std::size_t start = file.rfind('/') + 1;
            const std::size_t length = file.size() - start - ending.size();
            if (length == wanted.size() && portrait_key(file.substr(start, length)) == wanted)
                return assets.sprite(file);
        }
    }
    return nullptr;
}

} // namespace

Picture portrait_for(Assets& assets, const std::string& folder, const YarnLine& line) {
    const std::string tag(line.tag("portrait"));
    if (tag == "none") return {};
    const auto own = portrait_named(assets, folder, line.speaker);
    if (tag.empty()) return own ? own->frames.at(0).picture : Picture();
    if (const Animation* mood = own ? own->animation(tag) : nullptr)
        return own->frames.at(static_cast<std::size_t>(mood->first)).picture;
    for (const std::string& name : {line.speaker + '_' + tag, tag}) {
        if (const auto sprite = portrait_named(assets, folder, name))
            return sprite->frames.at(0).picture;
    }
    throw Error(fmt::format("{}: #portrait:{}: the folder {} has no picture {} or {}",
                            quote(line.whole.plain()), one_line(tag), quote(folder),
                            quote(portrait_key(line.speaker + '_' + tag)), quote(tag)));
}

} // namespace troupe::yarn
