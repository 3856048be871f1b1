#pragma once

#include <troupe/core/boxed.hpp>
#include <troupe/gfx/color.hpp>
#include <troupe/stage/camera.hpp>

namespace troupe::detail {

/// The cameras of the players after the first, and how all share the canvas. Each call is given
/// player 0's, which the stage keeps.
class PlayerCameras {
public:
    Split split = Split::never;
    Color line = black;

    /// Made on first use, with the first's settings. The reference lasts as long as this.
    Camera& edit(Camera& first, int player);
    /// The first, for a player who has none.
    const Camera& of(const Camera& first, int player) const;
    /// One more than the last player who has one.
    int count() const { return static_cast<int>(others_.size()) + 1; }
    template <class Visit>
    void for_each(Camera& first, Visit visit) {
        visit(first);
        for (Boxed<Camera>& other : others_) {
            if (other) visit(*other);
        }
    }

    /// Has the player's camera follow that actor of theirs, unless it is busy.
    void offer(Camera& first, const World& world, BodyId actor, int player);
    /// The same for the first camera and anybody's actor, until player 0 has one.
    void offer_to_first(Camera& first, const World& world, BodyId actor, int player);

    void tick(Camera& first, const World& world, Size canvas, double dt);
    std::vector<Viewport> viewports(const Camera& first, const World& world, Area area,
                                    double slice) const;

private:
    /// The state of a screen that splits when players are apart.
    struct Parting {
        bool apart = false;
        bool stacked = false;
        bool swapped = false; // the second player has the left or the top
        double done = 0;      // of the way from one view to several
        double previous = 0;

        TROUPE_FIELDS(apart, stacked, swapped, done, previous)
    };

    std::vector<Viewport> shown(const Camera& first, const World& world) const;
    bool has_cut(const Camera& first, const World& world) const;
    Parting reconsidered(const std::vector<Viewport>& views, const World& world, Size canvas,
                         bool cut) const;
    static Camera::Shot shared_shot(const std::vector<Viewport>& views, const World& world,
                                    Size canvas, double slice);
    static Camera fixed_camera(Vec2 center, double scale, Vec2 eye_offset);

    std::vector<Boxed<Camera>> others_; // from player 1
    BodyId borrowed_;                   // another player's actor, which the first was given
    Parting parting_;

    TROUPE_FIELDS(split, line, others_, borrowed_, parting_)
};

} // namespace troupe::detail
