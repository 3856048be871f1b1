#pragma once

#include "world/random_scene.hpp"

namespace troupe::test {

/// A scene under gravity that follows from a seed: rolling ground and one-way floors, with piles of
/// crates, carts and heroes on them and above them, in shuffled slots. Nothing in it is
/// unstoppable.
class Yard {
public:
    explicit Yard(const Recipe& recipe);

    /// Gives the walkers new thrusts, or none, and steps. Returns how far they all set out to walk.
    double step();

    World world;
    std::vector<BodyId> ids;

private:
    void add_ground();
    BodyDef some_body();

    Random random_;
    Tags wall_ = world.tag("wall");
    Tags hero_ = world.tag("hero");
    int columns_;
    std::vector<std::pair<BodyId, double>> walkers_;
};

} // namespace troupe::test
