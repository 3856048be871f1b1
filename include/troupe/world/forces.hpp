#pragma once

#include <troupe/core/random.hpp>
#include <troupe/world/body_def.hpp>
#include <troupe/world/detail/bodies.hpp>
#include <troupe/world/limits.hpp>

#include <cstddef>

// A force is any copyable value that can be called as `force(Subjects, double dt)`. The checksum
// sees into a plain aggregate, and into any type with a `TROUPE_FIELDS` line.
namespace troupe {

/// One body as a force sees it.
class Subject {
public:
    BodyId id() const { return {slot_, bodies_->status[slot_].generation}; }
    Vec2 position() const { return detail::to_pixels(bodies_->place[slot_].position()); }
    Rect box() const { return bodies_->place[slot_].box.rect(); }
    double mass() const { return bodies_->weight[slot_].mass; }
    double gravity_scale() const { return bodies_->weight[slot_].gravity_scale; }
    Tags tags() const;
    Vec2 velocity() const { return bodies_->motion[slot_].velocity; }
    void set_velocity(Vec2 velocity) const {
        bodies_->motion[slot_].velocity = detail::checked_speed(velocity, "a force");
    }

private:
    friend class Subjects;
    Subject(detail::Bodies& bodies, detail::Slot slot) : bodies_(&bodies), slot_(slot) {}

    detail::Bodies* bodies_;
    detail::Slot slot_;
};

/// The bodies that forces act on: all but props, frozen bodies and attached ones.
class Subjects {
public:
    explicit Subjects(detail::Bodies& bodies) : bodies_(&bodies) {}

    /// Calls `bend(Subject)` for each, in slot order.
    template <class Bend>
    void for_each(Bend bend) const {
        using namespace detail;
        for (Slot slot = 0, count = bodies_->count(); slot < count; ++slot) {
            const Status& status = bodies_->status[slot];
            if ((status.traits & (live | prop | frozen | attached)) != live) {
                if (!status.is(live)) slot = last_vacant(*bodies_, slot);
                continue;
            }
            bend(Subject(*bodies_, slot));
        }
    }

private:
    detail::Bodies* bodies_;
};

/// Speeds a body up by `pull` times its gravity scale, but never past `terminal` in that
/// direction. A body that is already faster is left alone.
struct Gravity {
    Vec2 pull{0, 900};     ///< px/s²
    double terminal = 240; ///< px/s

    void operator()(Subjects bodies, double dt) const;
    void check() const;
    TROUPE_FIELDS(pull, terminal)
};

/// Takes the share `strength * dt / mass` off the velocity.
struct Drag {
    double strength = 3.75;

    void operator()(Subjects bodies, double dt) const;
    void check() const;
    TROUPE_FIELDS(strength)
};

/// The part of the velocity along the wind closes the share `exposure * dt / mass` of its gap to
/// the wind's speed.
struct Wind {
    Vec2 velocity{}; ///< px/s
    /// How quickly it takes a body along, for each second.
    double exposure = 3;
    /// The wind's speed wanders up to this many px/s either way...
    double gust = 0;
    /// ...and heads for a new speed this often, in seconds.
    double gust_time = 1;
    Random random{};

    /// Where the gust is now. The wind keeps these itself.
    struct Swell {
        double from = 0;
        double to = 0;
        double progress = 1;
        TROUPE_FIELDS(from, to, progress)
    } swell{};

    void operator()(Subjects bodies, double dt);
    void check() const;
    TROUPE_FIELDS(velocity, exposure, gust, gust_time, random, swell)
};

/// Eases overlapping bodies apart, for a crowd that is not solid to itself. It takes each for
/// about the circle in its box, and looks at no more than 24 others, however many are near.
struct Spread {
    /// It acts among the bodies with any of these.
    Tags tags = Tags::all();
    /// The push between two of mass 1 on one point, in px/s². It fades to 0 as they part.
    double strength = 900;
    /// They lose this share of their velocity each second, or they would fly apart for ever.
    double damping = 12;

    void operator()(Subjects bodies, double dt) const;
    void check() const;
    TROUPE_FIELDS(tags, strength, damping)
};

/// Names a force of a world, and remembers its type.
template <class Force>
struct ForceId {
    std::uint32_t index = ~std::uint32_t{0};

    TROUPE_FIELDS(index)
};

} // namespace troupe
