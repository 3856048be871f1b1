#pragma once

#include "core/name_index.hpp"

#include <troupe/stage/actor.hpp>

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
        slots_.find(name, [&](Slot slot) { return of(slot) != name || visit(slot); });
    }
    /// Each once, in order.
    std::vector<std::string> all() const;

    Value described() const { return Value::of(names_); }
    std::size_t heap_bytes() const { return names_.heap_bytes() + slots_.heap_bytes(); }

private:
    Column<std::string> names_;
    NameIndex slots_;
};

} // namespace troupe::detail
