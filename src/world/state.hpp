#pragma once

#include "core/cache.hpp"
#include "world/filters.hpp"
#include "world/meeting_log.hpp"
#include "world/spelling.hpp"
#include "world/tag_index.hpp"
#include "world/tiles.hpp"
#include "world/trail.hpp"
#include "world/workspace.hpp"

#include <troupe/world/body_def.hpp>

#include <set>
#include <tuple>

namespace troupe::detail {

/// The row of a column that reaches only as far as the last slot that needed it. It grows by a
/// quarter, not by doubling, so that a world's memory stays close to what its bodies need.
template <class Row>
[[gnu::always_inline]] inline Row& reaching(std::vector<Row>& column, Slot slot) {
    if (slot >= column.size()) [[unlikely]] {
        if (slot >= column.capacity()) column.reserve(slot + slot / 4 + 16);
        column.resize(slot + 1);
    }
    return column[slot];
}

/// What few bodies have.
struct Extra {
    Spot goal{};   // where a prop was sent
    Spot offset{}; // from the parent
    Slot parent = nobody;
    Slot first_child = nobody;
    Slot next_sibling = nobody;
    Slot previous_sibling = nobody;
    bool trailing = false; // see `Bodies::trailing`
    BodyId anchor;         // whose pixel it keeps to, while it is attached or riding
};

/// A one-way surface that a body is dropping through: a body, or else all cells at a level.
struct Opening {
    Slot slot = 0;
    BodyId surface{};
    Unit level = 0;

    bool operator<(const Opening& other) const {
        return std::tie(slot, surface.slot, surface.generation) <
               std::tie(other.slot, other.surface.slot, other.surface.generation);
    }

    TROUPE_FIELDS(slot, surface, level)
};

/// A body that went beyond its planned reach, as a rider does, and so is likely to again.
struct Stray {
    Slot slot = 0;
    Unit by = 0;
};

/// All of a world but its forces.
struct State : Bodies {
    FlagNames tag_names{"tag"};
    mutable TagSpelling spelling;
    FilterTable filter_table{filters};
    TagIndex tag_index;
    SlotSet free_slots;
    std::size_t living = 0;
    std::uint64_t motions = 0;          // steps and jumps; only for caches
    std::uint32_t generation_floor = 0; // even; each new body's is higher
    std::vector<Box> confines;
    std::vector<Extra> extras;
    std::vector<Trail> trails; // of those that have jumped since the last step
    std::set<Opening> openings;
    std::vector<Stray> strays; // of the last step
    Tiles tiles;
    /// Where cells or what is solid have changed, so that a body may be inside something.
    Box changed = nowhere;
    bool cells_changed = false; // at all, since the last step

    MeetingLog meetings;
    std::vector<Contact> contacts;        // by owner, then in order
    std::vector<ContactRun> contact_runs; // by slot

    Cache<Workspace> work;

    BodyId id(Slot slot) const { return {slot, status[slot].generation}; }
    const Box& box(Slot slot) const { return place[slot].box; }
    const Rules& rules(Slot slot) const { return filter_table.rules(status[slot].filter); }
    Extra& extra(Slot slot) { return reaching(extras, slot); }
};

inline State& state_of(Bodies& bodies) { return static_cast<State&>(bodies); }
inline const State& state_of(const Bodies& bodies) { return static_cast<const State&>(bodies); }

} // namespace troupe::detail
