#include <troupe/world/forces.hpp>

#include "world/checks.hpp"
#include "world/state.hpp"

namespace troupe {
namespace {

using detail::refuse;

bool is_rate(double value) { return value >= 0 && value <= 1e12; }

double share(double rate, double dt, Subject body) {
    return std::min(1.0, rate * dt / body.mass());
}

} // namespace

Tags Subject::tags() const { return {detail::state_of(*bodies_).rules(slot_).tags}; }

void Gravity::check() const {
    if (!is_rate(length(pull)) || !(terminal >= 0)) {
        refuse("Gravity", "the pull must be finite, and the terminal speed not negative");
    }
}

void Gravity::operator()(Subjects bodies, double dt) const {
    check();
    const Vec2 way = normalized(pull);
    const double gain = length(pull) * dt;
    const double fastest = std::min(terminal, max_speed / 2);
    bodies.for_each([=](Subject body) {
        const double scale = body.gravity_scale();
        const double along = dot(body.velocity(), way);
        const double change = scale >= 0 ? std::min(gain * scale, std::max(fastest - along, 0.0))
                                         : std::max(gain * scale, std::min(-fastest - along, 0.0));
        body.set_velocity(body.velocity() + way * change);
    });
}

void Drag::check() const {
    if (!is_rate(strength)) refuse("Drag", "the strength must be finite and not negative");
}

void Drag::operator()(Subjects bodies, double dt) const {
    check();
    bodies.for_each([&](Subject body) {
        // Left alone, a speed would shrink into the subnormal numbers, which are slow to work on.
        const Vec2 velocity = body.velocity() - body.velocity() * share(strength, dt, body);
        const auto flushed = [](double part) { return std::abs(part) < 1e-30 ? 0 : part; };
        body.set_velocity({flushed(velocity.x), flushed(velocity.y)});
    });
}

void Wind::check() const {
    if (!(gust >= 0 && length(velocity) + gust <= max_speed / 2) || !is_rate(exposure) ||
        !(gust_time > 0)) {
        refuse("Wind", "speeds and exposure must be finite, gust and exposure not negative, and "
                       "gust_time above zero");
    }
}

void Wind::operator()(Subjects bodies, double dt) {
    check();
    if (swell.progress >= 1) swell = {swell.to, random.real(-1, 1), 0};
    swell.progress = std::min(swell.progress + dt / gust_time, 1.0);
    const double speed =
        length(velocity) + gust * (swell.from + (swell.to - swell.from) * swell.progress);
    const Vec2 way = normalized(velocity);
    bodies.for_each([&](Subject body) {
        const double gap = speed - dot(body.velocity(), way);
        body.set_velocity(body.velocity() + way * (gap * share(exposure, dt, body)));
    });
}

} // namespace troupe
