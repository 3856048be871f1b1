#pragma once

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// The sounds that a stage keeps up by itself: its map's, and those that follow actors. Like all
/// sound, they are in no checksum.
class StageSounds {
public:
    /// Tells the soundtrack where the actor is for that many ticks.
    void follow(ActorId actor, int ticks);
    /// After the cameras have moved.
    void tick(const Stage& stage, Context& ctx);

private:
    struct Followed {
        ActorId actor;
        int ticks_left = 0;
    };
    struct Placed {
        const MapObject* object = nullptr;
        Cue cue{};
    };
    /// The objects of the class `sound`, as of one version of the assets.
    struct MapSounds {
        std::shared_ptr<const Map> map;
        int version = 0;
        std::vector<Placed> placed{};
    };

    void find_placed(const Stage& stage, Assets& assets);

    std::vector<Followed> followed_;
    std::shared_ptr<const MapSounds> of_map_;
};

} // namespace troupe::detail
