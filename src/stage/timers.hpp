#pragma once

#include "stage/owner_index.hpp"
#include "stage/sequences/run.hpp"

#include <troupe/stage/actor.hpp>
#include <troupe/world/world.hpp>

#include <variant>

namespace troupe::detail {

struct Timer {
    /// None for a sequence.
    using Job = std::variant<std::monostate, void (*)(Actor, Context&), void (*)(Stage&, Context&),
                             void (*)(Actor, double), void (*)(Stage&, double)>;

    std::int64_t due = 0;
    int period = 0; // 0 for once
    ActorId actor{};
    std::optional<Tween> tween{};
    Job job{};
    Boxed<SequenceRun> sequence{};

    TROUPE_FIELDS(due, period, actor, tween, sequence)
};

/// What is to be done for a timer that is due.
struct TimerTurn {
    TimerId id{};
    ActorId actor{};
    Timer::Job job{};
    double value = 0; // of a tween
};

/// A stage's timers, tweens and sequences. One that is cancelled, or whose actor has left the
/// world, is only passed over, and such entries are swept out together: so neither costs a search.
class Timers {
public:
    TimerId start(Timer timer, const World& world);
    /// Null unless it is running. It lasts until the game's code is next called.
    const Timer* find(TimerId id, const World& world) const;
    Timer* find(TimerId id, const World& world) {
        return const_cast<Timer*>(std::as_const(*this).find(id, world));
    }
    void cancel(TimerId id);
    /// An actor has left, and may have had some.
    void note_removal() { ++maybe_ended_; }
    /// The next that is due: the soonest, and then the oldest. Its next turn is booked already,
    /// since its job may throw, cancel it or copy the stage.
    std::optional<TimerTurn> take_due(std::int64_t now, const World& world);
    /// Calls `visit(id, timer)` for those of some living actors, in the order they were started.
    template <class Visit>
    void for_each_of(std::span<const ActorId> actors, Visit visit) const {
        const auto owner_of = [](const Entry& entry) { return entry.timer.actor; };
        for (const std::size_t place : owners_.find(actors, entries_, owner_of)) {
            if (!entries_[place].ended) visit(entries_[place].id, entries_[place].timer);
        }
    }
    /// Puts off by a tick the timers of those actors.
    template <class Predicate>
    void postpone(Predicate is_paused) {
        for (Entry& entry : entries_) {
            if (is_paused(entry.timer.actor)) ++entry.timer.due;
        }
        rebuild_queue();
    }

    /// The running ones, by id.
    struct Listing {
        using is_listing = void; // NOLINT(*-identifier-naming)

        const Timers& timers;
        const World& world;

        template <class Visit>
        void for_each(Visit&& visit) const {
            for (const Entry& entry : timers.entries_) {
                if (entry.is_running(world)) visit(entry.id, entry.timer);
            }
        }
    };
    /// How many were ever started, which decides the ids to come.
    std::uint64_t started() const { return started_; }
    std::size_t heap_bytes() const;

private:
    struct Entry {
        TimerId id{};
        bool ended = false;
        Timer timer;

        bool is_running(const World& world) const {
            return !ended && (!timer.actor || world.contains(timer.actor));
        }
    };
    /// When, and the index of which entry.
    using Turn = std::pair<std::int64_t, std::size_t>;

    void book(std::size_t index);
    void rebuild_queue();
    void sweep(const World& world);

    std::vector<Entry> entries_; // by id
    std::vector<Turn> queue_;    // a heap, soonest first
    OwnerIndex owners_;
    std::size_t kept_by_sweep_ = 0;
    std::size_t maybe_ended_ = 0; // before their time, since the last sweep
    std::uint64_t started_ = 0;
};

/// Runs those that are due.
void run_timers(Stage& stage, Context& ctx);

} // namespace troupe::detail
