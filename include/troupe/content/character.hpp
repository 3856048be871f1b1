#pragma once

#include <troupe/content/controls.hpp>
#include <troupe/content/properties.hpp>
#include <troupe/content/sprite.hpp>

#include <memory>

namespace troupe {

/// x and y are across the screen; z is height above the ground, which lifts the picture.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    constexpr bool operator==(const Vec3&) const = default;

    TROUPE_FIELDS(x, y, z)
};

/// How an actor moves when its movement bits are set. An axis with no speed is left to the game.
struct Tuning {
    /// The most that its own thrust reaches, in px/s.
    Vec3 speed{};
    /// In px/s². 0 reaches top speed at once.
    Vec3 acceleration{};
    /// When no bit is set. 0 stops it dead.
    Vec3 deceleration{};
    /// Pulls it back to the ground on z, in px/s².
    double z_gravity = 900;

    TROUPE_FIELDS(speed, acceleration, deceleration, z_gravity)
};

/// One row of a character's table. The first row whose states are all set is played.
struct AnimationRule {
    std::vector<std::string> when{};
    /// One of the sprite's animations, or else...
    std::string play{};
    /// ...frames by number, from 0.
    std::vector<int> frames{};
    /// Each of these overrides what the sprite says.
    std::optional<bool> loop{};
    std::optional<Direction> direction{};
    std::optional<int> milliseconds{};

    TROUPE_FIELDS(when, play, frames, loop, direction, milliseconds)
};

/// A template that any number of actors share. docs/characters.md describes each field.
struct Character {
    std::string name{};
    /// The file that it was loaded as, if it was.
    std::string id{};
    std::shared_ptr<const Sprite> sprite{};
    /// From the corner of the sprite. Without it, the whole sprite.
    std::optional<Rect> box{};
    Tuning tuning{};

    std::vector<std::string> tags{};
    std::optional<std::vector<std::string>> solid{};
    std::optional<std::vector<std::string>> heeds{};
    double mass = 1;
    double gravity_scale = 1;
    bool prop = false;
    bool one_way = false;
    bool carries = false;
    bool pushable = false;

    /// Its own states, beside the built-in ones.
    std::vector<std::string> states{};
    /// The states that a new actor has, beside `alive`.
    std::vector<std::string> start{};
    /// The picture is flipped in this state.
    std::string mirror{};
    /// With no rows, all the sprite's frames loop.
    std::vector<AnimationRule> animations{};

    /// Given to each of its actors, for that player or for `no_player`.
    Control control{};
    int player = 0;
    Properties properties{};

    TROUPE_FIELDS(name, sprite, box, tuning, tags, solid, heeds, mass, gravity_scale, prop, one_way,
                  carries, pushable, states, start, mirror, animations, control, player, properties)
};

/// Everything wrong with a character, each as "place: what, and the nearest right name".
std::vector<std::string> faults_of(const Character& character);

} // namespace troupe
