#include "world/motion.hpp"
#include "world/neighbours.hpp"
#include "world/solids.hpp"

namespace troupe::detail {
namespace {

// Only the first body to carry a rider sideways in a step carries it.
bool claim(Workspace& work, Notes& rider, Slot carrier) {
    if (rider.step == work.step) return rider.carrier == carrier;
    rider.step = work.step;
    rider.carrier = carrier;
    return true;
}

} // namespace

void note_riders(State& s, Slot carrier, Way way) {
    if (way == up) return; // that is a push
    auto& rides = s.work->rides;
    const auto first = static_cast<std::ptrdiff_t>(rides.size());
    const Box& box = s.box(carrier);
    for_each_ahead(s, carrier, box, up, 0, [&](Slot rider, Distance) {
        if (!stops(s, carrier, rider, down)) return;
        rides.push_back({rider, carrier, way, way.front(s.box(rider)) - way.front(box)});
    });
    std::ranges::sort(rides.begin() + first, rides.end(), {},
                      [](const Ride& ride) { return std::pair(-ride.lead, ride.rider); });
}

void carry_riders(State& s) {
    Workspace& work = *s.work;
    if (work.rides.empty()) return;
    ++work.outing;
    for (std::size_t i = 0; i < work.rides.size(); ++i) { // NOLINT(*-loop-convert): it grows
        const auto [rider, carrier, way, lead] = work.rides[i];
        // Less than the carrier's move if the same push has moved the rider too.
        const Distance behind = way.front(s.box(carrier)) + lead - way.front(s.box(rider));
        Notes& notes = notes_on(s, rider);
        // One ride an axis: a rider that pushes its own carrier along would never stop.
        if (behind <= 0 || notes.outing[way.axis] == work.outing) continue;
        if (way.axis == 0 && !claim(work, notes, carrier)) continue;
        notes.outing[way.axis] = work.outing;
        travel(s, {rider, way, behind, Drive::carried});
    }
    work.rides.clear();
}

} // namespace troupe::detail
