#pragma once

#include "world/box.hpp"

#include <troupe/world/detail/bodies.hpp>

#include <span>
#include <vector>

namespace troupe::detail {

struct State;

/// Rows of bodies that a push has pressed together, each with nothing ahead of it but the next.
/// Pushing such a chain again tells nobody anything new, so only its rear body is moved. The others
/// catch up when it is released, which is before any body looks at or enters the ground that they
/// are on or may come to. So N pushes on a pile of N cost N moves, and not N².
///
/// A stack of riders that is carried down again and again is a chain too. It is moved at the front.
class PushChains {
public:
    /// Every look costs more while there is a chain, and a jammed crowd is full of shorter rows.
    static constexpr std::size_t shortest = 20;

    void clear();
    bool any() const { return held_ > 0 && !busy_; }
    bool holds(Slot slot) const { return slot < members_.size() && members_[slot].chain != none; }

    /// Each is false, and adds nobody, unless the body has room to go on. One that joins must just
    /// have pushed `rear`.
    bool start(State& s, Slot front, Way way);
    bool join(State& s, Slot slot, Slot rear);

    /// Whether the body is the rear of a chain that is known to be free to go that far.
    bool can_give(Slot rear, Way way, Distance distance) const;
    /// The farthest that any body of its chain has come down in this step.
    Distance most_fallen(Slot rear) const;
    /// At most once in a turn.
    void push(State& s, Slot rear, Distance distance);

    /// Between turns, of riders that have each just followed the one before down. Makes no chain
    /// unless all can go on, and nobody else stands on them.
    void start_stack(State& s, std::span<const Slot> riders);
    /// Whether the body is the front of a stack that is known to be free to follow it that far.
    bool can_follow(State& s, Slot front, Distance distance);
    /// The front has come down. At most once in a turn.
    void follow(State& s, Slot front, Distance distance);
    /// Takes the body out of its stack, if it is the front of one.
    void leave_stack(State& s, Slot slot);
    bool is_next_behind(Slot slot, Slot ahead) const {
        return holds(ahead) && members_[ahead].behind == slot;
    }

    /// Lets a body that is in its true place look or move, and keep its chain.
    template <class Act>
    void keeping_chain_of(Slot slot, Act act) {
        keeper_ = slot;
        act();
        keeper_ = none;
    }

    /// Releases the body's own chain, and those that it could notice in a region of its reach.
    void release_near(State& s, Slot slot, const Box& region);
    void release_all(State& s);

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Chain {
        Way way;
        Slot front = 0;
        Slot rear = 0;
        Distance gone = 0; // since it began
        Distance limit = 0;
        Distance most_fallen = 0; // less `gone`
        Distance last_push = 0;
        std::uint32_t last_turn = 0;
        bool is_stack = false;
        bool released = false;
    };
    struct Member {
        std::uint32_t chain = none;
        Slot behind = none;
        Distance gone = 0; // the chain's, when this body was last put in its place
    };

    Distance room_for(State& s, Slot slot, Way way, std::uint32_t chain);
    void add(State& s, Slot slot, std::uint32_t chain, Distance room);
    bool bears_only(State& s, Slot member, Slot rider, const Box& region);
    Box ground_of(const State& s, Slot member) const;
    void release_others(State& s, Slot slot, const Box& region, std::uint32_t spared);
    void release(State& s, std::uint32_t index);

    std::vector<Chain> chains_;   // all of this step
    std::vector<Member> members_; // by slot
    std::vector<std::uint32_t> noticed_;
    std::size_t held_ = 0;
    Slot keeper_ = none;
    bool busy_ = false; // a chain's own moves release nothing
};

} // namespace troupe::detail
