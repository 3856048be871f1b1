#pragma once

#include "world/slot_set.hpp"

#include <troupe/stage/controller.hpp>
#include <troupe/stage/detail/column.hpp>

#include <unordered_map>

namespace troupe::detail {

/// The stage's controllers, by their actors' slots. It runs their steps in slot order, and a step
/// may add, replace and remove any of them, its own included.
class ControllerTable {
public:
    void set(ActorId actor, AnyController controller, int player);
    /// False if there was none.
    bool erase(Slot slot);
    /// Copies the controller of an actor of another stage, if it has one, with no cells reserved.
    void adopt(ActorId actor, const ControllerTable& from, ActorId was);
    /// Null if the actor has none.
    AnyValue* find(ActorId actor);
    const AnyValue* find(ActorId actor) const;
    /// For both, the actor must have one.
    void set_intent(Slot slot, const Intent& intent);
    void set_player(Slot slot, int player);
    Moments moments(ActorId actor) const;
    /// Calls `visit(actor, player)` for each that a player feeds.
    template <class Visit>
    void for_each_player(Visit visit) const {
        played_.for_each([&](Slot slot) {
            const Entry& entry = *entries_.find(slot);
            visit(entry.actor, entry.player);
            return true;
        });
    }
    /// See `Stage::reserve_cells`. The actor must have a controller.
    bool reserve(Slot slot, std::span<const Point> cells);
    ActorId reserved_by(Point cell) const;

    void before_step(Stage& stage, Context& ctx);
    void add_nudges(Stage& stage, Context& ctx);
    void after_step(Stage& stage, Context& ctx);
    /// Lets go of a controller that was removed by its own step, once that has returned.
    void end_call();

    Value described() const { return Value::of(entries_); }

private:
    struct Entry {
        ActorId actor;
        AnyController erased;
        int player = 0;
        Intent next_intent{}; // the game's, while there is no player
        Intent last_intent{};
        Moments moments{};
        std::vector<Point> reserved{};
        bool bindings_checked = false; // only for a note

        const AnyValue& controller() const { return erased.value; }
        /// The game's, with the presses that it implies.
        Intent take_intent();

        TROUPE_FIELDS(player, next_intent, last_intent, controller(), moments, reserved)
    };

    /// Calls `step(actor, entry)` for each actor that takes part in this tick.
    template <class Step>
    void run(Stage& stage, Step step);
    void prefetch(Slot first, Slot end) const;
    void note_player(Slot slot, int player);

    Column<Entry> entries_;
    SlotSet played_;                                          // those that have a player
    std::unordered_map<std::uint64_t, ActorId> reservations_; // the entries', by cell
    std::optional<Slot> running_;
    AnyValue removed_while_running_;
};

} // namespace troupe::detail
