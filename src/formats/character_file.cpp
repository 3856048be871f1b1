#include "formats/character_sheets.hpp"
#include "formats/control_settings.hpp"
#include "formats/plain_property.hpp"
#include "formats/readers.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::formats {
namespace {

Vec3 read_rates(const Node& source) {
    if (!source) return {};
    if (!source.is_array()) return {source.number(), source.number(), 0};
    const std::vector<double> all = source.numbers(2, 3);
    return {all[0], all[1], all[2]};
}

// One name needs no brackets.
std::vector<std::string> read_names(const Node& source) {
    return source.is_text() ? std::vector{source.text()} : source.texts();
}

AnimationRule read_rule(const Node& source, Findings& findings) {
    source.allow_keys(
        {"when", "play", "frames", "loop", "direction", "milliseconds", "sprite", "grid", "offset"},
        findings);
    AnimationRule rule{.when = read_names(source["when"]), .play = source["play"].text("")};
    for (const Node frame : source["frames"]) rule.frames.push_back(frame.whole());
    if (source["loop"]) rule.loop = source["loop"].flag(true);
    if (source["milliseconds"]) rule.milliseconds = source["milliseconds"].whole();
    if (source["direction"]) {
        rule.direction = static_cast<Direction>(
            source["direction"].choice({"forward", "reverse", "ping_pong", "ping_pong_reverse"}));
    }
    return rule;
}

// A number, or "none" for an actor that the game drives.
int read_player(const Node& source) {
    if (!source.is_text()) return source.at_least(0);
    source.choice({"none"});
    return no_player;
}

// Four numbers, or the name of one of the sprite's slices.
Rect read_box(const Node& source, const Sprite* sprite, Point corner) {
    if (!source.is_text()) {
        const std::vector<double> all = source.numbers(4, 4);
        return Rect{corner.x + all[0], corner.y + all[1], all[2], all[3]};
    }
    std::vector<std::string> names;
    for (const SpriteBox& box : sprite != nullptr ? sprite->boxes : std::vector<SpriteBox>()) {
        if (box.name == source.text() && !box.keys.empty()) return to_rect(box.keys[0].area);
        names.push_back(box.name);
    }
    source.fail("unknown slice " + quote(source.text()) + suggest(source.text(), names));
}

Vec3 usual_speed(const Control& control) {
    if (std::holds_alternative<std::monostate>(control)) return {};
    return {90, std::holds_alternative<Platformer>(control) ? 0 : 90.0, 0};
}

// Any name can be a tag, but the layer called "walls" gives the tag "wall".
void note_misnamed_walls(const Node& root, const Character& character, Findings& findings) {
    if (!character.solid || std::ranges::count(*character.solid, "wall") > 0) return;
    for (const std::string& name : *character.solid) {
        if (!is_same_name(name, "wall") && !is_same_name(name, "walls")) continue;
        findings.note(root["solid"].place() + ": a map's walls have the tag \"wall\", not " +
                      quote(name));
    }
}

} // namespace

Character read_character(const Path& file, Reading& reading) {
    const Node root = read_typed_json(file, reading.files);
    Findings& findings = reading.findings;
    Character character;
    const std::string name = file.filename().string();
    character.name = name.substr(0, lower_case(name).rfind(".character.json"));

    CharacterSheets sheets(root, reading);
    bool has_look = findings.attempt([&] { sheets.read_main(); });
    std::vector<std::string> keys{"sprite", "grid", "about"};
    const auto field = [&](const char* key, auto read) {
        keys.emplace_back(key);
        if (root[key]) findings.attempt([&] { read(root[key]); });
    };
    field("speed", [&](const Node& v) { character.tuning.speed = read_rates(v); });
    field("acceleration", [&](const Node& v) { character.tuning.acceleration = read_rates(v); });
    field("deceleration", [&](const Node& v) { character.tuning.deceleration = read_rates(v); });
    field("z_gravity", [&](const Node& v) { character.tuning.z_gravity = v.number(); });
    field("tags", [&](const Node& v) { character.tags = read_names(v); });
    field("solid", [&](const Node& v) { character.solid = read_names(v); });
    field("heeds", [&](const Node& v) { character.heeds = read_names(v); });
    field("mass", [&](const Node& v) { character.mass = v.number(); });
    field("gravity_scale", [&](const Node& v) { character.gravity_scale = v.number(); });
    field("prop", [&](const Node& v) { character.prop = v.flag(false); });
    field("one_way", [&](const Node& v) { character.one_way = v.flag(false); });
    field("carries", [&](const Node& v) { character.carries = v.flag(false); });
    field("pushable", [&](const Node& v) { character.pushable = v.flag(false); });
    field("states", [&](const Node& v) { character.states = read_names(v); });
    field("start", [&](const Node& v) { character.start = read_names(v); });
    field("mirror", [&](const Node& v) { character.mirror = v.text(); });
    field("control", [&](const Node& v) { character.control = read_control(v, findings); });
    field("player", [&](const Node& v) { character.player = read_player(v); });
    field("properties", [&](const Node& v) {
        if (!v.is_object()) v.fail("must be an object, in braces");
        character.properties.all = plain_property(v).items;
    });
    std::set<std::string> unread; // entries whose faults are known, and would only cause others
    field("animations", [&](const Node& v) {
        for (const Node source : v) {
            const std::string place =
                "animations[" + std::to_string(character.animations.size()) + "]";
            AnimationRule& rule = character.animations.emplace_back();
            const auto read = [&] {
                rule = read_rule(source, findings);
                sheets.read_entry(source, rule);
            };
            if (findings.attempt(read)) continue;
            has_look = has_look && !(source.is_object() && source["sprite"]);
            unread.insert(place);
            rule.when = {"?"};
        }
    });
    character.sprite = sheets.joined();
    if (has_look && !character.sprite && root["grid"])
        findings.fault(root["grid"].place() + ": there is no \"sprite\" to cut");
    // A larger sheet widens every frame, and must not move or widen the box.
    const Area first = sheets.first_frame();
    if (character.sprite && first.size() != character.sprite->size) character.box = to_rect(first);
    field("box", [&](const Node& v) {
        if (has_look || !v.is_text())
            character.box = read_box(v, character.sprite.get(), first.corner());
    });
    root.allow_keys(keys, findings);
    if (!root["speed"]) character.tuning.speed = usual_speed(character.control);
    note_misnamed_walls(root, character, findings);

    for (const std::string& fault : faults_of(character)) {
        const bool follows = unread.contains(fault.substr(0, fault.find(']') + 1)) ||
                             (!has_look && fault.ends_with("no sprite to play it from"));
        if (!follows) findings.fault(root.place() + ": " + fault);
    }
    return character;
}

} // namespace troupe::formats
