#include "world/reports.hpp"

namespace troupe::detail {

bool tell(State& s, Slot slot, Slot other, const Touch& touch) {
    const Tags heard = s.filter(other).tags & s.filter(slot).listens;
    if (!heard) return false;
    s.status[slot].touched |= heard;
    if (s.status[slot].is(wants_contacts))
        s.work->contacts.add(slot, ContactKey::of(s.id(other))).touch = touch;
    return true;
}

void meet(State& s, Slot slot, Slot other, const Touch& touch) {
    s.meetings.enter(s, slot);
    s.meetings.enter(s, other);
    if (tell(s, slot, other, touch) && touch.pressed) s.meetings.press(s, slot, other);
    const Touch theirs{.normal = -touch.normal, .depth = touch.depth, .pressed = touch.pressed};
    if (tell(s, other, slot, theirs) && touch.pressed) s.meetings.press(s, other, slot);
}

[[gnu::noinline]] void log_cell_contact(State& s, Slot slot, const Piece& piece, Point cell,
                                        const Touch& touch) {
    if (s.tiles.lattice().is_staggered())
        cell = s.tiles.cell_of(piece, cell, s.box(slot).rect().center());
    s.work->contacts.add(slot, piece, cell, touch);
}

[[gnu::noinline]] void meet_confines(State& s, Slot slot, const Touch& touch) {
    s.work->contacts.add(slot, ContactKey::of_confines(touch.normal)).touch = touch;
}

} // namespace troupe::detail
