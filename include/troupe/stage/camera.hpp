#pragma once

#include <troupe/content/layout.hpp>
#include <troupe/core/fields.hpp>
#include <troupe/world/body_def.hpp>

#include <array>
#include <optional>
#include <vector>

namespace troupe {

class Context;
class Stage;
class World;

namespace detail {
class PlayerCameras;
}

/// Chooses the part of the world that is seen, on a canvas of any size. Its view is always on whole
/// pixels, so things at rest never shift against each other, and it steps together with the body it
/// follows.
class Camera {
public:
    /// The target can be this far from the centre, each way, before the camera moves.
    Vec2 dead_zone{};
    /// About how many seconds it lags behind. 0 keeps up exactly.
    double smoothing = 0.12;
    /// It aims this far from the target's centre.
    Vec2 lead{};
    /// The view stays inside this, or is centred on it if it is too small. A stage starts with its
    /// map's bounds here. It glides to new ones, but keeps up with a move of up to 8 px a tick.
    std::optional<Rect> bounds{};
    /// Canvas pixels for each pixel of the world, from 1/16 to 64.
    double zoom = 1;
    /// The seconds that it takes to reach another target or other bounds. 0 cuts.
    double glide = 0.5;
    /// What `frame` leaves free around its targets, and how far it may zoom out for them.
    Vec2 margin{24, 24};
    double least_zoom = 0.5;
    /// A stage puts an isometric map's layout here. Targets and points to look at are then on the
    /// ground, while the view and the fields above are still in the map's pixels.
    Layout projection{};

    /// Glides to that body, and follows it until it is removed. It cuts if this is its first aim,
    /// and whenever the body teleports.
    void follow(BodyId target);
    /// The same for the middle of all of these that remain, with no dead zone or lead while they
    /// are several.
    void frame(const std::vector<BodyId>& targets);
    /// Stops following, and cuts to that point.
    void look_at(Vec2 center);
    /// Stops following, and moves to that point as `smoothing` allows.
    void pan_to(Vec2 center);
    /// Goes at once to where it is heading.
    void cut() { cut_ = true; }
    /// Shakes the view by up to that many pixels, fading over that many ticks.
    void shake(double pixels, int ticks);
    void stop_shaking() { shake_left_ = 0; }

    /// The first, if it has several.
    BodyId target() const { return target_; }
    std::vector<BodyId> targets() const;
    /// Whether it had targets, and all have been removed.
    bool has_lost_target(const World& world) const;
    /// The zoom, held to its range.
    double scale() const;
    /// Whether it has been told where to look. Until then, the view starts at the bounds' corner.
    bool is_aimed() const { return aimed_; }
    /// Whether it is on its way to another target or other bounds.
    bool is_gliding() const;

    /// For a camera of the game's own, after `stage.tick`. One that is never ticked is always right
    /// on its target.
    void tick(const Stage& stage, const Context& ctx);
    /// The same for a world with no stage, after its step.
    void tick(const World& world, Size canvas, double dt);

    /// What a canvas shows in one frame.
    struct Shot {
        /// In the world's pixels.
        Area view{};
        /// Canvas pixels for each of them: the zoom, or less while it frames several bodies.
        double scale = 1;
        /// From where layers with parallax are seen.
        Vec2 eye{};
        /// For smooth scrolling: how far past the view's corner it would be, were it not held to
        /// whole pixels, and the first few bodies that it follows.
        Vec2 fraction{};
        std::array<BodyId, 4> followed{};
    };
    Shot shot(const World& world, Size canvas, double slice = 1) const;
    Area view(const World& world, Size canvas, double slice = 1) const {
        return shot(world, canvas, slice).view;
    }

private:
    friend class detail::PlayerCameras;

    // Bounds hold only the view, and not the centre, which is so the same for every canvas.
    struct Axis {
        double center = 0;
        double previous_center = 0;
        int pixel = 0; // the centre, on a whole one
        int previous_pixel = 0;
        int on_screen = 0;   // the target's pixel less that
        bool locked = false; // `on_screen` held through the last tick

        TROUPE_FIELDS(center, previous_center, pixel, previous_pixel, on_screen, locked)
    };
    struct Pose {
        Point center{};
        Vec2 extent{}; // what must fit into the view
        Vec2 exact{};  // the centre, between pixels

        TROUPE_FIELDS(center, extent, exact)
    };
    /// What it is leaving, for the next of these or else for what it has now.
    struct Glide {
        std::optional<Pose> pose{}; // none if only the bounds change
        std::optional<Rect> bounds{};
        double done = 0;
        double previous = 0;

        TROUPE_FIELDS(pose, bounds, done, previous)
    };

    static Size view_size(Size canvas, double scale);
    BodyId first_target(const World& world) const;
    void leave_targets();
    void notice_changes(const World& world);
    void move(const World& world, double share);
    Camera caught_up(const World& world) const;

    template <class Of>
    auto blended(double slice, const Pose& now, Of of) const;
    Pose pose_at(const World& world, double slice) const;
    Point corner_of(const Pose& now, Size view, double slice) const;
    Vec2 exact_corner_of(const Pose& now, Size canvas, double scale, double slice) const;
    Point confined(Point corner, Size view, double slice) const;
    double shake_strength() const;
    Point shake_offset() const;

    BodyId target_;
    std::vector<BodyId> other_targets_;
    int living_ = 0;            // of the targets, at the last tick
    std::optional<Vec2> point_; // to look at, in the world
    Vec2 goal_;
    Vec2 seen_; // where the first target was at the last tick
    bool aimed_ = false;
    bool cut_ = true;
    bool switched_ = false; // it has new targets, and `axes_` are still on the old
    std::array<Axis, 2> axes_{};
    Vec2 extent_;
    Vec2 previous_extent_;
    Vec2 eye_offset_; // for a part of a larger view
    std::optional<Rect> held_bounds_;
    std::vector<Glide> glides_; // oldest first
    double shake_ = 0;
    int shake_ticks_ = 0;
    int shake_left_ = 0;

    TROUPE_FIELDS(dead_zone, smoothing, lead, bounds, zoom, glide, margin, least_zoom, target_,
                  other_targets_, living_, point_, goal_, seen_, aimed_, cut_, switched_, axes_,
                  extent_, previous_extent_, eye_offset_, held_bounds_, glides_, shake_,
                  shake_ticks_, shake_left_)
};

/// A camera, and the part of a canvas that it fills.
struct Viewport {
    Camera camera{};
    Area area{};
    /// Whose it is, in a split screen.
    int player = 0;

    TROUPE_FIELDS(camera, area, player)
};

/// How players share the canvas. More than two get a grid.
enum class Split : std::uint8_t {
    /// Player 0's camera has all of it.
    never,
    side_by_side,
    stacked,
    /// One view while it can show them all. Two then each get the side that they are on.
    when_apart,
};

} // namespace troupe
