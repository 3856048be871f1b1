#pragma once

#include <troupe/stage/detail/step.hpp>

namespace troupe::detail {

/// How far a sequence has got. It has a clock of its own, which a skip runs on ahead of the stage.
class SequenceRun {
public:
    explicit SequenceRun(const Sequence& sequence);

    /// A step whose turn it is.
    struct Due {
        const SequenceStep* step = nullptr;
        std::size_t branch = 0;
        int index = 0;
        std::int64_t ticks = 0;
        StepMemory memory{};
    };

    /// Moves the clock on by a tick, or when skipping to the next turn. False if none is due.
    bool advance();
    /// The next step that is due by the clock, going on from that branch. An instant one already
    /// counts as done; for any other, call `end_turn`.
    std::optional<Due> next_due(std::size_t from);
    void end_turn(const Due& due, int ticks_to_next, const StepMemory& memory);

    void start_skipping() { skipping_ = true; }
    bool is_skipping() const { return skipping_; }
    bool has_ended() const { return branches_.front().steps == nullptr; }
    /// Holding this keeps its steps alive.
    const std::shared_ptr<const Sequence>& sequence() const { return sequence_; }

private:
    /// A place in one list of steps. The first is in the whole sequence.
    struct Branch {
        const Sequence* steps = nullptr; // a part of `sequence_`; null for a vacant branch
        int index = 0;
        int rounds_left = 1; // 0 for ever
        std::int64_t round_began = 0;
        std::int64_t step_began = 0;
        std::int64_t due = 0;
        std::size_t parent = 0;
        std::size_t children = 0; // that it is waiting for
        StepMemory memory{};

        bool is_waiting() const { return steps == nullptr || children > 0; }
        bool is_vacant() const { return steps == nullptr; }

        TROUPE_FIELDS(is_vacant(), index, rounds_left, round_began, step_began, due, parent,
                      children, memory)
    };

    std::optional<Due> settle(std::size_t at);
    void pass_step(Branch& branch) const;
    void fork(std::size_t at, const SequenceStep& group);
    void end_round(std::size_t at);
    std::uint64_t steps() const;

    std::shared_ptr<const Sequence> sequence_;
    std::vector<Branch> branches_;
    std::vector<std::size_t> vacant_;
    std::int64_t clock_ = -1;
    bool skipping_ = false;

    TROUPE_FIELDS(steps(), clock_, skipping_, branches_)
};

/// Gives a running sequence its turn in this tick, or if it is skipping, all its turns.
void play_sequence(Stage& stage, Context& ctx, TimerId id);

} // namespace troupe::detail
