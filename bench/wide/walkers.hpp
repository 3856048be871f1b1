#pragma once

#include "wide/wide.hpp"
#include "workloads.hpp"

namespace troupe::bench {

/// Ticks of a simulation of that many bodies, once they have settled.
inline Job ticks_of(const std::shared_ptr<Simulation>& simulation, int bodies) {
    for (int i = 0; i < 15; ++i) simulation->tick();
    return {[simulation] { simulation->tick(); }, 1.0 * bodies};
}

/// A scene of the peers' table, for each body and tick.
inline Subject scene_subject(std::string name, Workload (*make)(int count)) {
    return {std::move(name),
            [make](int size) { return ticks_of(troupe_simulation(make(size)), size); }};
}

/// On flat floors, with `heeds = {}` and no contacts.
inline Subject tuned_walkers() { return scene_subject("tuned walkers", walkers); }

} // namespace troupe::bench
