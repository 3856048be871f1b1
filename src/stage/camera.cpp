#include <troupe/stage/camera.hpp>

#include "stage/draw_scope.hpp"
#include "stage/projection.hpp"

#include <troupe/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {
namespace {

// Easing alone would never arrive, and would creep its last pixel long after the target stopped.
constexpr double least_step = 0.125;
// Bounds that move no further in a tick are scrolling, and are not glided to.
constexpr double most_scroll = 8;
constexpr double longest_glide = 60;

double part(Vec2 v, std::size_t axis) { return axis == 0 ? v.x : v.y; }

double held_zoom(double zoom) { return zoom >= 1.0 / 16 ? std::min(zoom, 64.0) : 1.0 / 16; }

Vec2 corner_within(const std::optional<Rect>& bounds, Vec2 corner, Size view) {
    if (!bounds) return corner;
    const auto held = [](double edge, double low, double spare) -> double {
        return spare > 0 ? std::clamp<double>(edge, rounded(low), rounded(low + spare))
                         : rounded(low + spare / 2);
    };
    return {held(corner.x, bounds->x, bounds->width - view.width),
            held(corner.y, bounds->y, bounds->height - view.height)};
}

bool is_scroll(const std::optional<Rect>& from, const std::optional<Rect>& to) {
    if (!from || !to) return !from && !to;
    return std::max({std::abs(from->x - to->x), std::abs(from->y - to->y),
                     std::abs(from->right() - to->right()),
                     std::abs(from->bottom() - to->bottom())}) <= most_scroll;
}

double eased(double from, double to, double share) {
    const double gap = to - from;
    const double step = std::max(std::abs(gap) * share, least_step);
    return step >= std::abs(gap) ? to : from + std::copysign(step, gap);
}

// The box around those that remain, as they are seen.
Rect box_around(const World& world, const Layout& projection, BodyId first,
                const std::vector<BodyId>& others) {
    Vec2 low{HUGE_VAL, HUGE_VAL};
    Vec2 high = -low;
    const auto add = [&](BodyId id) {
        if (!world.contains(id)) return;
        for (const Vec2 corner : detail::corners_of(world[id].box())) {
            const Vec2 p = projection.to_screen(corner);
            low = {std::min(low.x, p.x), std::min(low.y, p.y)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y)};
        }
    };
    add(first);
    std::ranges::for_each(others, add);
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

} // namespace

void Camera::follow(BodyId target) { frame({target}); }

void Camera::frame(const std::vector<BodyId>& targets) {
    const BodyId first = targets.empty() ? BodyId{} : targets.front();
    const auto others = std::span(targets).subspan(targets.empty() ? 0 : 1);
    if (aimed_ && first == target_ && std::ranges::equal(others, other_targets_)) return;
    leave_targets();
    point_.reset();
    target_ = first;
    other_targets_.assign(others.begin(), others.end());
    aimed_ = true;
}

void Camera::look_at(Vec2 center) {
    pan_to(center);
    cut();
}

void Camera::pan_to(Vec2 center) {
    if (!(length(center) <= 1e9)) throw Error("Camera: the point to look at must be finite");
    target_ = {};
    other_targets_.clear();
    point_ = center;
    aimed_ = true;
}

void Camera::shake(double pixels, int ticks) {
    if (shake_left_ > 0 && pixels < shake_strength()) return;
    shake_ = pixels;
    shake_left_ = shake_ticks_ = std::max(ticks, 0);
}

std::vector<BodyId> Camera::targets() const {
    std::vector<BodyId> all = other_targets_;
    if (target_) all.insert(all.begin(), target_);
    return all;
}

bool Camera::has_lost_target(const World& world) const { return target_ && !first_target(world); }

double Camera::scale() const { return held_zoom(zoom); }

bool Camera::is_gliding() const {
    if (cut_ || !aimed_ || !(glide > 0)) return false;
    return (!glides_.empty() && glides_.back().done < 1) || !is_scroll(held_bounds_, bounds);
}

Size Camera::view_size(Size canvas, double scale) {
    return {rounded(std::ceil(canvas.width / scale)), rounded(std::ceil(canvas.height / scale))};
}

BodyId Camera::first_target(const World& world) const {
    if (world.contains(target_)) return target_;
    const auto found =
        std::ranges::find_if(other_targets_, [&](BodyId id) { return world.contains(id); });
    return found != other_targets_.end() ? *found : BodyId{};
}

void Camera::leave_targets() {
    if (!aimed_ || !(glide > 0)) cut();
    if (cut_ || std::exchange(switched_, true)) return;
    const Pose pose{{axes_[0].pixel, axes_[1].pixel}, extent_, {axes_[0].center, axes_[1].center}};
    for (Glide& each : glides_) each.pose = each.pose.value_or(pose);
    glides_.push_back({pose, held_bounds_});
}

// What has happened to its targets and its bounds since the last tick.
void Camera::notice_changes(const World& world) {
    int living = world.contains(target_) ? 1 : 0;
    for (const BodyId id : other_targets_) living += world.contains(id) ? 1 : 0;
    if (std::exchange(living_, living) != living && living > 0) leave_targets();
    if (const auto body = world.find(first_target(world)); body && !switched_) {
        if (body->position() != seen_ && body->position() - body->moved() != seen_) cut();
    }
    if (!(glide > 0)) {
        glides_.clear();
    } else if (!is_scroll(held_bounds_, bounds) && !cut_) {
        // One that has only just begun already leads from the old bounds.
        if (!switched_) glides_.push_back({.bounds = held_bounds_});
    }
    held_bounds_ = bounds;
    if (cut_ || !aimed_) glides_.clear();
}

void Camera::move(const World& world, double share) {
    const bool jump = cut_ || switched_;
    const auto body = world.find(first_target(world));
    Vec2 extent = target_ ? extent_ : Vec2{};
    if (living_ > 1) {
        const Rect all = box_around(world, projection, target_, other_targets_);
        goal_ = all.center();
        extent = all.size() + margin * 2;
    } else if (body) {
        goal_ = projection.to_screen(body->box().center()) + lead;
        extent = {};
    } else if (point_ && aimed_) {
        goal_ = projection.to_screen(*point_);
    }
    previous_extent_ = jump ? extent : extent_;
    extent_ = {eased(previous_extent_.x, extent.x, share),
               eased(previous_extent_.y, extent.y, share)};

    const Point target = body ? detail::pixel_on_screen(projection, world, *body, 1) : Point{};
    for (std::size_t i = 0; i < 2; ++i) {
        Axis& axis = axes_[i];
        const double slack = living_ == 1 && !jump ? std::max(part(dead_zone, i), 0.0) : 0;
        const double wanted =
            std::clamp(axis.center, part(goal_, i) - slack, part(goal_, i) + slack);
        const double exact = jump ? wanted : eased(axis.center, wanted, share);
        axis.previous_center = jump ? exact : axis.center;
        const double shift = exact - std::exchange(axis.center, exact);

        // Rounding camera and target apart would make the target vibrate. Their distance is rounded
        // instead, and the view never steps against its own motion.
        int whole = rounded(exact);
        const int drawn = i == 0 ? target.x : target.y;
        if (body) {
            const double distance = part(projection.to_screen(body->position()), i) - exact;
            const bool steady = !jump && std::abs(distance - axis.on_screen) < 0.75;
            whole = drawn - (steady ? axis.on_screen : rounded(distance));
            if (!jump && shift >= 0) whole = std::max(whole, axis.pixel);
            if (!jump && shift <= 0) whole = std::min(whole, axis.pixel);
        }
        axis.locked = body && (jump || (drawn - whole == axis.on_screen && whole != axis.pixel));
        axis.on_screen = drawn - whole;
        axis.previous_pixel = jump ? whole : axis.pixel;
        axis.pixel = whole;
    }
    if (body) seen_ = body->position();
    cut_ = switched_ = false;
}

void Camera::tick(const World& world, Size canvas, double dt) {
    if (!aimed_) { // a first `pan_to` starts from here
        goal_ = bounds.value_or(Rect{}).corner() + to_vec(view_size(canvas, scale())) / 2;
        cut();
    }
    notice_changes(world);
    move(world, dt / (dt + std::max(smoothing, 0.0)));
    std::erase_if(glides_, [](const Glide& each) { return each.done >= 1; });
    for (Glide& each : glides_) {
        each.previous = each.done;
        // The sum of the steps must not fall a hair short.
        each.done = std::min(each.done + dt / std::min(glide, longest_glide) + 1e-12, 1.0);
    }
    if (shake_left_ > 0) --shake_left_;
}

// A cut since the last tick shows at once, not a frame late.
Camera Camera::caught_up(const World& world) const {
    Camera now = *this;
    now.notice_changes(world);
    if (now.cut_ || now.switched_) now.move(world, 1);
    return now;
}

// A glide blends the views at its two ends, so it eases in and out whatever holds them.
template <class Of>
auto Camera::blended(double slice, const Pose& now, Of of) const {
    const auto end = [&](std::size_t i) {
        if (i == glides_.size()) return of(now, held_bounds_);
        return of(glides_[i].pose.value_or(now), glides_[i].bounds);
    };
    auto value = end(0);
    for (std::size_t i = 0; i < glides_.size(); ++i) {
        const double t = glides_[i].previous + (glides_[i].done - glides_[i].previous) * slice;
        value = value + (end(i + 1) - value) * (t * t * (3 - 2 * t));
    }
    return value;
}

Camera::Pose Camera::pose_at(const World& world, double slice) const {
    const auto body = world.find(first_target(world));
    const Point target = body ? detail::pixel_on_screen(projection, world, *body, slice) : Point{};
    const auto center = [&](const Axis& axis, int drawn) {
        if (axis.locked && body) return drawn - axis.on_screen;
        return rounded(axis.previous_pixel + (1.0 * axis.pixel - axis.previous_pixel) * slice);
    };
    const auto exact = [&](const Axis& axis) {
        return axis.previous_center + (axis.center - axis.previous_center) * slice;
    };
    return {{center(axes_[0], target.x), center(axes_[1], target.y)},
            previous_extent_ + (extent_ - previous_extent_) * slice,
            {exact(axes_[0]), exact(axes_[1])}};
}

Point Camera::corner_of(const Pose& now, Size view, double slice) const {
    if (!aimed_) return confined(rounded(bounds.value_or(Rect{}).corner()), view, slice);
    return rounded(blended(slice, now, [&](const Pose& pose, const std::optional<Rect>& within) {
        return corner_within(within, to_vec(pose.center - Point{view.width / 2, view.height / 2}),
                             view);
    }));
}

Vec2 Camera::exact_corner_of(const Pose& now, Size canvas, double scale, double slice) const {
    const Size view = view_size(canvas, scale);
    if (!aimed_) return to_vec(corner_of(now, view, slice));
    const Vec2 half = to_vec(Point{canvas.width / 2, canvas.height / 2}) / scale;
    return blended(slice, now, [&](const Pose& pose, const std::optional<Rect>& within) {
        return corner_within(within, pose.exact - half, view);
    });
}

Point Camera::confined(Point corner, Size view, double slice) const {
    return rounded(blended(slice, {}, [&](const Pose&, const std::optional<Rect>& within) {
        return corner_within(within, to_vec(corner), view);
    }));
}

double Camera::shake_strength() const {
    return shake_left_ > 0 ? shake_ * shake_left_ / shake_ticks_ : 0;
}

// No camera ticks during a hit-stop, so the shake then keeps its strength and takes other dice.
Point Camera::shake_offset() const {
    if (shake_left_ == 0) return {};
    const auto stopped = static_cast<std::uint64_t>(detail::DrawScope::stopped_tick());
    Random jitter(static_cast<std::uint64_t>(shake_left_) + (stopped << 32));
    const double across = jitter.real(-1, 1);
    return rounded(Vec2{across, jitter.real(-1, 1)} * shake_strength());
}

Camera::Shot Camera::shot(const World& world, Size canvas, double slice) const {
    const Camera now = caught_up(world);
    const Pose pose = now.pose_at(world, slice);
    const double fitted =
        now.blended(slice, pose, [&](const Pose& each, const std::optional<Rect>&) {
            const double fit = std::min(canvas.width / std::max(each.extent.x, 1e-6),
                                        canvas.height / std::max(each.extent.y, 1e-6));
            return std::min(std::max(held_zoom(least_zoom), fit), scale());
        });
    const Size size = view_size(canvas, fitted);
    const Point corner = now.corner_of(pose, size, slice);
    const Area area = Area::of(corner + shake_offset(), size);
    Shot made{area,
              fitted,
              to_rect(area).center() + eye_offset_,
              now.exact_corner_of(pose, canvas, fitted, slice) - to_vec(corner),
              {target_}};
    std::copy_n(other_targets_.begin(), std::min(other_targets_.size(), made.followed.size() - 1),
                made.followed.begin() + 1);
    return made;
}

} // namespace troupe
