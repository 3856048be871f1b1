#include "world/step.hpp"

#include "world/family.hpp"
#include "world/glide.hpp"
#include "world/motion.hpp"
#include "world/neighbours.hpp"
#include "world/pixel.hpp"
#include "world/reports.hpp"

#include <troupe/world/body.hpp>

namespace troupe::detail {
namespace {

constexpr unsigned ordinary = live | one_way | pushable;

Shift own_move(const Motion& motion, double units_per_speed) {
    const Vec2 move = (motion.velocity + motion.thrust) * units_per_speed;
    return {round_away(move.x), round_away(move.y)};
}

Shift move_to_goal(const State& s, Slot slot) {
    const Spot goal = s.extras[slot].goal;
    const Spot at = s.place[slot].position();
    return {Distance{goal[0]} - at[0], Distance{goal[1]} - at[1]};
}

bool within_limits(Spot position, Shift by) {
    return std::abs(position[0] + by[0]) <= position_limit &&
           std::abs(position[1] + by[1]) <= position_limit;
}

void plan_unusual(State& s, Slot slot, Shift by) {
    Workspace& work = *s.work;
    Status& status = s.status[slot];
    if (status.is(prop | frozen | attached)) by = {};
    if (status.is(sent)) {
        by = move_to_goal(s, slot);
        work.sent.push_back(slot);
    }
    if (status.is(unsure) || s.all_unsure) work.unsure.push_back(slot);
    if (status.is(has_children) && !status.is(attached)) work.family.push_back(slot);
    status.set(unsure | placed | sent, false);

    Box& reach = s.reach[slot];
    reach = unite(s.box(slot), shifted(s.box(slot), by));
    if (status.is(carries)) reach = unite(reach, strip_ahead(reach, up, 1));
    if (by[1] > 0) status.mark(falling);
    if (status.is(wants_contacts | carries | dropping | huge) ||
        !within_limits(s.place[slot].position(), by) ||
        (status.is(confined) && !contains(s.extras[slot].confines, reach))) {
        status.mark(careful);
    }
}

// Forgets the last step, and gives each body the reach of the move that it means to make.
void plan(State& s, double units_per_speed) {
    s.work->sent.clear();
    s.work->unsure.clear();
    s.work->family.clear();
    s.meetings.clear();
    const unsigned usual = s.all_unsure ? 0 : ordinary;
    for (Slot slot = 0, count = s.count(); slot < count; ++slot) {
        Status& status = s.status[slot];
        if (!status.is(live)) continue;
        Place& place = s.place[slot];
        const Spot position = place.position();
        status.lag = lag_after(place.previous, position, status.lag);
        place.previous = position;
        status.touched = {};
        status.step = {};

        const Shift by = own_move(s.motion[slot], units_per_speed);
        if (status.is(~usual) || !within_limits(position, by)) {
            plan_unusual(s, slot, by);
            continue;
        }
        Box reach = place.box;
        for (const int axis : {0, 1}) {
            reach.low[axis] += static_cast<Unit>(std::min<Distance>(by[axis], 0));
            reach.high[axis] += static_cast<Unit>(std::max<Distance>(by[axis], 0));
        }
        s.reach[slot] = reach;
        status.step.marks = by[1] > 0 ? falling : 0;
    }
    s.all_unsure = false;
}

void move_all(State& s, double units_per_speed) {
    for (Slot slot = 0, count = s.count(); slot < count; ++slot) {
        const Status& status = s.status[slot];
        if ((status.traits & (live | prop | attached)) != live) continue;
        if (!status.marked(careful) && glide(s, slot)) continue;
        meet_cells_here(s, slot);
        if (!status.is(frozen)) move_body(s, slot, own_move(s.motion[slot], units_per_speed));
    }
}

void close_openings(State& s) {
    for (const Opening& opening : s.openings) s.status[opening.slot].set(dropping, false);
    std::erase_if(s.openings, [&](const Opening& opening) {
        if (opening.surface && !holds(s, opening.surface)) return true;
        const Unit level = opening.surface ? s.box(opening.surface.slot).low[1] : opening.level;
        return s.box(opening.slot).high[1] > level ||
               (s.status[opening.slot].step.sides & down.side()) != 0;
    });
    for (const Opening& opening : s.openings) s.status[opening.slot].set(dropping, true);
}

// Starts the stamps of a step, well before any counter could wrap around.
void renew_notes(Workspace& work) {
    if (std::max({work.bracing, work.step, work.outing}) > (1U << 30)) {
        std::ranges::fill(work.notes, Notes{});
        work.bracing = work.step = work.outing = 0;
    }
    ++work.bracing;
    ++work.step;
}

} // namespace

void step(State& s, double dt) {
    const double units_per_speed = dt * pixel;
    renew_notes(*s.work);
    s.filter_table.assign_presence(s.filters);
    plan(s, units_per_speed);
    s.work->index.forget();
    find_neighbours(s);

    get_clear(s);
    for (const Slot slot : s.work->sent) move_body(s, slot, move_to_goal(s, slot));
    move_all(s, units_per_speed);
    check_suspects(s);
    place_children(s);

    close_openings(s);
    finish_contacts(s);
}

} // namespace troupe::detail
