#include "world/motion.hpp"
#include "world/reports.hpp"
#include "world/solids.hpp"

namespace troupe::detail {
namespace {

void lose_speed(Motion& motion, Way way) {
    for (Vec2* speed : {&motion.velocity, &motion.thrust}) {
        double& part = way.axis == 0 ? speed->x : speed->y;
        if (part * way.sign > 0) part = 0;
    }
}

void return_to_confines(State& s, Slot slot) {
    Shift back{};
    for (const int axis : {0, 1}) {
        const Span span = allowed_span(s, slot, axis);
        const Distance at = s.box(slot).low[axis];
        if (span.holds(at)) continue;
        const Way outward{axis, at > span.last ? 1 : -1};
        back[axis] = std::clamp(at, span.first, span.last) - at;
        report_side(s, slot, outward);
        lose_speed(s.motion[slot], outward);
    }
    if (back == Shift{}) return;
    jump(s, slot, back);
    add_suspect(s, slot);
}

} // namespace

void move_body(State& s, Slot slot, Shift by) {
    const Distance legs = legs_for(s.box(slot), by);
    std::array<bool, 2> stopped{};
    for (Distance leg = 0; leg < legs; ++leg) {
        for (const int axis : {0, 1}) {
            const Distance whole = std::abs(by[axis]);
            const Distance part = legs == 1 ? whole : whole * (leg + 1) / legs - whole * leg / legs;
            if (part == 0 || stopped[axis]) continue;
            const Way way{axis, by[axis] > 0 ? 1 : -1};
            stopped[axis] = travel(s, {slot, way, part, Drive::own}) < part;
            if (stopped[axis]) lose_speed(s.motion[slot], way);
            carry_riders(s);
        }
    }
    Status& status = s.status[slot];
    if (by[1] < 0) status.step.sides &= static_cast<std::uint8_t>(~down.side());
    if (status.is(confined) && !status.is(prop)) return_to_confines(s, slot);
}

} // namespace troupe::detail
