#pragma once

#include "world/body_index.hpp"
#include "world/piece.hpp"

#include <troupe/world/contact.hpp>

namespace troupe::detail {

inline constexpr Slot nobody = ~Slot{0};

/// A contact, with what is needed to finish it when the step ends.
struct ContactRecord {
    BodyId owner;
    std::uint32_t order = 0;
    Contact contact;
    Piece piece;          // if it is with a cell
    bool pressed = false; // a stop or a push, whose normal and depth are final
};

/// A body in the way of a move.
struct Ahead {
    Distance gap = 0;
    Slot slot = 0;

    auto operator<=>(const Ahead&) const = default;
};

/// One body in the plan of a push.
struct Pushed {
    Slot slot = 0;
    Distance wanted = 0; // if nothing held anybody back
    Distance give = 0;   // how far it can go
    Distance asked = 0;  // how far its pushers will really go into it
    std::size_t first_link = 0;
    std::size_t end_link = 0;
};

struct PushLink {
    std::size_t pushed = 0;
    Distance gap = 0;
    bool binds = false; // the pusher is stopped by it
};

/// A rider that stood on a carrier which was about to move.
struct Ride {
    Slot rider = 0;
    Slot carrier = 0;
    Way way;
    Distance lead = 0; // of the rider's front over the carrier's, to be made good
};

/// What pushing and carrying remember about a body. Each stamp is valid while it equals the
/// workspace's counter of the same name, so nothing needs clearing.
struct Notes {
    std::uint32_t in_plan = 0; // 1 + its index in the plan being drawn up, or 0
    std::uint32_t bracing = 0;
    std::uint32_t step = 0;
    std::array<std::uint32_t, 2> outing{}; // the last in which it rode, for each axis
    Slot carrier = nobody;                 // who carried it sideways in that step
    std::uint32_t jammed = 0;              // the push in which it fell short
    std::uint8_t stuck = 0;                // the sides on which it cannot give, in that bracing
};

struct PairTable {
    struct Entry {
        Box reach;
        Slot slot = 0;
    };

    std::vector<Slot> listed;
    std::uint64_t listed_for = 0; // the version of the filters
    std::vector<Slot> oversized;
    std::vector<std::uint32_t> places; // of each listed body: first its cell, then its entry
    std::vector<std::uint32_t> starts;
    std::vector<Entry> entries;
    std::vector<std::uint64_t> shadow;
};

/// The buffers of a step. None holds state from one step to the next, so a copy of a world leaves
/// them behind; they are kept only so that a warm step allocates nothing.
struct Workspace {
    static constexpr std::size_t neighbours_kept = 4;

    BodyIndex index;
    PairTable pairs;
    std::vector<std::array<Slot, neighbours_kept>> neighbours;

    std::vector<Slot> sociable; // began the step with neighbours
    std::vector<Slot> unsure;
    std::vector<Slot> buried; // a heap, lowest slot first
    std::vector<Slot> suspects;
    std::vector<Slot> sent;
    std::vector<Slot> family;

    std::vector<Ahead> ahead;
    std::vector<Piece> obstacles;
    std::vector<Distance> offsets;
    std::vector<ContactRecord> contacts;

    // Stacks: a body that climbs as it is pushed starts a plan inside a plan.
    std::vector<Pushed> plan;
    std::vector<PushLink> links;
    std::vector<std::size_t> plan_order;
    std::vector<Ahead> frontier;
    int plan_depth = 0;

    std::vector<Ride> rides;
    std::vector<Notes> notes;
    std::uint32_t bracing = 0;
    std::uint32_t step = 0;
    std::uint32_t outing = 0;
    std::uint32_t push = 0;
};

/// Holds a Workspace that a copy does not share.
class OwnWorkspace {
public:
    OwnWorkspace() = default;
    OwnWorkspace(const OwnWorkspace& /*other*/) {}
    OwnWorkspace& operator=(const OwnWorkspace& other) {
        if (this == &other) return *this;
        work_.index.forget();
        work_.pairs.listed_for = 0;
        return *this;
    }
    ~OwnWorkspace() = default;

    Workspace& operator*() const { return work_; }
    Workspace* operator->() const { return &work_; }

private:
    mutable Workspace work_; // queries build the index
};

} // namespace troupe::detail
