#pragma once

#include <troupe/core/any_value.hpp>
#include <troupe/core/flags.hpp>
#include <troupe/world/detail/units.hpp>

#include <cstdint>
#include <vector>

namespace troupe {
class Subjects;
}

// The columns that hold the bodies. They are in a header only so that reading and steering a body
// inline to a few instructions; games never name them.
namespace troupe::detail {

using Slot = std::uint32_t;

/// What lasts about a body.
enum Trait : std::uint16_t {
    live = 1 << 0,
    prop = 1 << 1,
    one_way = 1 << 2,
    carries = 1 << 3,
    pushable = 1 << 4,
    frozen = 1 << 5,
    attached = 1 << 6,
    wants_contacts = 1 << 7,
    confined = 1 << 8,
    huge = 1 << 9,      // its box could leave the range of a Unit before its position is held
    unsure = 1 << 10,   // may be inside a solid cell
    dropping = 1 << 11, // has opened a one-way surface
    sent = 1 << 12,     // a prop with somewhere to go
    has_children = 1 << 13,
    placed = 1 << 14, // spawned or teleported since the last step
};

/// What a body remembers of the cells that it moved among. See footing.hpp.
enum class Footing : std::uint8_t { unknown };

/// What one step finds out about a body. The next step clears it with a single store.
struct StepResult {
    std::uint8_t sides = 0;
    std::uint8_t marks = 0;
    std::uint8_t neighbours : 7 = 0; // how many
    bool logged : 1 = false;         // it is in the meeting log
    Footing footing{};
};

enum Mark : std::uint8_t {
    crushed = 1 << 0,
    slow_path = 1 << 1, // its move needs the full rules
    crowded = 1 << 2,   // has more neighbours than its list holds
    falling = 1 << 3,   // its own move is downward
    suspect = 1 << 4,   // may end the step inside a solid
    padded = 1 << 5,    // its reach has room to spare until the step ends
    waiting = 1 << 6,   // it has yet to finish its move, or to follow its parent
    riding = 1 << 7,    // ended the step on a carrier
};

struct Status {
    Tags touched;
    std::uint32_t generation = 0; // odd while the slot holds a body
    std::uint32_t filter = 0;
    StepResult step;
    std::uint16_t traits = 0;
    std::array<std::int8_t, 2> lag{}; // the drawn pixel less the nearest one, at `previous`

    bool is(unsigned any_trait) const { return (traits & any_trait) != 0; }
    void set(unsigned trait, bool on) {
        traits = static_cast<std::uint16_t>(on ? traits | trait : traits & ~trait);
    }
    void mark(unsigned mark) { step.marks = static_cast<std::uint8_t>(step.marks | mark); }
    void unmark(unsigned mark) { step.marks = static_cast<std::uint8_t>(step.marks & ~mark); }
    bool marked(unsigned any_mark) const { return (step.marks & any_mark) != 0; }
};

struct Place {
    Box box;
    Spot offset{};   // of the box from the position
    Spot previous{}; // the position before the last step

    Spot position() const { return {box.low[0] - offset[0], box.low[1] - offset[1]}; }
};

struct Motion {
    Vec2 velocity;
    Vec2 thrust;
};

struct Weight {
    double mass = 1;
    double gravity_scale = 1;
};

/// How a body takes part in the search for neighbours.
enum class Presence : std::uint8_t {
    none,   // no other body interests it, nor it any other
    probe,  // ignores every other probe, so it looks into the table without being in it
    listed, // is in the table
};

/// The tags by which bodies of one kind are known and stopped, as the step applies them: those of
/// a prop make it deaf, and those of a box with no area are all empty.
struct Filter {
    Tags tags;
    Tags solid;
    Tags listens; // what it heeds, and what is solid to it
    Presence presence = Presence::none;

    bool concerns(Tags other_tags, Tags other_listens) const {
        return listens.any(other_tags) || tags.any(other_listens);
    }
};

struct AnyForce {
    AnyValue value;
    std::uint32_t id = 0;
    bool removed = false; // it may be running, so it is destroyed later
    void (*apply)(AnyValue&, Subjects, double) = nullptr;
};

struct Bodies {
    std::vector<Status> status;
    std::vector<Place> place;
    std::vector<Motion> motion;
    std::vector<Weight> weight;
    /// Holds every place that the box has had since the last step began.
    std::vector<Box> reach;
    std::vector<Filter> filters;
    std::vector<AnyForce> forces; // by id
    std::uint32_t forces_added = 0;
    /// Children that have yet to follow a parent that was attached elsewhere, each with all that
    /// hangs from it. They catch up when a place is next read, so a chain can grow from either end.
    std::vector<Slot> trailing;

    Slot count() const { return static_cast<Slot>(status.size()); }
    const Filter& filter(Slot slot) const { return filters[status[slot].filter]; }
};

/// The last slot of the run of vacant ones that this is in. With it, a loop over the slots costs
/// little for those that a crowd has left.
Slot last_vacant(const Bodies& bodies, Slot slot);

/// Places the trailing children. It changes nothing that could have been seen.
void catch_up(const Bodies& bodies);

} // namespace troupe::detail
