#include "world/step.hpp"

#include "world/anchors.hpp"
#include "world/broad_phase.hpp"
#include "world/family.hpp"
#include "world/fast_path.hpp"
#include "world/motion.hpp"
#include "world/pixel.hpp"
#include "world/reports.hpp"

#include <troupe/world/body.hpp>

#include <bit>

namespace troupe::detail {
namespace {

constexpr unsigned ordinary = live | one_way | pushable | confined | wants_contacts;

Shift own_move(const Motion& motion, double units_per_speed) {
    const Vec2 move = (motion.velocity + motion.thrust) * units_per_speed;
    return {round_away(move.x), round_away(move.y)};
}

Shift move_to_goal(const State& s, Slot slot) {
    const Spot goal = s.extras[slot].goal;
    const Spot at = s.place[slot].position();
    return {Distance{goal[0]} - at[0], Distance{goal[1]} - at[1]};
}

// Even if it climbs all the way.
bool within_limits(Spot position, Shift by) {
    return std::abs(position[0]) + std::abs(by[0]) < position_limit &&
           std::abs(position[1]) + std::abs(by[0]) + std::abs(by[1]) < position_limit;
}

[[gnu::noinline]] void plan_unusual(State& s, Slot slot, Shift by) {
    Workspace& work = *s.work;
    Status& status = s.status[slot];
    if (status.is(prop | frozen | attached)) by = {};
    if (status.is(sent)) {
        by = move_to_goal(s, slot);
        work.sent.push_back(slot);
    }
    if (status.is(attached)) status.mark(waiting);
    if (status.is(unsure)) work.unsure.push_back(slot);
    if (status.is(has_children) && !status.is(attached)) work.family.push_back(slot);
    status.set(unsure | placed | sent, false);

    Box& reach = s.reach[slot];
    reach = unite(shifted(s.box(slot), by), with_room_for_wedge(s, slot, s.box(slot)));
    if (status.is(carries)) {
        reach = unite(reach, strip_ahead(reach, up, 1));
        work.carriers.push_back(slot);
    }
    if (by[1] > 0) status.mark(falling);
    if (status.is(carries | dropping | huge) || may_have_wedge(s, slot) ||
        !within_limits(s.place[slot].position(), by)) {
        status.mark(slow_path);
    }
}

void forget_last_step(State& s) {
    Workspace& work = *s.work;
    work.sent.clear();
    work.unsure.clear();
    work.family.clear();
    work.carriers.clear();
    work.movers.clear();
    work.contacts.clear();
    work.falls.clear();
    work.walks.clear();
    work.shore.clear();
    for (auto& moves : work.shared_moves) moves.clear();
    s.meetings.clear();
    work.log_index.clear();
    work.index.forget();
}

using SlotBits = std::uint64_t;

/// The columns of one batch, held where the compiler can see that no store to a body moves them.
struct BatchColumns {
    BatchColumns(State& s, Slot first)
        : status(&s.status[first]), place(&s.place[first]), motion(&s.motion[first]),
          reach(&s.reach[first]), filters(s.filters.data()) {}

    Status* status;
    Place* place;
    Motion* motion;
    Box* reach;
    const Filter* filters;
};

/// Those of a batch that have a move of their own to make.
struct Movers {
    SlotBits now = 0; // they concern no other body, and so can move at any time
    SlotBits later = 0;
    SlotBits footed = 0; // of either kind: they have kept their footing
};

// Gives each body the reach of the move that it means to make.
TROUPE_ALSO_FOR_AVX2 [[gnu::noinline]] Movers plan(State& s, Slot first, double units_per_speed) {
    // A move below `fast_limit` that begins this far inside the limits needs no care against
    // overflow, even on slopes.
    constexpr Unit fast_limit = 1 << 24;
    constexpr Unit safe = position_limit - 3 * Distance{fast_limit};
    constexpr Lanes safe_area{-safe, -safe, safe, safe};
    const unsigned unusual = ~ordinary | (s.tiles.slope_tags() ? pushable : 0);
    const BatchColumns bodies(s, first);
    const std::size_t count = std::min(s.count() - first, SlotBatch::size);
    SlotBits living = 0;
    SlotBits later = 0;
    SlotBits odd = 0;
    SlotBits footed = 0;
    const bool same_cells = !s.cells_changed;
    SlotBits bit = 1;
    // With no call in this loop, its constants stay in registers.
    for (std::size_t i = 0; i < count; ++i, bit *= 2) {
        Status& status = bodies.status[i];
        if (!status.is(live)) [[unlikely]]
            continue;
        living |= bit;
        Place& place = bodies.place[i];
        const Lanes box = lanes_of(place.box);
        const Lanes position = low_twice(box) - lanes_of(place.offset);
        status.lag = lag_after(lanes_of(place.previous), position, status.lag);
        place.previous = low_of(position);
        status.touched = {};

        const Motion& motion = bodies.motion[i];
        const auto by = rounded_move(
            (pair_of(motion.velocity) + pair_of(motion.thrust)) * units_per_speed, fast_limit);
        if (!by || status.is(unusual) || any(outside(position, safe_area))) [[unlikely]] {
            odd |= bit;
            continue;
        }
        const Box reach = box_of(box + (*by & ((*by ^ high_lanes) >> 31)));
        const bool keeps =
            same_cells && keeps_footing(s.tiles, status, bodies.reach[i], reach, *by);
        footed |= keeps ? bit : 0;
        bodies.reach[i] = reach;
        status.step = {.marks = (*by)[1] > 0 ? falling : Mark{}, .footing = status.step.footing};
        if (bodies.filters[status.filter].presence != Presence::none) later |= bit;
    }
    const SlotBits now = living & ~(odd | later);
    for (; odd != 0; odd &= odd - 1) {
        const auto i = static_cast<Slot>(std::countr_zero(odd));
        bodies.status[i].step = {};
        if ((bodies.status[i].traits & unusual) == prop) { // it stands still, as coins and walls do
            bodies.reach[i] = bodies.place[i].box;
            continue;
        }
        plan_unusual(s, first + i, own_move(bodies.motion[i], units_per_speed));
        if (!bodies.status[i].is(prop | attached)) later |= SlotBits{1} << i;
    }
    return {now, later, footed};
}

// Slots are in no spatial order, so a body's cells are seldom in the nearest cache. They are found
// in a loop of their own, and start loading there.
using Blocks = std::array<Tiles::Block, SlotBatch::size>;

// For those who have lost their footing. Gives the bodies that listen for any cell.
[[gnu::noinline]] SlotBits find_cells(State& s, SlotBatch movers, Blocks& __restrict blocks) {
    const BatchColumns bodies(s, movers.first);
    SlotBits listeners = movers.bits;
    for (SlotBits bits = movers.bits & ~movers.footed; bits != 0; bits &= bits - 1) {
        const auto i = static_cast<Slot>(std::countr_zero(bits));
        const Status& status = bodies.status[i];
        if (!s.tiles.tags().any(bodies.filters[status.filter].listens)) [[unlikely]] {
            listeners ^= SlotBits{1} << i;
            continue;
        }
        blocks[i] = s.tiles.block_under(status.marked(padded) ? used_reach(s, movers.first + i)
                                                              : bodies.reach[i]);
        blocks[i].prefetch();
    }
    return listeners;
}

// Calls `otherwise(slot)` for each that needs all the rules.
template <bool AnyCells, class Otherwise>
[[gnu::noinline]] void move_each(State& s, SlotBatch movers, Blocks& blocks, Otherwise otherwise) {
    const SlotBits among_cells = AnyCells ? find_cells(s, movers, blocks) : 0;
    const BatchColumns bodies(s, movers.first);
    for (SlotBits bits = movers.bits; bits != 0; bits &= bits - 1) {
        const auto i = static_cast<Slot>(std::countr_zero(bits));
        const Slot slot = movers.first + i;
        Status& status = bodies.status[i];
        if (status.marked(slow_path)) [[unlikely]] {
            otherwise(slot);
            continue;
        }
        const Filter& filter = bodies.filters[status.filter];
        const Box& reach = status.marked(padded) ? used_reach(s, slot) : bodies.reach[i];
        Box& box = bodies.place[i].box;
        const Lanes by = planned_move(lanes_of(box), lanes_of(reach));
        Underfoot ground;
        if (AnyCells && (movers.footed >> i & 1) != 0) {
            ground = underfoot(s.tiles, status.step.footing, by);
        } else if ((among_cells >> i & 1) != 0) {
            ground = underfoot(s.tiles, blocks[i], reach, filter);
        }
        const bool at_confines = status.is(confined) && !contains(s.confines[slot], reach);
        if (!is_plain(by, ground) || at_confines) [[unlikely]] {
            if (!move_unevenly(s, slot, low_of(by), ground.footing)) otherwise(slot);
        } else if ((status.step.logged || status.is(wants_contacts)) &&
                   !report_plain_move(s, slot, low_of(by), ground)) [[unlikely]] {
            otherwise(slot);
        } else {
            move_plainly(status, filter, box, bodies.motion[i], by, ground);
        }
    }
}

template <class Otherwise>
void move_batch(State& s, SlotBatch movers, Blocks& blocks, Otherwise otherwise) {
    if (movers.bits == 0) return;
    if (s.tiles.tags()) return move_each<true>(s, movers, blocks, otherwise);
    move_each<false>(s, movers, blocks, otherwise);
}

void doubt_bodies_where_changed(State& s) {
    const Box changed = std::exchange(s.changed, nowhere);
    if (!has_area(changed)) return;
    for (Slot slot = 0; slot < s.count(); ++slot) {
        if (s.status[slot].is(live) && overlap(s.box(slot), changed))
            s.status[slot].set(unsure, true);
    }
}

// Whoever can moves at once, while it is still in the cache.
void plan_all(State& s, Blocks& blocks, double units_per_speed) {
    doubt_bodies_where_changed(s);
    for (Slot first = 0; first < s.count();) {
        if (!s.status[first].is(live)) {
            first = last_vacant(s, first) + 1;
            continue;
        }
        Movers movers = plan(s, first, units_per_speed);
        move_batch(s, {first, movers.now, movers.footed}, blocks, [&](Slot slot) {
            s.status[slot].mark(slow_path);
            movers.later |= SlotBits{1} << (slot - first);
        });
        if (movers.later != 0) s.work->movers.push_back({first, movers.later, movers.footed});
        first += SlotBatch::size;
    }
    s.cells_changed = false;
}

[[gnu::noinline]] void move_by_all_rules(State& s, Slot slot, double units_per_speed) {
    s.status[slot].mark(slow_path);
    meet_cells_here(s, slot);
    if (!s.status[slot].is(frozen)) move_body(s, slot, own_move(s.motion[slot], units_per_speed));
}

void move_all(State& s, Blocks& blocks, double units_per_speed) {
    for (const SlotBatch movers : s.work->movers)
        move_batch(s, movers, blocks,
                   [&](Slot slot) { move_by_all_rules(s, slot, units_per_speed); });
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
    forget_last_step(s);
    Blocks blocks;
    plan_all(s, blocks, units_per_speed);
    find_neighbours(s);
    s.meetings.start_moves();

    get_clear(s);
    for (const Slot slot : s.work->sent) move_body(s, slot, move_to_goal(s, slot));
    finish_moves(s);
    move_all(s, blocks, units_per_speed);
    finish_moves(s);
    check_suspects(s);
    place_children(s);
    find_anchors(s);
    remove_padding(s);

    close_openings(s);
    finish_contacts(s);
}

} // namespace troupe::detail
