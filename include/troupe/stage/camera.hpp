#pragma once

#include <troupe/content/layout.hpp>
#include <troupe/core/fields.hpp>
#include <troupe/world/body_def.hpp>

#include <array>
#include <optional>

namespace troupe {

class World;

/// Chooses the part of the world that is seen. Its view is always on whole pixels, so things at
/// rest never shift against each other, and it steps together with the body it follows.
class Camera {
public:
    /// The target can be this far from the centre, each way, before the camera moves.
    Vec2 dead_zone{};
    /// About how many seconds it lags behind. 0 keeps up exactly.
    double smoothing = 0.12;
    /// It aims this far from the target's centre.
    Vec2 lead{};
    /// The view stays inside this, or is centred on it if it is too small. A stage starts with its
    /// map's bounds here.
    std::optional<Rect> bounds{};
    /// Canvas pixels for each pixel of the world, from 1/16 to 64.
    double zoom = 1;
    /// A stage puts an isometric map's layout here. Targets and points to look at are then on the
    /// ground, while the view and the fields above are still in the map's pixels.
    Layout projection{};

    /// Cuts to that body, and follows it until it is removed. When it teleports, so does the view.
    void follow(BodyId target);
    /// Stops following, and cuts to that point.
    void look_at(Vec2 center);
    /// Stops following, and glides to that point.
    void pan_to(Vec2 center);
    /// Shakes the view by up to that many pixels, fading over that many ticks.
    void shake(double pixels, int ticks);

    BodyId target() const { return target_; }
    /// The zoom, held to its range.
    double scale() const;
    /// Whether it has been told where to look. Until then, the view starts at the bounds' corner.
    bool is_aimed() const { return aimed_; }

    /// A stage calls this after each step.
    void tick(const World& world, Size canvas, double dt);
    /// The pixels of the world that a canvas of that size shows.
    Area view(const World& world, Size canvas, double slice = 1) const;

private:
    struct Axis {
        double center = 0;
        double size = 0;
        int edge = 0; // of the view, in whole pixels
        int previous_edge = 0;
        int on_screen = 0;   // the target's pixel less the edge
        bool locked = false; // `on_screen` held through the last tick

        TROUPE_FIELDS(center, size, edge, previous_edge, on_screen, locked)
    };

    Size view_size(Size canvas) const;
    bool has_cut(const World& world) const;
    void move(const World& world, Size view, double share, bool cut);

    BodyId target_;
    Vec2 goal_;
    Vec2 seen_; // where the target was at the last tick
    bool aimed_ = false;
    bool cut_ = true;
    std::array<Axis, 2> axes_{};
    double shake_ = 0;
    int shake_ticks_ = 0;
    int shake_left_ = 0;

    TROUPE_FIELDS(dead_zone, smoothing, lead, bounds, zoom, target_, goal_, seen_, aimed_, cut_,
                  axes_, shake_, shake_ticks_, shake_left_)
};

} // namespace troupe
