#include "stage/compiled_character.hpp"

#include "stage/slice_search.hpp"
#include "world/access.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <numeric>

namespace troupe::detail {
namespace {

Clip clip_of(const AnimationRule& rule, const Sprite& sprite) {
    const Animation whole{.last = static_cast<int>(sprite.frames.size()) - 1};
    const Animation* named = rule.play.empty() ? nullptr : sprite.animation(rule.play);
    const Animation& animation = named != nullptr ? *named : whole;
    std::vector<int> frames = rule.frames;
    if (frames.empty()) {
        frames.resize(static_cast<std::size_t>(animation.last - animation.first) + 1);
        std::iota(frames.begin(), frames.end(), animation.first);
    }
    const Direction direction = rule.direction.value_or(animation.direction);
    Clip clip{.name = rule.play, .cycle = {}};
    for (const int frame : cycle_of(frames, direction)) {
        const int own = sprite.frames[static_cast<std::size_t>(frame)].milliseconds;
        clip.cycle.push_back({frame, std::clamp(rule.milliseconds.value_or(own), 1, 65535)});
    }
    if (rule.loop.value_or(animation.repeat == 0)) return clip;

    // As in Aseprite, each way of a ping-pong is one repeat, and "once" is there and back.
    const bool bounces =
        direction == Direction::ping_pong || direction == Direction::ping_pong_reverse;
    const auto count = static_cast<std::uint32_t>(frames.size());
    const auto repeat = static_cast<std::uint32_t>(animation.repeat > 0 ? animation.repeat
                                                   : bounces            ? 2
                                                                        : 1);
    clip.length = bounces ? 1 + (count - 1) * repeat : count * repeat;
    return clip;
}

BodyDef body_of(const Character& character, World& world) {
    const auto tags = [&](const std::vector<std::string>& names) {
        Tags all;
        for (const std::string& name : names) all |= world.tag(name);
        return all;
    };
    const Rect box = character.box.value_or(
        to_rect(Area::of({}, character.sprite ? character.sprite->size : Size{})));
    BodyDef body{.size = box.size(),
                 .offset = box.corner(),
                 .mass = character.mass,
                 .gravity_scale = character.gravity_scale,
                 .tags = tags(character.tags),
                 .prop = character.prop,
                 .one_way = character.one_way,
                 .carries = character.carries,
                 .pushable = character.pushable};
    WorldAccess::vouch_for(world, body.tags);
    if (character.solid) body.solid = tags(*character.solid);
    if (character.heeds) body.heeds = tags(*character.heeds);
    return body;
}

} // namespace

std::shared_ptr<const CompiledCharacter> compile(std::shared_ptr<const Character> character,
                                                 World& world, FlagNames& state_names) {
    if (const auto faults = faults_of(*character); !faults.empty()) {
        throw Error("character " + quote(character->name) + ": " + faults.front());
    }
    const auto states = [&](const std::vector<std::string>& names) {
        States all;
        for (const std::string& name : names) all.bits |= state_names.claim(name);
        return all;
    };
    CompiledCharacter made;
    states(character->states);
    made.body = body_of(*character, world);
    if (character->sprite) made.slice_radius = slice_radius(*character->sprite);
    if (!character->mirror.empty()) made.mirror = states({character->mirror});

    AnimationTable& table = made.animations;
    std::vector<AnimationRule> rules = character->animations;
    if (rules.empty() && character->sprite) rules.emplace_back();
    for (const AnimationRule& rule : rules) {
        Clip clip = clip_of(rule, *character->sprite);
        const auto known = std::ranges::find(table.clips, clip);
        table.rules.push_back({states(rule.when), static_cast<int>(known - table.clips.begin())});
        table.relevant |= table.rules.back().when;
        if (known == table.clips.end()) table.clips.push_back(std::move(clip));
    }

    // It starts with a facing that its table has a picture for.
    made.start = state::alive | states(character->start);
    if (!made.start.any(state::facing)) {
        const bool top_down = table.relevant.any(state::face_down | state::face_up) ||
                              std::holds_alternative<TopDown>(character->control) ||
                              std::holds_alternative<GridWalker>(character->control);
        const bool down =
            top_down && (table.rules.empty() || table.clip_for(made.start | state::face_down) >= 0);
        made.start |= down ? state::face_down : state::face_right;
    }
    made.source = std::move(character);
    return std::make_shared<const CompiledCharacter>(std::move(made));
}

} // namespace troupe::detail
