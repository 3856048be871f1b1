#pragma once

#include "world/body_index.hpp"

#include <troupe/world/body_def.hpp>

namespace troupe::detail {

/// Who met whom in the last step. A pile of N bodies has N² overlaps, so they are not listed: the
/// log holds where each body with a neighbour was and when, and works them out when asked. It keeps
/// its own boxes, so that nothing done after the step changes the answer.
class MeetingLog {
public:
    void clear();
    /// Begins the body's record where it stands, unless it has one.
    void enter(Bodies& bodies, Slot slot) {
        if (!bodies.status[slot].step.logged) begin_record(bodies, slot);
    }
    /// What has entered so far was there when the step began.
    void start_moves() { first_move_ = count(); }
    /// A body has come to `box` by way of `swept`. One with no record has nobody to meet.
    void move(const Bodies& bodies, Slot slot, const Box& swept, const Box& box) {
        if (bodies.status[slot].step.logged) add_stay(bodies, slot, swept, box);
    }
    /// A stop or a push, which is a meeting with no overlap.
    void press(const Bodies& bodies, Slot slot, Slot other);

    /// Those that had any of the tags when the body met them, in that order. `index` is a cache of
    /// this log, and `effort` is charged for the work.
    std::vector<BodyId> met_by(Slot slot, Tags tags, BodyIndex& index, BodyIndex& effort) const;

    std::size_t heap_bytes() const {
        return heap_bytes_of(reach) + heap_bytes_of(stays_) + heap_bytes_of(presses_) +
               heap_bytes_of(latest_);
    }

    // What a BodyIndex needs.
    std::vector<Box> reach; // of each stay: all that the body swept in coming there
    std::uint32_t count() const { return static_cast<std::uint32_t>(reach.size()); }
    friend BodyIndex::Node node_of(const MeetingLog& log, std::uint32_t stay) {
        return {.bounds = log.reach[stay], .tags = log.stays_[stay].tags, .listens = {}};
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// A place where a body was. Its number is the time at which it came.
    struct Stay {
        Stay(const Box& its_box, BodyId whose, Tags its_tags, std::uint32_t before)
            : box(its_box), body(whose), tags(its_tags), earlier(before) {}

        Box box;
        BodyId body;
        Tags tags;
        std::uint32_t earlier;
        std::uint32_t later = none;
    };
    struct Press {
        BodyId other;
        std::uint32_t time = 0;
        std::uint32_t earlier = none;
    };
    struct Latest {
        std::uint32_t stay = none;
        std::uint32_t press = none;
    };

    void begin_record(Bodies& bodies, Slot slot);
    void add_stay(const Bodies& bodies, Slot slot, const Box& swept, const Box& box);

    std::vector<Stay> stays_;
    std::vector<Press> presses_;
    std::vector<Latest> latest_; // by slot, for bodies that are `logged`
    std::uint32_t first_move_ = 0;
};

} // namespace troupe::detail
