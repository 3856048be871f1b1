#include <troupe/stage/camera.hpp>

#include "stage/projection.hpp"

#include <troupe/core/random.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

// Easing alone would never arrive, and would creep its last pixel long after the target stopped.
constexpr double least_step = 0.125;

double part(Vec2 v, std::size_t axis) { return axis == 0 ? v.x : v.y; }

// The least and the most that the near edge of a view of that size may be.
std::pair<double, double> edge_limits(const std::optional<Rect>& bounds, double size,
                                      std::size_t axis) {
    if (!bounds) return {-1e9, 1e9};
    const double spare = part(bounds->size(), axis) - size;
    const double low = part(bounds->corner(), axis) + std::min(spare / 2, 0.0);
    return {low, low + std::max(spare, 0.0)};
}

double eased(double from, double to, double share) {
    const double gap = to - from;
    const double step = std::max(std::abs(gap) * share, least_step);
    return step >= std::abs(gap) ? to : from + std::copysign(step, gap);
}

} // namespace

void Camera::follow(BodyId target) {
    cut_ = cut_ || target != target_;
    target_ = target;
    aimed_ = true;
}

void Camera::look_at(Vec2 center) {
    pan_to(center);
    cut_ = true;
}

void Camera::pan_to(Vec2 center) {
    if (!(length(center) <= 1e9)) throw Error("Camera: the point to look at must be finite");
    target_ = {};
    goal_ = projection.to_screen(center);
    aimed_ = true;
}

void Camera::shake(double pixels, int ticks) {
    if (shake_left_ > 0 && pixels < shake_ * shake_left_ / shake_ticks_) return;
    shake_ = pixels;
    shake_left_ = shake_ticks_ = std::max(ticks, 0);
}

double Camera::scale() const { return zoom >= 1.0 / 16 ? std::min(zoom, 64.0) : 1.0 / 16; }

Size Camera::view_size(Size canvas) const {
    const auto side = [&](int pixels) {
        return rounded(std::min(std::ceil(pixels / scale()), 16384.0));
    };
    return {side(canvas.width), side(canvas.height)};
}

bool Camera::has_cut(const World& world) const {
    const auto body = world.find(target_);
    return cut_ || (body && body->position() != seen_ && body->position() - body->moved() != seen_);
}

void Camera::move(const World& world, Size view, double share, bool cut) {
    const auto body = world.find(target_);
    if (body) goal_ = projection.to_screen(body->box().center()) + lead;
    const Point target = body ? detail::pixel_on_screen(projection, world, *body, 1) : Point{};
    if (!aimed_) goal_ = bounds.value_or(Rect{}).corner() + to_vec(view) / 2;
    for (std::size_t i = 0; i < 2; ++i) {
        Axis& axis = axes_[i];
        const double size = part(to_vec(view), i);
        const auto [low, high] = edge_limits(bounds, size, i);
        const double slack = body && !cut ? std::max(part(dead_zone, i), 0.0) : 0;
        const double wanted =
            std::clamp(axis.center, part(goal_, i) - slack, part(goal_, i) + slack);
        const double exact =
            std::clamp((cut ? wanted : eased(axis.center, wanted, share)) - size / 2, low, high);
        const double moved = exact - (axis.center - axis.size / 2);
        axis.size = size;
        axis.center = exact + size / 2;

        // Rounding camera and target apart would make the target vibrate. Their distance is rounded
        // instead, and the view never steps against its own motion.
        int edge = rounded(exact);
        const int drawn = i == 0 ? target.x : target.y;
        if (body && exact > low && exact < high) {
            const double distance = part(projection.to_screen(body->position()), i) - exact;
            const bool steady = !cut && std::abs(distance - axis.on_screen) < 0.75;
            edge = std::clamp(drawn - (steady ? axis.on_screen : rounded(distance)), rounded(low),
                              rounded(high));
            if (!cut && moved >= 0) edge = std::max(edge, axis.edge);
            if (!cut && moved <= 0) edge = std::min(edge, axis.edge);
        }
        axis.locked = body && !cut && drawn - edge == axis.on_screen && edge != axis.edge;
        axis.on_screen = drawn - edge;
        axis.previous_edge = cut ? edge : axis.edge;
        axis.edge = edge;
    }
    if (body) seen_ = body->position();
    cut_ = false;
}

void Camera::tick(const World& world, Size canvas, double dt) {
    move(world, view_size(canvas), dt / (dt + std::max(smoothing, 0.0)), has_cut(world));
    if (shake_left_ > 0) --shake_left_;
}

Area Camera::view(const World& world, Size canvas, double slice) const {
    const Size size = view_size(canvas);
    const auto body = world.find(target_);
    Camera now = *this;
    // A cut since the last tick shows at once, not a frame late.
    if (cut_ || (body && body->position() != seen_)) now.move(world, size, 1, true);

    const Point target = body ? detail::pixel_on_screen(projection, world, *body, slice) : Point{};
    Random jitter(static_cast<std::uint64_t>(shake_left_));
    const auto edge = [&](std::size_t i) {
        const Axis& axis = now.axes_[i];
        const double at = axis.locked && body
                              ? part(to_vec(target), i) - axis.on_screen
                              : axis.previous_edge + (1.0 * axis.edge - axis.previous_edge) * slice;
        const double strength = shake_left_ > 0 ? shake_ * shake_left_ / shake_ticks_ : 0;
        // Another zoom or canvas than the last tick had keeps the centre.
        const double side = part(to_vec(size), i);
        const auto [low, high] = edge_limits(bounds, side, i);
        return rounded(std::clamp(at + rounded((axis.size - side) / 2), low, high)) +
               rounded(strength * jitter.real(-1, 1));
    };
    return {edge(0), edge(1), size.width, size.height};
}

} // namespace troupe
