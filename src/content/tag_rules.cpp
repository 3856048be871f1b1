#include "content/tag_rules.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

/// In lower case and the singular. A capital after a small letter begins a word.
std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words(1);
    char last = 0;
    for (const char letter : name) {
        const bool gap = letter == '_' || letter == '-' || letter == ' ';
        if (gap || (last >= 'a' && last <= 'z' && letter >= 'A' && letter <= 'Z'))
            words.emplace_back();
        if (!gap) words.back() += letter;
        last = letter;
    }
    std::erase(words, "");
    for (std::string& word : words) {
        word = lower_case(word);
        if (word.ends_with('s')) word.pop_back();
    }
    return words;
}

bool has_word(const std::vector<std::string>& words, std::string_view start) {
    return std::ranges::any_of(words, [&](const auto& word) { return word.starts_with(start); });
}

/// The engine's own spelling of a name that it knows. Any other comes back empty.
std::string_view known_tag(std::string_view name) {
    std::string word;
    for (const std::string& each : words_of(name)) word += each;
    for (const std::string_view wall : {"wall", "solid", "collision", "collide", "collider"}) {
        if (word == wall) return "wall";
    }
    if (word == "oneway") return "one_way";
    if (word == "ladder") return "ladder";
    return word == "water" ? "water" : "";
}

void set_tag(TagNames& tags, const std::string& name, bool on) {
    for (const std::string_view spelling : {std::string_view(name), known_tag(name)}) {
        std::erase(tags, spelling);
        if (on && !spelling.empty()) tags.emplace_back(spelling);
    }
}

} // namespace

bool is_collision_layer(const Layer& layer) {
    const auto says_so = [](const std::string& name) { return known_tag(name) == "wall"; };
    return says_so(layer.name) || std::ranges::any_of(layer.groups, says_so);
}

bool names_ladder_or_water(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    const auto is_wall = [](const std::string& word) { return known_tag(word) == "wall"; };
    return (has_word(words, "ladder") || has_word(words, "water")) &&
           std::ranges::none_of(words, is_wall);
}

bool is_collision_shape(const MapObject& shape) {
    if (shape.shape == Shape::point || shape.shape == Shape::text) return false;
    const Rect box = shape.box();
    return std::max(std::abs(box.width), std::abs(box.height)) >= 1;
}

bool has_collision_shapes(const Tile& tile) {
    return !tile.picture.size().empty() && std::ranges::any_of(tile.collision, is_collision_shape);
}

TagNames with_tags(TagNames tags, const std::string& type, const Properties& properties) {
    set_tag(tags, type, true);
    bool says_no_wall = false;
    for (const Property& property : properties.all) {
        if (property.kind != Property::Kind::flag) continue;
        set_tag(tags, property.name, property.number != 0);
        if (known_tag(property.name) == "wall") says_no_wall = property.number == 0;
    }
    // A one-way surface is a wall from above, unless it says otherwise.
    if (has_tag(tags, "one_way") && !has_tag(tags, "wall") && !says_no_wall)
        tags.emplace_back("wall");
    return tags;
}

TagNames default_tags(const Tile& tile, bool in_collision_layer) {
    const bool wall = in_collision_layer || has_collision_shapes(tile);
    return with_tags(wall ? TagNames{"wall"} : TagNames{}, tile.type, tile.properties);
}

TagNames terrain_tags(const std::string& name) {
    if (known_tag(name) == "wall" || known_tag(name) == "one_way") return {};
    TagNames tags;
    set_tag(tags, name, true);
    for (const char* word : {"water", "ladder"}) {
        if (has_word(words_of(name), word)) set_tag(tags, word, true);
    }
    return tags;
}

bool has_tag(const TagNames& tags, std::string_view name) {
    return std::ranges::count(tags, name) > 0;
}

} // namespace troupe::detail
