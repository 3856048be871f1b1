#pragma once

#include <troupe/stage/moves.hpp>

// The ready-made controllers. They use only public calls, so a game can wrap one, or copy its
// source and change it.
namespace troupe {

/// Runs and jumps, and makes the moves that its settings give it. It is what `Stage::control` makes
/// of a `Platformer`.
class PlatformerController {
public:
    Platformer settings;

    PlatformerController() = default;
    explicit PlatformerController(const Platformer& chosen) : settings(chosen) {}

    void before_step(Actor actor, const Intent& intent, Context& ctx);
    /// Slips round the corner of a ceiling, or of a wall that a dash clips.
    Vec2 nudge(Actor actor, Context& ctx);
    /// Keeps the states `airborne` and `rising`, and those of its moves.
    void after_step(Actor actor, Context& ctx);
    bool jumped() const { return moments_.any(moment::jump); }
    Moments moments() const { return moments_; }
    void check() const;

    /// Lets it jump in the next `before_step` though it stands on nothing.
    void allow_jump() { jump_allowed_ = true; }
    /// Gives back its air jumps and dashes, as landing does: for a pickup.
    void refill();

private:
    /// The velocities around a jump that was asked for, until the step shows whether it happened.
    struct Takeoff {
        Vec2 before;
        Vec2 after;

        TROUPE_FIELDS(before, after)
    };

    bool has_moves() const;
    void update_moves(moves::Turn& turn);
    void try_jump(moves::Turn& turn, bool allowed);
    void take_off(moves::Turn& turn, double height, Moments kind);
    void move(moves::Turn& turn);
    void stop_moves(Actor actor);
    void let_go(Actor actor);
    std::string_view state_of_move(bool airborne) const;
    void stand(Actor actor, double dt);
    void give_back_lift_speed(Actor actor);
    void notice_launch(Actor actor);
    void forget_jump();

    int coyote_ = 0;
    int buffered_ = 0;
    int air_jumps_ = 0; // since it last stood
    bool jump_allowed_ = false;
    bool jumping_ = false; // it is rising by a jump of its own, which letting go cuts short
    Moments jump_kind_;    // of that jump, until its top
    Moments moments_;
    double rise_ = 0; // its velocity on y when this last saw it
    std::optional<Takeoff> takeoff_;
    Vec2 lift_;           // the speed of what it last stood on
    double borrowed_ = 0; // of the lift's, until it lands

    moves::WallSliding wall_slide_;
    moves::WallJumping wall_jump_;
    moves::Dashing dash_;
    moves::Climbing climb_;
    moves::Swimming swim_;
    moves::Hanging hang_;
    moves::ShownState shown_;

    TROUPE_FIELDS(settings, coyote_, buffered_, air_jumps_, jump_allowed_, jumping_, jump_kind_,
                  moments_, rise_, takeoff_, lift_, borrowed_, wall_slide_, wall_jump_, dash_,
                  climb_, swim_, hang_, shown_)
};

/// Walks in eight ways or in four. It is what `Stage::control` makes of a `TopDown`.
class TopDownController {
public:
    TopDown settings;

    TopDownController() = default;
    explicit TopDownController(const TopDown& chosen) : settings(chosen) {}

    void before_step(Actor actor, const Intent& intent, Context& ctx);
    /// Slides into a doorway.
    Vec2 nudge(Actor actor, Context& ctx) const;
    Moments moments() const { return moments_; }
    void check() const;

private:
    Vec2 way_of(const Intent& intent);

    bool vertical_last_ = false; // the axis on which a direction was last pressed
    Moments moments_;
    moves::Dashing dash_;
    moves::ShownState shown_;

    TROUPE_FIELDS(settings, vertical_last_, moments_, dash_, shown_)
};

/// Steps from cell to cell of the world's lattice, and reserves each before it enters. It is what
/// `Stage::control` makes of a `GridWalker`.
class GridWalkerController {
public:
    GridWalker settings;

    GridWalkerController() = default;
    explicit GridWalkerController(const GridWalker& chosen) : settings(chosen) {}

    void before_step(Actor actor, const Intent& intent, Context& ctx);
    void after_step(Actor actor, Context& ctx);

    /// Walks those cells, such as `find_path` gives, in place of any others. It waits where the
    /// next is shut, and gives up when that is no neighbour, or an intent has a way.
    void follow(std::vector<Point> path);
    /// Whether any of its path is left to walk.
    bool is_following() const { return !path_.empty(); }
    /// Where it stands, or will once this step is done. Empty until its first tick.
    std::optional<Point> cell() const { return cell_; }
    bool is_stepping() const { return stepping_; }
    /// Whether it wanted to step in the last tick, and could not.
    bool is_blocked() const { return blocked_; }

private:
    void note_presses(Actor actor, const Intent& intent);
    void notice_arrival(Actor actor);
    Vec2 start_step(Actor actor, Vec2 held);
    bool step_to_any(Actor actor, std::span<const Point> choices);
    std::vector<Point> next_on_path(const Lattice& lattice);
    void drop_walked_cells();

    std::optional<Point> cell_;
    Point from_; // where this step began
    bool stepping_ = false;
    bool blocked_ = false;
    Vec2 buffered_;              // a way that was pressed since this step began
    bool vertical_last_ = false; // the axis on which a direction was last pressed
    std::vector<Point> path_;    // from its end back

    TROUPE_FIELDS(settings, cell_, from_, stepping_, blocked_, buffered_, vertical_last_, path_)
};

/// A move that may clip a corner. See `slip_round_corner`.
struct CornerSlip {
    Side ahead = Side::above;
    /// How far the move goes that way, and the most that it may slip, in px.
    double distance = 1;
    int most = 4;
    /// Where it begins, from the body's position.
    Vec2 from{};
    /// Unless this is 0, it slips only in the direction of its sign.
    double lean = 0;
};

/// The shortest sideways move, to a whole pixel, after which the way ahead is free. Zero if it is
/// free already, or no such move is near.
Vec2 slip_round_corner(const BodyView& body, const CornerSlip& move);

} // namespace troupe
