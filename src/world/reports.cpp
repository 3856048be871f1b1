#include "world/reports.hpp"

namespace troupe::detail {
namespace {

void record(State& s, Slot slot, Contact contact, const Piece& piece, const Touch& touch) {
    contact.normal = touch.normal;
    contact.depth = to_pixels(touch.depth);
    contact.speed_lost = touch.speed_lost;
    contact.blocked = touch.blocked;
    auto& records = s.work->contacts;
    records.push_back(
        {s.id(slot), static_cast<std::uint32_t>(records.size()), contact, piece, touch.pressed});
}

} // namespace

bool tell(State& s, Slot slot, Slot other, const Touch& touch) {
    const Tags heard = s.filter(other).tags & s.filter(slot).listens;
    if (!heard) return false;
    s.status[slot].touched |= heard;
    if (s.status[slot].is(wants_contacts)) {
        record(s, slot, {.other = s.id(other), .tags = s.filter(other).tags}, {}, touch);
    }
    return true;
}

void meet(State& s, Slot slot, Slot other, const Touch& touch) {
    s.meetings.enter(s, slot);
    s.meetings.enter(s, other);
    if (tell(s, slot, other, touch) && touch.pressed) s.meetings.press(s, slot, other);
    const Touch theirs{.normal = -touch.normal, .depth = touch.depth, .pressed = touch.pressed};
    if (tell(s, other, slot, theirs) && touch.pressed) s.meetings.press(s, other, slot);
}

void meet_cell(State& s, Slot slot, const Piece& piece, Point cell, const Touch& touch) {
    s.status[slot].touched |= piece.tags & s.filter(slot).listens;
    if (s.status[slot].is(wants_contacts)) {
        cell = s.tiles.cell_of(piece, cell, s.box(slot).rect().center());
        record(s, slot, {.cell = cell, .tags = piece.tags}, piece, touch);
    }
}

void meet_confines(State& s, Slot slot, const Touch& touch) { record(s, slot, {}, {}, touch); }

void meet_cells_here(State& s, Slot slot) {
    const Box& box = s.box(slot);
    s.tiles.for_each_piece(box, s.filter(slot).listens, [&](const Piece& piece, Point cell) {
        if (piece.overlaps(box)) meet_cell(s, slot, piece, cell, {});
    });
}

} // namespace troupe::detail
