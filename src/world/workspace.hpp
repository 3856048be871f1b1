#pragma once

#include "world/body_index.hpp"
#include "world/contact_log.hpp"
#include "world/near_cells.hpp"
#include "world/slot_queue.hpp"

#include <limits>
#include <optional>

namespace troupe::detail {

inline constexpr Slot nobody = ~Slot{0};

/// Some of 64 slots in a row, with a bit for each.
struct SlotBatch {
    static constexpr Slot size = 64;

    Slot first = 0;
    std::uint64_t bits = 0;
    std::uint64_t footed = 0; // those that have kept their `Footing`
};

/// A body in the way of a move.
struct Ahead {
    Distance gap = 0;
    Slot slot = 0;

    // So that it can be made in place. A copy of one just made would stall on its stores.
    Ahead(Distance its_gap, Slot its_slot) : gap(its_gap), slot(its_slot) {}

    auto operator<=>(const Ahead&) const = default;
};

inline void sort_nearest_first(std::vector<Ahead>& bodies) {
    if (bodies.size() > 2) std::ranges::sort(bodies);
    if (bodies.size() == 2 && bodies[1] < bodies[0]) std::swap(bodies[0], bodies[1]);
}

/// One body in the plan of a push.
struct PlannedPush {
    Slot slot = 0;
    Distance front = 0;  // where it was as the plan was drawn up
    Distance own = 0;    // how far it goes unpushed, if it is one of several movers
    Distance wanted = 0; // if nothing held anybody back
    Distance give = 0;   // how far it can go
    Distance asked = 0;  // how far its pushers will really go into it
    /// The farthest that any mover behind it means to have come down in this step.
    Distance fall = std::numeric_limits<Distance>::min();
    std::size_t first_link = 0;
    std::size_t end_link = 0;
};

struct PushLink {
    std::size_t pushed = 0;
    Distance gap = 0;
    bool binds = false; // the pusher is stopped by it

    PushLink() = default;
    PushLink(std::size_t its_pushed, Distance its_gap, bool it_binds)
        : pushed(its_pushed), gap(its_gap), binds(it_binds) {}
};

/// One body's own move along one axis, with all the pushing and carrying that comes of it.
struct Turn {
    Slot mover = nobody; // nobody, when several move together
    Way way;
    std::uint32_t stamp = 0;
    bool of_props = false; // the several are props
    bool pushes = true;    // else what would be pushed that way is a stop
    /// Once riders follow: the most that anybody went before. A rider can push what pushes its own
    /// carrier, and would chase that for ever.
    std::optional<Distance> farthest;
};

/// A rider that has yet to follow its carrier.
struct Ride {
    Distance length = 0; // if rides differ: the longest goes first, and so nobody is moved twice
    Distance lead = 0;   // then the farthest ahead goes first, and so is in nobody's way
    Slot rider = 0;
    Slot carrier = 0;

    auto operator<=>(const Ride&) const = default;
};

/// How far a body has got with its own move.
struct Progress {
    Slot slot = 0;
    Shift by{};
    Distance part = 0; // each leg has two, x and y
    std::array<bool, 2> stopped{};
    bool taken_down = false; // by others, in place of some of its fall
    bool let_fall = false;   // it has waited for those beneath it
    Distance shared = 0;     // the length of the last part that it made together with others
};

/// What pushing and carrying remember about a body. Each stamp is valid while it equals the
/// workspace's counter of the same name, so nothing needs clearing.
struct Scratch {
    std::uint32_t in_plan = 0; // 1 + its index in the plan being drawn up, or 0
    std::uint32_t jammed = 0;  // the push in which it fell short

    std::uint32_t stuck_epoch = 0;
    std::uint8_t stuck = 0; // the sides on which it cannot give

    std::uint32_t turn = 0;
    Spot origin{};          // of its box, when the turn began
    std::uint8_t rides = 0; // how often it has followed a carrier
    bool has_moved = false; // since its riders were last sent after it

    std::uint32_t step = 0;
    Slot carrier = nobody;     // the first to carry it
    Slot shover = nobody;      // the last mover to take it along with many others
    int shoves = 0;            // by such movers
    std::uint8_t searches = 0; // by pushes of many
    bool in_island = false;
    bool rides_later = false;        // see `put_off_ride`
    std::optional<Distance> seat;    // how far to the right of its carrier that ride ends
    std::array<Distance, 4> taken{}; // by way: what counts toward its own move
};

/// What a padded body's reach would be without its padding.
struct Margin {
    Slot slot = 0;
    Box planned;
    Box used;
    bool loose = true; // it may have a neighbour that only padding has linked it to
};

struct PairTable {
    std::vector<Slot> listed;
    std::uint64_t listed_for = 0; // the version of the filters
    std::vector<Slot> oversized;
    std::vector<std::uint32_t> keys; // of each listed body
    std::vector<std::uint32_t> starts;
    std::vector<bool> crowded_cells;
    // The entries, by cell.
    std::array<std::vector<Unit>, 4> edges;
    std::vector<Slot> slots;
    std::vector<std::uint64_t> shadow;
};

/// The buffers of a step. None holds state from one step to the next, so a copy of a world leaves
/// them behind; they are kept only so that a warm step allocates nothing.
struct Workspace {
    BodyIndex index;
    BodyIndex log_index; // of the meeting log
    PairTable pairs;
    std::vector<Slot> neighbours;               // everyone's lists
    std::vector<std::uint32_t> first_neighbour; // by slot
    std::uint32_t neighbours_end = 0;
    std::vector<Margin> margins;
    std::vector<std::uint32_t> margin_of; // by slot

    std::vector<Slot> paired; // began the step with neighbours
    std::vector<Slot> unsure;
    std::vector<Slot> buried; // a heap, lowest slot first
    std::vector<Slot> suspects;
    std::vector<Slot> sent;
    std::vector<Slot> family;
    std::vector<Slot> carriers;
    std::vector<SlotBatch> movers;                     // whose own move waits for the broad phase
    std::vector<Progress> falls;                       // that wait for those beneath them
    std::array<std::vector<Progress>, 4> shared_moves; // of islands, by way
    std::vector<Progress> walks;                       // of the carriers in islands
    std::vector<Progress> resumed;                     // one of those lists, in order

    std::vector<Ahead> ahead;
    std::vector<SortEntry> keyed;
    std::vector<SortEntry> spare_keyed;
    std::vector<Piece> obstacles;
    std::vector<Distance> offsets;
    ContactLog contacts;
    NearCells::Store near_cells;

    // Stacks: a body that climbs as it is pushed starts a plan inside a plan.
    std::vector<PlannedPush> plan;
    std::vector<PushLink> links;
    std::vector<std::size_t> plan_order;
    SlotQueue frontier;
    int plan_depth = 0;
    std::vector<Slot> shore; // of the island that is growing

    Turn turn;
    std::vector<Slot> displaced; // in this turn
    std::vector<Slot> moved_carriers;
    std::vector<Ride> rides; // a heap

    std::vector<Scratch> scratch;
    std::uint32_t stuck_epoch = 0;
    std::uint32_t step = 0;
    std::uint32_t push = 0;

    /// For other bodies altogether.
    void clear() {
        index.clear();
        log_index.clear();
        pairs.listed_for = 0;
    }
};

} // namespace troupe::detail
