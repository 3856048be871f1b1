// Pushing. Following each body into the next is exponential in a staggered pile, so a push is
// planned first: find all who are pushed, nearest first; work out how far each can give, farthest
// first; hand down how far each is really asked to go; then move each once.
#include "world/broad_phase.hpp"
#include "world/motion.hpp"
#include "world/reports.hpp"
#include "world/solids.hpp"

#include <utility>

namespace troupe::detail {
namespace {

// Only a chain of crates on a slope nests plans. Deeper than this, a crate stops the push.
constexpr int deepest_plan = 32;

class Push {
public:
    Push(State& s, const Move& move)
        : s_(s), work_(*s.work), move_(move), base_(work_.plan.size()),
          link_base_(work_.links.size()) {
        if (work_.plan_depth++ == 0) ++work_.push;
    }
    Push(const Push&) = delete;
    Push& operator=(const Push&) = delete;
    ~Push() {
        --work_.plan_depth;
        work_.plan.resize(base_);
        work_.plan_order.resize(base_);
        work_.links.resize(link_base_);
    }

    void clear_the_way() {
        gather();
        find_gives();
        hand_down();
        const std::size_t end = work_.plan.size();
        // The plan holds until a slope changes someone's height. After that each clears its own
        // way.
        bool level = true;
        if (ends_in_chain_) work_.chains.push(s_, in_order(end - 1).slot, in_order(end - 1).asked);
        for (std::size_t i = end - 1; i > base_; --i) {
            const PlannedPush body = in_order(i);
            // One that climbed ahead of it may have pushed it some of the way.
            const Distance left = body.front + body.asked - move_.way.front(s_.box(body.slot));
            if (left <= 0 || is_jammed(body.slot)) continue;
            const Unit height = s_.box(body.slot).low[1];
            const Move move{body.slot, move_.way, left, Drive::pushed};
            if (travel(s_, move, level) < left) jam(body.slot);
            level = level && (move_.way.axis == 1 || s_.box(body.slot).low[1] == height);
        }
        if (ends_in_chain_ || end - base_ > PushChains::shortest) make_chain();
    }

private:
    PlannedPush& in_order(std::size_t i) { return work_.plan[work_.plan_order[i]]; }
    std::span<const PushLink> links_of(const PlannedPush& body) const {
        return std::span(work_.links).subspan(body.first_link, body.end_link - body.first_link);
    }

    // A pusher's rear is always behind that of what it pushes, so by the time a body leaves the
    // frontier, all its pushers have had their say.
    void gather() {
        enlist(move_.slot, move_.distance);
        while (!work_.frontier.empty()) {
            const std::size_t index = work_.scratch[work_.frontier.pop()].in_plan - 1;
            work_.plan_order.push_back(index);
            look_from(index);
        }
        for (std::size_t i = base_; i < work_.plan.size(); ++i) {
            scratch_of(s_, work_.plan[i].slot).in_plan = 0;
        }
    }

    std::size_t enlist(Slot slot, Distance wanted) {
        std::uint32_t& in_plan = scratch_of(s_, slot).in_plan;
        if (in_plan == 0) {
            PlannedPush& added = work_.plan.emplace_back(); // in place: a copy stalls on its stores
            added.slot = slot;
            added.front = move_.way.front(s_.box(slot));
            in_plan = static_cast<std::uint32_t>(work_.plan.size());
            work_.frontier.push(move_.way.rear(s_.box(slot)), slot);
        }
        PlannedPush& body = work_.plan[in_plan - 1];
        body.wanted = std::max(body.wanted, wanted);
        return in_plan - 1;
    }

    [[gnu::flatten]] void look_from(std::size_t index) {
        const Slot slot = work_.plan[index].slot;
        const Way way = move_.way;
        const bool mover = index == base_;
        if (!mover && ((remember_stuck(slot).stuck & way.side()) != 0 || is_jammed(slot))) return;
        if (work_.chains.any() && end_in_chain(work_.plan[index])) return;

        const Move move{slot, way, work_.plan[index].wanted, mover ? move_.drive : Drive::pushed};
        const Box& box = s_.box(slot);
        Distance give = std::min(move.distance, room_in_confines(s_, slot, box, way));
        // Past the foot of a slope that it will climb, only moving it can tell.
        const CellStop cell = first_cell_stop(s_, slot, box, way, give);
        if (!cell.ramp || mover) give = cell.gap;

        work_.ahead.clear();
        Distance last_gap = give - 1;
        Slot obstacle = nobody;
        if (give > 0) {
            for_each_ahead(s_, slot, box, way, last_gap, [&](Slot other, Distance gap) {
                if (gives_way(s_, other, move)) {
                    work_.ahead.emplace_back(gap, other);
                } else if (holds_back(s_, other, move)) {
                    obstacle = gap < give ? other : std::min(obstacle, other);
                    give = last_gap = gap;
                }
            });
        }
        if (obstacle != nobody) remember_stuck(obstacle);

        sort_nearest_first(work_.ahead);
        const std::size_t first_link = work_.links.size();
        for (const auto [gap, other] : work_.ahead) {
            if (gap >= give) break;
            work_.links.emplace_back(enlist(other, give - gap), gap, holds_back(s_, other, move));
        }
        work_.plan[index].give = give;
        work_.plan[index].first_link = first_link;
        work_.plan[index].end_link = work_.links.size();
    }

    // The first push of a turn, unless a slope could take bodies out of line.
    bool is_straight() const {
        return work_.plan_depth == 1 && move_.way == work_.turn.way && !work_.turn.farthest &&
               (move_.way.axis == 1 || !s_.tiles.slope_tags());
    }

    // A chain stands in for the rest of the plan, if nobody in either is held back.
    [[gnu::noinline]] bool end_in_chain(PlannedPush& rear) {
        if (!work_.frontier.empty() || !is_straight() ||
            !work_.chains.can_give(rear.slot, move_.way, rear.wanted) ||
            fall_due(work_.chains.most_fallen(rear.slot)) < rear.wanted)
            return false;
        rear.give = rear.wanted;
        ends_in_chain_ = std::ranges::all_of(
            std::span(work_.plan).subspan(base_ + 1),
            [&](const PlannedPush& body) { return usable_give(body) == body.wanted; });
        return ends_in_chain_;
    }

    // From the front, for as long as each has pushed the one before. Most are pushed only once.
    void make_chain() {
        if (!is_straight()) return;
        const std::size_t last = work_.plan.size() - 1;
        std::size_t first = last;
        while (first > base_ + 1 && pushed_the_next(first - 1)) --first;
        const Slot front = in_order(last).slot;
        if (!(ends_in_chain_ && work_.chains.holds(front))) {
            if (last - first + 1 < PushChains::shortest || work_.chains.holds(front)) return;
            const bool again = std::exchange(step_scratch_of(s_, front).has_led, true);
            if (!again || !work_.chains.start(s_, front, move_.way)) return;
        }
        for (std::size_t i = last; i > first; --i) {
            if (!work_.chains.join(s_, in_order(i - 1).slot, in_order(i).slot)) return;
        }
    }

    bool pushed_the_next(std::size_t i) {
        const PlannedPush& body = in_order(i);
        return std::ranges::any_of(links_of(body), [&](const PushLink& link) {
            return link.pushed == work_.plan_order[i + 1] &&
                   link.gap < std::min(body.asked, body.give);
        });
    }

    // Each crate in a resting stack pushes on all below it in every step. Remembering who is stuck,
    // until one of those involved moves, keeps that from being quadratic.
    Scratch& remember_stuck(Slot slot) {
        Scratch& scratch = scratch_of(s_, slot);
        if (scratch.stuck_epoch != work_.stuck_epoch) scratch.stuck = 0;
        scratch.stuck_epoch = work_.stuck_epoch;
        return scratch;
    }

    // One that has fallen short is not tried again by the plans nested in the same push, which
    // would be exponential in a row of crates on a slope.
    void jam(Slot slot) {
        if (move_.way.axis == 0) scratch_of(s_, slot).jammed = work_.push;
    }
    bool is_jammed(Slot slot) {
        return move_.way.axis == 0 && scratch_of(s_, slot).jammed == work_.push;
    }

    // What it gives to one that it can stop. Nobody is moved again for a move that they have had.
    Distance usable_give(const PlannedPush& body) const {
        const Turn& turn = work_.turn;
        Distance due = body.give;
        if (move_.way != turn.way) return due;
        if (turn.farthest) due = *turn.farthest - gone_in_turn(s_, body.slot);
        due = std::min(due, fall_due(fallen(s_, body.slot)));
        return std::clamp<Distance>(due, 0, body.give);
    }

    // One who steps over a crate as it falls by lands on it, rather than drive it down again.
    Distance fall_due(Distance has_fallen) const {
        const Turn& turn = work_.turn;
        if (turn.way != down || s_.status[turn.mover].is(prop))
            return std::numeric_limits<Distance>::max();
        return fallen(s_, turn.mover) + turn.distance - has_fallen;
    }

    void find_gives() {
        for (std::size_t i = work_.plan.size(); i-- > base_;) {
            PlannedPush& body = in_order(i);
            for (const PushLink& link : links_of(body)) {
                if (!link.binds) continue;
                body.give = std::min(body.give, link.gap + usable_give(work_.plan[link.pushed]));
            }
            if (body.give == 0 && i > base_) remember_stuck(body.slot).stuck |= move_.way.side();
        }
    }

    [[gnu::flatten]] void hand_down() {
        work_.plan[base_].asked = move_.distance;
        for (std::size_t i = base_; i < work_.plan.size(); ++i) {
            const PlannedPush& body = in_order(i);
            for (const PushLink& link : links_of(body)) {
                const Distance asked = std::min(body.asked, body.give) - link.gap;
                if (asked <= 0) continue;
                PlannedPush& next = work_.plan[link.pushed];
                next.asked = std::max(next.asked, asked);
                report_side(s_, next.slot, move_.way.back());
                meet(s_, body.slot, next.slot,
                     {.normal = move_.way.back().vector(), .depth = asked, .pressed = true});
            }
        }
    }

    State& s_;
    Workspace& work_;
    Move move_;
    std::size_t base_;
    std::size_t link_base_;
    bool ends_in_chain_ = false;
};

} // namespace

bool gives_way(const State& s, Slot other, const Move& move) {
    if (spares(s, other, move)) return false;
    const bool pressed = stops(s, move.slot, other, move.way.back());
    if (!stops(s, other, move.slot, move.way)) return pressed;
    return (pressed && move.drive == Drive::pushed) || is_crate(s, other);
}

Distance push_and_slide(State& s, const Move& move) {
    if (move.distance == 0) return 0;
    const Distance free = look_ahead(s, move);
    const bool pushes = std::ranges::any_of(
        s.work->ahead, [&](const Ahead& each) { return gives_way(s, each.slot, move); });
    if (!pushes || s.work->plan_depth == deepest_plan) {
        advance(s, move, free);
        return free;
    }
    Push(s, move).clear_the_way();
    return slide(s, move);
}

} // namespace troupe::detail
