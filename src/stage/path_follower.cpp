#include <troupe/stage/path_follower.hpp>

#include <troupe/context/context.hpp>
#include <troupe/core/error.hpp>

namespace troupe {
namespace {

/// Aims for the point after the one that it has come to. True if this one is a stop.
bool pass_point(PathFollower& path) {
    const int last = static_cast<int>(path.points.size()) - 1;
    if (path.mode == PathFollower::Mode::loop) {
        path.next = path.next < last ? path.next + 1 : 0;
        return path.wait_ticks > 0;
    }
    const bool at_end = path.next == (path.returning ? 0 : last);
    if (at_end && (path.mode == PathFollower::Mode::once || last == 0)) return true;
    if (at_end) path.returning = !path.returning;
    path.next += path.returning ? -1 : 1;
    return at_end;
}

} // namespace

void PathFollower::check() const {
    if (next < 0 || next >= std::ssize(points))
        throw Error("PathFollower: it needs points, and `next` must be the index of one");
    if (!(speed >= 0 && speed <= max_speed))
        throw Error("PathFollower: the speed must be finite and not negative");
}

void PathFollower::before_step(Actor actor, const Intent& /*intent*/, Context& ctx) {
    check(); // since a game may change it on the way
    arrived = false;
    if (speed == 0 || actor.is_frozen()) return;
    if (ticks_to_wait > 0) {
        --ticks_to_wait;
        return;
    }
    Vec2 at = actor.position();
    double travel = speed * ctx.dt();
    // At most once round, which also ends a path whose points are all in one place.
    for (std::size_t passed = 0; passed <= points.size(); ++passed) {
        const Vec2 goal = points[static_cast<std::size_t>(next)];
        const double distance = length(goal - at);
        // Positions are rounded at each step, which must not cost a tick at the end.
        if (distance > travel + 1.0 / 64) {
            at += (goal - at) * (travel / distance);
            break;
        }
        at = goal;
        travel = travel > distance ? travel - distance : 0;
        if (!pass_point(*this)) continue;
        arrived = length(at - actor.position()) > 1.0 / 1024;
        if (arrived) ticks_to_wait = wait_ticks;
        if (arrived || mode == Mode::once) break;
    }
    actor.move_to(at);
}

} // namespace troupe
