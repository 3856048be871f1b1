#include "stage/sequences/run.hpp"

#include "core/errors.hpp"
#include "stage/state.hpp"

#include <troupe/stage/sequence.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <exception>

namespace troupe::detail {

SequenceRun::SequenceRun(const Sequence& sequence)
    : sequence_(std::make_shared<const Sequence>(sequence)), branches_{{sequence_.get()}} {}

std::uint64_t SequenceRun::steps() const { return sequence_->checksum(); }

bool SequenceRun::advance() {
    std::int64_t soonest = INT64_MAX;
    for (const Branch& branch : branches_) {
        if (!branch.is_waiting()) soonest = std::min(soonest, branch.due);
    }
    clock_ = skipping_ ? std::max(clock_, soonest) : clock_ + 1;
    return soonest <= clock_;
}

std::optional<SequenceRun::Due> SequenceRun::next_due(std::size_t from) {
    // A branch that ends or forks can make any other due, so this goes round until all are idle.
    for (std::size_t at = from, idle = 0; idle < branches_.size();) {
        if (branches_[at].is_waiting() || branches_[at].due > clock_) {
            ++idle;
            at = (at + 1) % branches_.size();
            continue;
        }
        if (const auto due = settle(at)) return due;
        idle = 0;
    }
    return {};
}

// Gives the branch's step, or else takes it past a group or the end of its list.
std::optional<SequenceRun::Due> SequenceRun::settle(std::size_t at) {
    Branch& branch = branches_[at];
    const auto& list = branch.steps->steps();
    if (branch.index == std::ssize(list)) {
        end_round(at);
        return {};
    }
    const SequenceStep& step = *list[static_cast<std::size_t>(branch.index)];
    if (!step.branches.empty()) {
        fork(at, step);
        return {};
    }
    const Due due{&step, at, branch.index, clock_ - branch.step_began, branch.memory};
    if (step.instant) pass_step(branch);
    return due;
}

void SequenceRun::end_turn(const Due& due, int ticks_to_next, const StepMemory& memory) {
    Branch& branch = branches_[due.branch];
    if (ticks_to_next <= 0) return pass_step(branch);
    branch.due = clock_ + ticks_to_next;
    branch.memory = memory;
}

void SequenceRun::pass_step(Branch& branch) const {
    ++branch.index;
    branch.step_began = branch.due = clock_;
    branch.memory = {};
}

void SequenceRun::fork(std::size_t at, const SequenceStep& group) {
    const std::size_t count = group.branches.size();
    while (vacant_.size() < count) {
        vacant_.push_back(branches_.size());
        branches_.emplace_back();
    }
    // In order, so that those of one group take their turns as they were listed.
    const std::span taken = std::span(vacant_).last(count);
    std::ranges::sort(taken);
    for (std::size_t i = 0; i < count; ++i)
        branches_[taken[i]] = {
            group.branches[i].get(), 0, group.rounds, clock_, clock_, clock_, at};
    vacant_.resize(vacant_.size() - count);
    branches_[at].children = count;
}

void SequenceRun::end_round(std::size_t at) {
    Branch& branch = branches_[at];
    const bool endless = branch.rounds_left == 0;
    if (endless ? !skipping_ : --branch.rounds_left > 0) {
        const bool took_no_time = endless && branch.round_began == clock_;
        branch.index = 0;
        branch.round_began = branch.step_began = branch.due = clock_ + (took_no_time ? 1 : 0);
        return;
    }
    Branch& parent = branches_[branch.parent];
    branch = {};
    if (at == 0) return;
    vacant_.push_back(at);
    if (--parent.children == 0) pass_step(parent);
}

// A step may cancel or skip its own sequence, or remove its owner, so the run is found anew after
// each.
void play_sequence(Stage& stage, Context& ctx, TimerId id) {
    Timers& timers = state_of(stage).timers;
    Timer* timer = timers.find(id, stage.world());
    if (!timer->sequence->advance()) return;
    const CallGuard::Call call(WorldAccess::calls(stage.world()));
    const std::shared_ptr<const Sequence> alive = timer->sequence->sequence();
    std::size_t branch = 0;
    while (timer != nullptr) {
        SequenceRun& run = *timer->sequence;
        const auto due = run.next_due(branch);
        if (!due) {
            if (run.has_ended()) return timers.cancel(id);
            if (!run.is_skipping()) return;
            run.advance();
            branch = 0;
            continue;
        }
        branch = due->branch;
        StepTurn turn{stage, ctx, id, timer->actor, due->ticks, run.is_skipping(), due->memory};
        int ticks_to_next = 0;
        try {
            ticks_to_next = due->step->take_turn(turn);
        } catch (...) {
            if (call.owner_destroyed()) throw;
            // It is passed over, so that the stage can be ticked again.
            timer = timers.find(id, stage.world());
            if (timer != nullptr && !due->step->instant) timer->sequence->end_turn(*due, 0, {});
            const std::string why = message_of(std::current_exception());
            std::throw_with_nested(Error(fmt::format("a sequence, in its step {} ({}): {}",
                                                     due->index + 1, due->step->name, why)));
        }
        refuse_if_destroyed(call);
        timer = timers.find(id, stage.world());
        if (timer != nullptr && !due->step->instant)
            timer->sequence->end_turn(*due, ticks_to_next, turn.memory);
    }
}

} // namespace troupe::detail
