#pragma once

#include "workloads.hpp"

#include <troupe/stage/stage.hpp>

// The walkers as animated actors.
namespace troupe::bench {

inline Character walking_character() {
    const Sprite sprite = cut_into_frames(Picture(Image({80, 16}, white)), {16, 16});
    const std::vector<int> walk{1, 2, 3, 4};
    return {.name = "walker",
            .sprite = std::make_shared<const Sprite>(sprite),
            .box = Rect{0, 0, 12, 14},
            .tuning = {.speed = {60, 0}, .acceleration = {900, 0}},
            .tags = {"walker"},
            .heeds = std::vector<std::string>(),
            .mirror = "face_left",
            .animations = {{.when = {"moving_left"}, .frames = walk},
                           {.when = {"moving_right"}, .frames = walk},
                           {.frames = {0}}}};
}

/// They are spawned over several ticks, so their frames do not change as one.
inline Stage walking_stage(const Workload& scene, Context& ctx,
                           const Character& as = walking_character()) {
    Stage stage;
    build_walls(scene, stage.world());
    stage.world().add_force(Gravity{});
    const CharacterId character = stage.add_character(as);
    for (const auto& [at, velocity] : scene.movers) {
        stage.spawn(character, at).steer(velocity);
        if (stage.world().body_count() % (scene.movers.size() / 6 + 1) == 0) stage.tick(ctx);
    }
    return stage;
}

inline void turn_at_walls(Stage& stage) {
    for (const Actor actor : stage.actors()) {
        if (actor.sides().left || actor.sides().right) actor.steer(-actor.facing());
    }
}

} // namespace troupe::bench
