// What one body can ask about its surroundings.
#include <troupe/world/body.hpp>

#include "world/checks.hpp"
#include "world/solids.hpp"

namespace troupe {

using namespace detail;

namespace {

Box box_shifted(const State& s, Slot slot, Vec2 shift, const char* call) {
    const Spot by = checked_position(shift, call);
    catch_up(s);
    return shifted(s.box(slot), {by[0], by[1]});
}

Slot first_stopping(const State& s, Slot self, const Box& box, Way way, Distance distance) {
    Slot first = nobody;
    for_each_tagged(s, self, strip_ahead(box, way, distance), s.filter(self).solid,
                    [&](Slot other) {
                        if (!s.status[other].is(attached) && way.gap(box, s.box(other)) >= 0 &&
                            stops(s, other, self, way)) {
                            first = std::min(first, other);
                        }
                    });
    return first;
}

} // namespace

std::vector<BodyId> BodyView::met(Tags tags) const {
    const State& s = state_of(*bodies_);
    tags &= touched();
    if (!tags || !status().step.logged) return {};
    std::vector<BodyId> all = s.meetings.met_by(id_.slot, tags, s.work->log_index, s.work->index);
    std::erase_if(all, [&](BodyId other) {
        return !holds(s, other) || !Tags{s.rules(other.slot).tags}.any(tags);
    });
    return all;
}

bool BodyView::would_stop(Side side, double distance, Vec2 from) const {
    const State& s = state_of(*bodies_);
    const Slot self = slot();
    if (!(distance > 0 && distance <= max_edge)) {
        refuse("would_stop", "the distance must be above 0 and at most 520,000 px");
    }
    const Box box = box_shifted(s, self, from, "would_stop");
    const Way way = Way::toward(side);
    const Distance units = std::max<Distance>(to_units(distance), 1);
    const CellStop cell = first_cell_stop(s, self, box, way, units);
    return room_in_confines(s, self, box, way) < units || (cell.gap < units && !cell.ramp) ||
           first_stopping(s, self, box, way, units) != nobody;
}

bool BodyView::fits(Vec2 shift) const {
    const State& s = state_of(*bodies_);
    const Slot self = slot();
    const Box box = box_shifted(s, self, shift, "fits");
    if (!allowed_span(s, self, 0).holds(box.low[0]) ||
        !allowed_span(s, self, 1).holds(box.low[1])) {
        return false;
    }
    bool clear = !inside_solid_cell(s, self, box);
    for_each_tagged(s, self, box, s.filter(self).solid,
                    [&](Slot other) { clear = clear && !buries(s, other, self); });
    return clear;
}

BodyId BodyView::ground() const {
    const State& s = state_of(*bodies_);
    const Slot found = first_stopping(s, slot(), place().box, down, 1);
    return found == nobody ? BodyId{} : s.id(found);
}

} // namespace troupe
