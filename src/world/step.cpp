#include "world/step.hpp"

#include "world/anchors.hpp"
#include "world/broad_phase.hpp"
#include "world/family.hpp"
#include "world/fast_path.hpp"
#include "world/motion.hpp"
#include "world/pixel.hpp"
#include "world/reports.hpp"

#include <troupe/world/body.hpp>

#include <tuple>

namespace troupe::detail {
namespace {

constexpr unsigned ordinary = live | one_way | pushable | confined;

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
    reach = unite(reach, with_room_for_wedge(s, slot, s.box(slot)));
    if (status.is(carries)) {
        reach = unite(reach, strip_ahead(reach, up, 1));
        work.carriers.push_back(slot);
    }
    if (by[1] > 0) status.mark(falling);
    if (status.is(wants_contacts | carries | dropping | huge) || may_have_wedge(s, slot) ||
        !within_limits(s.place[slot].position(), by) ||
        (status.is(confined) && !contains(s.confines[slot], reach))) {
        status.mark(slow_path);
    }
}

// Forgets the last step, and gives each body the reach of the move that it means to make.
void plan(State& s, double units_per_speed) {
    Workspace& work = *s.work;
    work.sent.clear();
    work.unsure.clear();
    work.family.clear();
    work.carriers.clear();
    s.meetings.clear();
    work.log_index.clear();
    // A move below `fast_limit` that ends this far inside the limits needs no care against
    // overflow.
    constexpr Unit fast_limit = 1 << 24;
    constexpr Unit safe = position_limit - fast_limit - fast_limit;
    constexpr Lanes safe_area{-safe, -safe, safe, safe};
    const unsigned unusual = s.all_unsure ? ~0U : ~ordinary | (s.tiles.slope_tags() ? pushable : 0);
    const auto [statuses, places, motions, reaches] =
        std::tuple(s.status.data(), s.place.data(), s.motion.data(), s.reach.data());

    for (Slot slot = 0, count = s.count(); slot < count; ++slot) {
        Status& status = statuses[slot];
        if (!status.is(live)) [[unlikely]] {
            slot = last_vacant(s, slot);
            continue;
        }
        Place& place = places[slot];
        const Lanes box = lanes_of(place.box);
        const Lanes position = low_twice(box) - lanes_of(place.offset);
        status.lag = lag_after(place.previous, place.position(), status.lag);
        place.previous = low_of(position);
        status.touched = {};

        const Motion& motion = motions[slot];
        const auto by = rounded_move(
            (pair_of(motion.velocity) + pair_of(motion.thrust)) * units_per_speed, fast_limit);
        if (!by || status.is(unusual) || any(outside(position, safe_area))) [[unlikely]] {
            status.step = {};
            plan_unusual(s, slot, own_move(motion, units_per_speed));
            continue;
        }
        const Lanes reach = box + (*by & ((*by ^ high_lanes) >> 31));
        reaches[slot] = box_of(reach);
        const bool held = status.is(confined) && any(outside(reach, lanes_of(s.confines[slot])));
        status.step = {.marks = static_cast<std::uint8_t>(((*by)[1] > 0 ? falling : 0) |
                                                          (held ? slow_path : 0))};
    }
    s.all_unsure = false;
}

// Most bodies have no neighbour and meet no cell but a floor, and need none of the other rules.
void move_all(State& s, double units_per_speed) {
    const auto [statuses, places, reaches, filters] =
        std::tuple(s.status.data(), s.place.data(), s.reach.data(), s.filters.data());
    const Tags in_cells = s.tiles.tags();
    // Slots are in no spatial order, so on a large map nearly every body's cells miss the cache.
    constexpr Slot lead = 12;
    const bool large = in_cells && s.count() > 16'384;
    for (Slot slot = 0, count = s.count(); slot < count; ++slot) {
        if (large && slot + lead < count) s.tiles.prefetch(reaches[slot + lead]);
        const Status& status = statuses[slot];
        if ((status.traits & (live | prop | attached)) != live) [[unlikely]] {
            if (!status.is(live)) slot = last_vacant(s, slot);
            continue;
        }
        if (!status.marked(slow_path)) [[likely]] {
            Lanes target = planned_box(lanes_of(places[slot].box), lanes_of(reaches[slot]));
            const Filter& filter = filters[status.filter];
            if (!in_cells || !in_cells.any(filter.listens) ||
                move_over_cells(s, slot, filter, target)) {
                places[slot].box = box_of(target);
                continue;
            }
        }
        meet_cells_here(s, slot);
        if (!status.is(frozen)) move_body(s, slot, own_move(s.motion[slot], units_per_speed));
    }
}

void close_openings(State& s) {
    for (const Opening& opening : s.openings) s.status[opening.slot].set(dropping, false);
    std::erase_if(s.openings, [&](const Opening& opening) {
        if (opening.surface && !holds(s, opening.surface)) return true;
        Distance level = opening.level;
        if (opening
                .surface) { // one that sinks would get back under feet that are only just through
            const Place& place = s.place[opening.surface.slot];
            level =
                Distance{place.box.low[1]} + std::max(place.position()[1] - place.previous[1], 0);
        }
        return s.box(opening.slot).high[1] > level ||
               (s.status[opening.slot].step.sides & down.side()) != 0;
    });
    for (const Opening& opening : s.openings) s.status[opening.slot].set(dropping, true);
}

// Starts the stamps of a step, well before any counter could wrap around.
void renew_stamps(Workspace& work) {
    if (std::max({work.stuck_epoch, work.step, work.turn.stamp, work.push}) > (1U << 30)) {
        std::ranges::fill(work.scratch, Scratch{});
        work.stuck_epoch = work.step = work.turn.stamp = work.push = 0;
    }
    ++work.stuck_epoch;
    ++work.step;
}

} // namespace

void step(State& s, double dt) {
    const double units_per_speed = dt * pixel;
    renew_stamps(*s.work);
    s.filter_table.assign_presence(s.filters);
    plan(s, units_per_speed);
    s.work->index.forget();
    find_neighbours(s);
    s.meetings.start_moves();

    get_clear(s);
    for (const Slot slot : s.work->sent) move_body(s, slot, move_to_goal(s, slot));
    move_all(s, units_per_speed);
    finish_falls(s);
    check_suspects(s);
    place_children(s);
    find_anchors(s);
    remove_padding(s);

    close_openings(s);
    finish_contacts(s);
}

} // namespace troupe::detail
