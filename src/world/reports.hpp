#pragma once

#include "world/state.hpp"

// What bodies are told. An overlap is reported by the move that makes it, or, if it stood when
// the step began, before any move.
namespace troupe::detail {

/// Tells `slot` about `other`, if it listens. True if it did.
bool tell(State& s, Slot slot, Slot other, const Touch& touch);
/// Tells both, and logs the meeting for `BodyView::met`.
void meet(State& s, Slot slot, Slot other, const Touch& touch);

void log_cell_contact(State& s, Slot slot, const Piece& piece, Point cell, const Touch& touch);

inline constexpr auto overlapping = [] { return Touch{}; };

/// `how()` gives the Touch, which only a body that wants contacts needs.
template <class How>
void meet_cell(State& s, Slot slot, const Piece& piece, Point cell, How how) {
    s.status[slot].touched |= piece.tags & s.filter(slot).listens;
    if (s.status[slot].is(wants_contacts)) log_cell_contact(s, slot, piece, cell, how());
}

void meet_confines(State& s, Slot slot, const Touch& touch);

/// Meets the cells that the body overlaps where it stands.
template <class Cells>
void meet_cells_here(State& s, const Cells& cells, Slot slot) {
    const Box box = s.box(slot);
    cells.for_each_piece(box, s.filter(slot).listens, [&](const Piece& piece, Point cell) {
        if (piece.overlaps(box)) meet_cell(s, slot, piece, cell, overlapping);
    });
}
inline void meet_cells_here(State& s, Slot slot) { meet_cells_here(s, s.tiles, slot); }

inline void report_side(State& s, Slot slot, Way facing) {
    s.status[slot].step.sides |= facing.side();
}

/// Has the body checked for being inside a solid when the step ends.
inline void add_suspect(State& s, Slot slot) {
    if (s.status[slot].marked(suspect)) return;
    s.status[slot].mark(suspect);
    s.work->suspects.push_back(slot);
}

/// Turns the step's records into each body's contacts.
void finish_contacts(State& s);

} // namespace troupe::detail
