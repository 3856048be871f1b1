#include "stage/suspensions.hpp"

#include "stage/state.hpp"

#include <algorithm>

namespace troupe {
namespace detail {
namespace {

bool is_in_force(const Stage& stage, TimerId by) { return by == TimerId{} || stage.is_running(by); }

} // namespace

Suspensions::Entry& Suspensions::entry(Slot slot, TimerId by) {
    std::vector<Entry>& all = entries_.edit(slot);
    const auto found = std::ranges::find(all, by, &Entry::by);
    return found != all.end() ? *found : all.emplace_back(Entry{by});
}

void Suspensions::drop_idle(Slot slot) {
    std::vector<Entry>& all = *entries_.find(slot);
    std::erase_if(all, [](const Entry& each) { return !each.lasts && each.way == Vec2{}; });
    if (all.empty()) entries_.erase(slot);
}

void Suspensions::resume(Slot slot, TimerId by) {
    entry(slot, by).lasts = false;
    drop_idle(slot);
}

void Suspensions::walk(Slot slot, TimerId by, Vec2 way) {
    entry(slot, by).way = way;
    drop_idle(slot);
}

void Suspensions::adopt(Slot slot, const Suspensions& from, Slot was,
                        const std::map<TimerId, TimerId>& timers) {
    for (Entry each : from.entries_.value_or_default(was)) {
        const auto timer = timers.find(each.by);
        if (each.by != TimerId{} && timer == timers.end()) continue;
        if (timer != timers.end()) each.by = timer->second;
        entries_.edit(slot).push_back(each);
    }
}

std::optional<Vec2> Suspensions::latest_way(const Stage& stage, const std::vector<Entry>& all) {
    std::optional<Vec2> way;
    for (const Entry& each : all) {
        if (is_in_force(stage, each.by) && (!way || each.way != Vec2{})) way = each.way;
    }
    return way;
}

void Suspensions::sweep(Stage& stage) {
    entries_.for_each([&](Slot slot, const std::vector<Entry>&) {
        for (Entry& each : *entries_.find(slot)) {
            if (is_in_force(stage, each.by)) continue;
            const auto walker = stage.find({slot, state_of(stage).actors[slot].generation});
            if (walker && each.way != Vec2{}) walker->steer({});
            each = {each.by};
        }
        drop_idle(slot);
    });
}

} // namespace detail

void Stage::suspend(ActorId actor) { state_->suspensions.suspend((*this)[actor].id().slot, {}); }

void Stage::resume(ActorId actor) { state_->suspensions.resume((*this)[actor].id().slot, {}); }

bool Stage::is_suspended(ActorId actor) const {
    return contains(actor) && state_->suspensions.way_of(*this, actor.slot).has_value();
}

} // namespace troupe
