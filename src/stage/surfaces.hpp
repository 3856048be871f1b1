#pragma once

#include <troupe/stage/detail/column.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// Conveyors and ice. In a world that has none, each call returns at once.
class Surfaces {
public:
    /// Finds who stands on what, before steering becomes thrust.
    void survey(Stage& stage, double dt);
    /// After that: holds back the steering of those on ice, and moves those that ride or slide.
    void apply(Stage& stage, double dt);

    Value described() const { return Value::of(slides_); }

private:
    /// Of a crate that was pushed on ice.
    struct Slide {
        BodyId crate;
        Vec2 speed;
        Vec2 carried; // all that it was given for the last step

        TROUPE_FIELDS(crate, speed, carried)
    };
    struct Footing {
        BodyId body;
        Vec2 carried;
        double friction = 1;
        Vec2 thrust;
    };

    /// Gives the speed that it slides at in this tick.
    Vec2 slide(const BodyView& crate, CellSurface surface, bool side_on, double dt);

    Column<Slide> slides_;
    std::vector<Footing> footings_; // from `survey` to `apply`
};

/// Whether bodies fall, so that the game is seen from the side.
bool has_gravity(const Stage& stage);

} // namespace troupe::detail
