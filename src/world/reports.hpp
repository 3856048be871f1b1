#pragma once

#include "world/state.hpp"

// What bodies are told. An overlap is reported by the move that makes it, or, if it stood when
// the step began, before any move.
namespace troupe::detail {

/// How a body met something, from its own point of view.
struct Touch {
    Vec2 normal{};
    Distance depth = 0;
    double speed_lost = 0;
    bool blocked = false;
    bool pressed = false; // one of the two stopped or pushed the other
};

/// Tells `slot` about `other`, if it listens. True if it did.
bool tell(State& s, Slot slot, Slot other, const Touch& touch);
/// Tells both, and logs the meeting for `BodyView::met`.
void meet(State& s, Slot slot, Slot other, const Touch& touch);
void meet_cell(State& s, Slot slot, const Piece& piece, Point cell, const Touch& touch);
void meet_confines(State& s, Slot slot, const Touch& touch);
/// Meets the cells that the body overlaps where it stands.
void meet_cells_here(State& s, Slot slot);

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
