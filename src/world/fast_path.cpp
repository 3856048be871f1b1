#include "world/fast_path.hpp"

#include "world/broad_phase.hpp"
#include "world/follow_ground.hpp"
#include "world/lone_move.hpp"

namespace troupe::detail {

// It fails for a move of several legs, and for contacts with staggered cells.
[[gnu::noinline]] bool report_plain_move(State& s, Slot slot, Spot by, Underfoot ground) {
    const Status& status = s.status[slot];
    const Tiles& tiles = s.tiles;
    const Box from = s.box(slot);
    const bool lands = ground.floor && status.is(wants_contacts);
    if (!is_one_leg(from, {by[0], by[1]}) || (lands && tiles.lattice().is_staggered()))
        return false;

    const Unit fall = by[1] - ground.depth;
    const Box across = box_of(lanes_of(from) + Lanes{by[0], 0, by[0], 0});
    if (status.step.logged && by[0] != 0)
        pass_neighbours(s, slot, {0, by[0] >> 31 | 1}, from, across);
    if (lands) {
        const Lanes lines =
            lanes_of(tiles.lines_of(box_of(lanes_of(across) + Lanes{0, 0, 0, by[1]})));
        const Point first = tiles.def().cells.corner() + Point{lines[0], lines[3]};
        ContactLog::Record& row = s.work->contacts.add(slot, ContactKey::of(first, ground.floor));
        row.touch = stop_of(s, {slot, down, by[1]}, fall);
        row.more_cells = lines[2] - lines[0];
    }
    if (status.step.logged && fall != 0)
        pass_neighbours(s, slot, {1, fall >> 31 | 1}, across,
                        box_of(lanes_of(across) + Lanes{0, fall, 0, fall}));
    return true;
}

[[gnu::noinline]] bool move_unevenly(State& s, Slot slot, Spot by, Footing footing) {
    s.status[slot].step.footing = Footing::unknown;
    return follow_ground(s, slot, by, footing) || move_alone(s, slot, by);
}

} // namespace troupe::detail
