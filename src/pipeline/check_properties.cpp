#include "pipeline/check_properties.hpp"

#include "content/settings.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {
namespace {

namespace light_setting = detail::light_setting;

const std::vector<std::string> light_settings(light_setting::all.begin(), light_setting::all.end());

void note_slip(const std::string& name, const std::vector<std::string>& known,
               const std::string& place, Findings& findings) {
    if (std::ranges::count(known, lower_case(name)) > 0) return;
    if (const auto near = near_miss(lower_case(name), known)) {
        findings.note(fmt::format("{}: {} does nothing to the light; did you mean {}?", place,
                                  quote(name), quote(*near)));
    }
}

// A name in plain text is from the assets folder, which may be any folder above the map.
bool finds_sound(const Property& sound, std::filesystem::path folder) {
    std::error_code ignored;
    for (; !std::filesystem::exists(folder / sound.text, ignored); folder = folder.parent_path()) {
        if (sound.kind == Property::Kind::file || !folder.has_relative_path()) return false;
    }
    return true;
}

void check_sound(const MapObject& object, const std::filesystem::path& file,
                 const std::string& place, Findings& findings) {
    const Property* sound = detail::find_setting(object.properties.all, "sound");
    if (sound == nullptr || sound->text.empty()) {
        findings.note(place + ": is silent; give it a property \"sound\" that names a file");
    } else if (!finds_sound(*sound, std::filesystem::absolute(file).parent_path())) {
        findings.fault(place + ": there is no sound file " + quote(sound->text));
    }
}

} // namespace

void check_light_names(const Properties& properties, const std::string& place, Findings& findings) {
    for (const Property& property : properties.all) {
        const std::string name = lower_case(property.name);
        if (name.starts_with(light_setting::prefix))
            note_slip(property.name.substr(light_setting::prefix.size()), light_settings, place,
                      findings);
        if (name != "light") continue;
        for (const Property& item : property.items)
            note_slip(item.name, light_settings, place, findings);
    }
}

void check_properties(const Map& map, const std::filesystem::path& file, const std::string& place,
                      Findings& findings) {
    for (const Property& property : map.properties.all) {
        if (property.kind == Property::Kind::color)
            note_slip(property.name, {"ambient"}, place, findings);
    }
    check_light_names(map.properties, place, findings);
    for (const Tile& tile : map.tiles) {
        if (!tile.properties.all.empty())
            check_light_names(tile.properties, fmt::format("{}: tile {}", place, tile.id),
                              findings);
    }
    for (const Layer& layer : map.layers) {
        for (const MapObject& object : layer.objects) {
            const std::string own = place + ": object " + one_line(object.id);
            check_light_names(object.properties, own, findings);
            if (is_same_name(object.type, "sound")) check_sound(object, file, own, findings);
            if (!is_same_name(object.type, "light")) continue;
            for (const Property& property : object.properties.all)
                note_slip(property.name, light_settings, own, findings);
        }
    }
}

} // namespace troupe::formats
