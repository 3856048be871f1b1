#pragma once

#include <troupe/content/controls.hpp>
#include <troupe/stage/controller.hpp>
#include <troupe/world/world.hpp>

// The pieces that the ready-made controllers are made of, each with the memory of one move. They
// use only public calls. In a tick, each is updated, and then the one that has hold of the actor
// moves it.
namespace troupe::moves {

/// One actor's `before_step`, as its moves see it.
struct Turn {
    Actor actor;
    const Intent& intent;
    double dt = 0;
    /// What pulls this actor down, in px/s².
    double gravity = 0;
    bool grounded = false;
    /// It is rising by its own jump, or a launch is carrying it.
    bool jumping = false;
    bool launched = false;
    /// The moves add to these.
    Moments moments{};

    /// -1, 0 or 1 on each axis: the way that is clearly held.
    Point held() const;
    /// Sets the velocity so that, with gravity, it goes down at exactly that many px/s.
    void fall_at(double speed) const;
};

/// Shows one of `state::of_moves` on an actor at a time.
class ShownState {
public:
    /// An empty name shows none.
    void show(Actor actor, std::string_view name) {
        if (index_ >= 0 || !name.empty()) change(actor, name);
    }

private:
    void change(Actor actor, std::string_view name);

    int index_ = -1;

    TROUPE_FIELDS(index_)
};

class Dashing {
public:
    /// Ends a dash that has run its time, and starts one that is asked for along `way`, or else
    /// straight ahead. True if one starts.
    bool update(Turn& turn, const Dash& settings, Vec2 way);
    /// One for a game that is seen from above, and one for a game seen from the side.
    void move(const Turn& turn, const Dash& settings) const;
    void move_side_on(const Turn& turn, const Dash& settings) const;
    void stop(Actor actor);
    void refill() { used_ = 0; }
    bool is_active() const { return ticks_left_ > 0; }
    Vec2 way() const { return way_; }

private:
    Vec2 way_;
    int ticks_left_ = 0;
    int cooldown_ = 0;
    int buffered_ = 0;
    int used_ = 0;

    TROUPE_FIELDS(way_, ticks_left_, cooldown_, buffered_, used_)
};

class WallSliding {
public:
    /// Slows its fall if it is pushing against a wall.
    void move(Turn& turn, const WallSlide& settings);
    void stop() { active_ = false; }
    bool is_active() const { return active_; }

private:
    bool active_ = false;

    TROUPE_FIELDS(active_)
};

class WallJumping {
public:
    /// Looks for a wall to kick off.
    void update(const Turn& turn, const WallJump& settings);
    bool can_jump() const { return coyote_ > 0; }
    void jump(const Turn& turn, const WallJump& settings);
    /// The way that it is to be steered, in place of the one that is asked for.
    double steer(double asked) const { return locked_ > 0 ? -last_.side : asked; }
    void stop() { coyote_ = locked_ = 0; }
    /// It has stood on something, so each wall is new to it again.
    void refill() {
        last_ = {};
        stop();
    }

private:
    struct Wall {
        int side = 0;
        Vec2 at; // x is the wall's, and y the actor's

        TROUPE_FIELDS(side, at)
    };

    Wall near_;
    Wall last_; // that it kicked off
    int coyote_ = 0;
    int locked_ = 0;

    TROUPE_FIELDS(near_, last_, coyote_, locked_)
};

class Climbing {
public:
    /// Takes hold of a ladder, or lets go.
    void update(Turn& turn);
    static void move(const Turn& turn, const Climb& settings);
    /// For one that is not climbing: ends a fall on the top of a ladder, as on a floor.
    void land(const Turn& turn);
    void stop(Actor actor);
    void leave_top() { on_top_ = false; }
    bool is_active() const { return active_; }
    bool is_on_top() const { return on_top_; }

private:
    bool active_ = false;
    bool on_top_ = false;
    bool faced_left_ = false;

    TROUPE_FIELDS(active_, on_top_, faced_left_)
};

class Swimming {
public:
    void update(Turn& turn);
    void move(const Turn& turn, const Swim& settings) const;
    void stop() { active_ = false; }
    bool is_active() const { return active_; }
    /// Whether its head is out, so that it can jump.
    bool is_at_surface() const { return active_ && surface_.has_value(); }

private:
    bool wet_ = false;
    bool active_ = false;
    std::optional<double> surface_;

    TROUPE_FIELDS(wet_, active_, surface_)
};

class Hanging {
public:
    /// Catches a ledge, begins to pull up, or lets go.
    void update(Turn& turn);
    void move(const Turn& turn, const LedgeGrab& settings) const;
    void stop() { *this = {}; }
    bool is_active() const { return side_ != 0; }
    bool is_pulling_up() const { return pulling_up_; }

private:
    void grab(Turn& turn);

    int side_ = 0;
    double edge_ = 0; // its y
    bool pulling_up_ = false;

    TROUPE_FIELDS(side_, edge_, pulling_up_)
};

/// The box around all the cells' shapes and bodies in the region that have the tag, if any do.
std::optional<Rect> tagged_in(const World& world, Rect region, std::string_view tag);

} // namespace troupe::moves
