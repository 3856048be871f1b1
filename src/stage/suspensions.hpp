#pragma once

#include <troupe/stage/actor.hpp>

#include <map>

namespace troupe::detail {

/// Who has been taken out of their players' hands, and by whom. What a sequence has taken goes back
/// when that ends, however it ends.
class Suspensions {
public:
    /// With a default id, it is the game itself that does these.
    void suspend(Slot slot, TimerId by) { entry(slot, by).lasts = true; }
    void resume(Slot slot, TimerId by);
    /// Suspends it too, until this is called with no way.
    void walk(Slot slot, TimerId by, Vec2 way);
    void erase(Slot slot) { entries_.erase(slot); }
    /// Takes those of a slot of another stage. The timers are the new ids of all that came along.
    void adopt(Slot slot, const Suspensions& from, Slot was,
               const std::map<TimerId, TimerId>& timers);

    /// The way that it is being walked, perhaps zero. Empty unless it is suspended.
    std::optional<Vec2> way_of(const Stage& stage, Slot slot) const {
        const auto* all = entries_.find(slot);
        return all != nullptr ? latest_way(stage, *all) : std::nullopt;
    }
    /// Forgets those of sequences that have ended, and stops whoever they were walking.
    void sweep(Stage& stage);

    Value described() const { return Value::of(entries_); }

private:
    struct Entry {
        TimerId by{};
        bool lasts = false;
        Vec2 way{};

        TROUPE_FIELDS(by, lasts, way)
    };

    static std::optional<Vec2> latest_way(const Stage& stage, const std::vector<Entry>& all);
    Entry& entry(Slot slot, TimerId by);
    void drop_idle(Slot slot);

    Column<std::vector<Entry>> entries_;
};

} // namespace troupe::detail
