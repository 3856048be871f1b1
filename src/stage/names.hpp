#pragma once

#include <troupe/stage/actor.hpp>

#include <set>

namespace troupe::detail {

/// The actors' names, both ways. Several may share one.
class ActorNames {
public:
    /// Empty if it has none.
    const std::string& of(Slot slot) const { return names_.value_or_default(slot); }
    /// An empty name takes its name away.
    void set(Slot slot, std::string name);
    void erase(Slot slot);

    /// Calls `visit(slot)` for each with that name, until that gives false.
    template <class Visit>
    void find(std::string_view name, Visit visit) const {
        auto at = slots_.lower_bound({std::string(name), 0});
        while (at != slots_.end() && at->first == name && visit(at->second)) ++at;
    }
    /// Each once, in order.
    std::vector<std::string> all() const;

    Value described() const { return Value::of(names_); }
    std::size_t heap_bytes() const { return names_.heap_bytes() + heap_bytes_of(slots_); }

private:
    Column<std::string> names_;
    std::set<std::pair<std::string, Slot>> slots_;
};

} // namespace troupe::detail
