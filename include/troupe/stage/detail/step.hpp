#pragma once

#include <troupe/stage/actor.hpp>

namespace troupe {
class Sequence;
}

namespace troupe::detail {

/// What a step remembers from one turn to the next. Each uses what it needs.
struct StepMemory {
    Vec2 from{};
    Vec2 to{};
    double best = 0;
    int count = 0;
    bool ending = false;
    /// Of the level that `from` and `to` are in.
    std::uint64_t level = 0;

    TROUPE_FIELDS(from, to, best, count, ending, level)
};

/// One turn of a step.
struct StepTurn {
    Stage& stage;
    Context& ctx;
    TimerId sequence{};
    ActorId owner{};
    /// Since its first turn. While skipping, they are only counted, and the stage does not tick.
    std::int64_t ticks = 0;
    bool skipping = false;
    StepMemory memory{};

    /// For a step of that length: until its next turn, which is the next tick unless skipping.
    int ticks_to_next_turn(int length) const {
        return ticks >= length ? 0 : skipping ? static_cast<int>(length - ticks) : 1;
    }
};

/// It never changes once it is in a sequence, so all copies of a game share it.
struct SequenceStep {
    SequenceStep() = default;
    SequenceStep(const SequenceStep&) = delete;
    SequenceStep& operator=(const SequenceStep&) = delete;
    virtual ~SequenceStep() = default;

    /// Gives the ticks until its next turn, or 0 when it is done.
    virtual int take_turn(StepTurn& /*turn*/) const { return 0; }

    const char* name = "";
    /// It counts as done before its turn, so a copy of the stage that it makes does not repeat it.
    bool instant = false;
    /// A step that has these runs them side by side, each that many times, or for ever if 0.
    std::vector<std::shared_ptr<const Sequence>> branches;
    int rounds = 1;
};

template <class Function>
struct StepOf final : SequenceStep {
    explicit StepOf(Function&& given) : function(std::move(given)) {}
    int take_turn(StepTurn& turn) const override { return function(turn); }

    Function function;
};

/// How a step keeps a value: text is copied, wherever it came from.
template <class T>
using StepValue = std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string, T>;

template <class Function, class... Values>
constexpr void check_step() {
    static_assert(std::is_empty_v<Function> || std::is_pointer_v<Function>,
                  "a step's function cannot capture: give the values after it, and take them as "
                  "its last parameters");
    static_assert((!std::is_base_of_v<BodyView, Values> && ...),
                  "a step cannot keep an actor, which is a passing view: give it actor.id()");
    static_assert(((!std::is_pointer_v<StepValue<Values>> || points_at_constant<Values>()) && ...),
                  "a step cannot keep a pointer, which would lead to the wrong copy of the game: "
                  "reach the game through ctx.game<T>()");
}

} // namespace troupe::detail
