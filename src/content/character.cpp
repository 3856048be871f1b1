#include <troupe/content/character.hpp>

#include <troupe/content/states.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {
namespace {

constexpr std::size_t most_rules = 1000;

class Inspection {
public:
    explicit Inspection(const Character& character)
        : character_(character), states_(state::names.begin(), state::names.end()) {}

    std::vector<std::string> run() {
        numbers();
        names();
        if (character_.prop && (character_.pushable || character_.control.index() != 0)) {
            fault("prop", "only move_to and teleport move a prop, so it cannot be pushable or have "
                          "a control");
        }
        const auto& rules = character_.animations;
        if (rules.size() > most_rules) fault("animations", "there is room for 1,000 entries");
        for (std::size_t i = 0; i < std::min(rules.size(), most_rules); ++i) rule(i);
        std::visit([this](const auto& settings) { control(settings); }, character_.control);
        return faults_;
    }

private:
    void fault(std::string_view place, const std::string& what) {
        faults_.push_back(fmt::format("{}: {}", place, what));
    }

    void within(std::string_view place, std::initializer_list<double> values, double low,
                double high) {
        if (std::ranges::all_of(values, [&](double v) { return v >= low && v <= high; })) return;
        fault(place, fmt::format("must be from {} to {}", low, high));
    }

    void numbers() {
        const auto rates = [&](std::string_view place, Vec3 v) {
            within(place, {v.x, v.y, v.z}, 0, 1e7);
        };
        rates("speed", character_.tuning.speed);
        rates("acceleration", character_.tuning.acceleration);
        rates("deceleration", character_.tuning.deceleration);
        within("z_gravity", {character_.tuning.z_gravity}, 0, 1e7);
        within("mass", {character_.mass}, 1e-3, 1e9);
        within("gravity_scale", {character_.gravity_scale}, -1e3, 1e3);
        if (character_.player != no_player) within("player", {1.0 * character_.player}, 0, 255);
        const Rect box = character_.box.value_or(Rect{});
        within("box: x and y", {box.x, box.y}, -1e5, 1e5);
        within("box: width and height", {box.width, box.height}, 0, 1e5);
        if (character_.sprite && character_.sprite->frames.empty())
            fault("sprite", "has no frames");
    }

    void names() {
        const std::vector<std::string> none;
        for (const auto& [place, list] : {std::pair("tags", character_.tags),
                                          std::pair("solid", character_.solid.value_or(none)),
                                          std::pair("heeds", character_.heeds.value_or(none)),
                                          std::pair("states", character_.states)}) {
            if (std::ranges::count(list, "") > 0) fault(place, "a name cannot be empty");
        }
        for (const std::string& name : character_.states) {
            if (states_.size() <= 64 && std::ranges::count(states_, name) == 0)
                states_.push_back(name);
        }
        if (states_.size() > 64) fault("states", "there is room for 49 beside the built-in ones");
        for (const std::string& name : character_.start) known_state("start", name);
        if (!character_.mirror.empty()) known_state("mirror", character_.mirror);
    }

    std::uint64_t known_state(std::string_view place, const std::string& name) {
        const auto index = std::ranges::find(states_, name) - states_.begin();
        if (index == std::ssize(states_) && std::ranges::count(state::of_moves, name) > 0)
            states_.push_back(name);
        if (index < std::ssize(states_)) return std::uint64_t{1} << index % 64;
        std::vector<std::string> known = states_;
        for (const std::string_view move : state::of_moves) {
            if (std::ranges::count(known, move) == 0) known.emplace_back(move);
        }
        fault(place, "unknown state " + quote(name) + suggest(name, known));
        return 0;
    }

    void rule(std::size_t index) {
        const AnimationRule& rule = character_.animations[index];
        const std::string place = fmt::format("animations[{}]", index);
        const std::size_t faults_before = faults_.size();
        States when;
        for (const std::string& name : rule.when) when.bits |= known_state(place + ".when", name);
        if (faults_.size() == faults_before) {
            const auto hider = std::ranges::find_if(
                earlier_, [&](const auto& earlier) { return when.has(earlier.first); });
            if (hider != earlier_.end()) {
                fault(place, fmt::format("is hidden by animations[{}], which matches whenever it "
                                         "does; move it above that entry",
                                         hider->second));
            }
            earlier_.emplace_back(when, index);
        }
        within(place + ".milliseconds", {1.0 * rule.milliseconds.value_or(1)}, 1, 65535);
        if (rule.play.empty() == rule.frames.empty()) {
            fault(place, "give either \"play\" or \"frames\"");
        } else if (!character_.sprite) {
            fault(place, "there is no sprite to play it from");
        } else {
            frames(place, rule, *character_.sprite);
        }
    }

    void frames(const std::string& place, const AnimationRule& rule, const Sprite& sprite) {
        const auto last = static_cast<int>(sprite.frames.size()) - 1;
        const auto outside = [&](int frame) { return frame < 0 || frame > last; };
        const Animation* animation = sprite.animation(rule.play);
        if (!rule.play.empty() && animation == nullptr) {
            std::vector<std::string> known;
            known.reserve(sprite.animations.size());
            for (const Animation& each : sprite.animations) known.push_back(each.name);
            fault(place + ".play",
                  "unknown animation " + quote(rule.play) + suggest(rule.play, known));
        } else if (rule.play.empty() ? std::ranges::any_of(rule.frames, outside)
                                     : outside(animation->first) || outside(animation->last) ||
                                           animation->first > animation->last) {
            fault(place + ".frames", fmt::format("the sprite's frames are 0 to {}", last));
        }
    }

    void control(std::monostate /*none*/) {}
    void control(const GridWalker& /*settings*/) {}
    void control(const TopDown& settings) {
        within("control.corner_slip", {1.0 * settings.corner_slip}, 0, 64);
        if (settings.dash) move(*settings.dash);
    }
    void control(const Platformer& settings) {
        within("control.jump_height", {settings.jump_height}, 0, 1e5);
        within("control.jump_cut", {settings.jump_cut}, 0, 1);
        within("control.coyote_ticks", {1.0 * settings.coyote_ticks}, 0, 1e4);
        within("control.buffer_ticks", {1.0 * settings.buffer_ticks}, 0, 1e4);
        within("control.corner_slip", {1.0 * settings.corner_slip}, 0, 64);
        const auto each = [this](const auto&... moves) { ((moves ? move(*moves) : void()), ...); };
        each(settings.wall_slide, settings.wall_jump, settings.air_jump, settings.dash,
             settings.climb, settings.swim, settings.ledge_grab);
    }

    void move(const WallSlide& slide) { within("control.wall_slide.speed", {slide.speed}, 0, 1e5); }
    void move(const WallJump& jump) {
        within("control.wall_jump.height", {jump.height}, 0, 1e5);
        within("control.wall_jump.lock_ticks", {1.0 * jump.lock_ticks}, 0, 1e4);
        within("control.wall_jump.coyote_ticks", {1.0 * jump.coyote_ticks}, 0, 1e4);
    }
    void move(const AirJump& jump) {
        within("control.air_jump.count", {1.0 * jump.count}, 0, 1e6);
        within("control.air_jump.height", {jump.height}, 0, 1e5);
    }
    void move(const Dash& dash) {
        within("control.dash.speed", {dash.speed}, 1, 1e5);
        within("control.dash.ticks", {1.0 * dash.ticks}, 1, 1e4);
        within("control.dash.cooldown_ticks", {1.0 * dash.cooldown_ticks}, 0, 1e4);
        within("control.dash.count", {1.0 * dash.count}, 0, 1e6);
    }
    void move(const Climb& climb) { within("control.climb.speed", {climb.speed}, 1, 1e5); }
    void move(const Swim& swim) {
        within("control.swim.speed", {swim.speed}, 1, 1e5);
        within("control.swim.buoyancy", {swim.buoyancy}, -1e5, 1e5);
    }
    void move(const LedgeGrab& grab) { within("control.ledge_grab.speed", {grab.speed}, 1, 1e5); }

    const Character& character_;
    std::vector<std::string> states_;
    std::vector<std::pair<States, std::size_t>> earlier_;
    std::vector<std::string> faults_;
};

} // namespace

std::vector<std::string> faults_of(const Character& character) {
    return Inspection(character).run();
}

} // namespace troupe
