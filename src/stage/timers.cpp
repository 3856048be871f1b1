#include "stage/timers.hpp"

#include <algorithm>

namespace troupe {
namespace detail {
namespace {

bool later(const Timer& a, const Timer& b) {
    return std::pair(a.due, a.id) > std::pair(b.due, b.id);
}

void schedule(StageState& s, const Timer& timer) {
    s.timers.push_back(timer);
    std::ranges::push_heap(s.timers, later);
}

template <class Callback>
TimerId start(Stage& stage, ActorId actor, int ticks, int period, Callback callback,
              Tween tween = {}) {
    if (ticks < 1) throw Error("a timer needs at least 1 tick");
    if (callback == nullptr) throw Error("a timer needs a function to call");
    StageState& s = state_of(stage);
    const auto id = static_cast<TimerId>(++s.timers_made);
    schedule(s, {s.ticks + ticks, id, period, actor, tween, callback});
    return id;
}

struct Runner {
    Stage& stage;
    Context& ctx;
    const Timer& timer;

    void operator()(void (*callback)(Stage&, Context&)) const { callback(stage, ctx); }
    void operator()(void (*apply)(Stage&, double)) const { apply(stage, timer.tween.value()); }
    void operator()(void (*callback)(Actor, Context&)) const {
        call_hook(stage, timer.actor, "timer", [&] { callback(stage[timer.actor], ctx); });
    }
    void operator()(void (*apply)(Actor, double)) const {
        call_hook(stage, timer.actor, "tween",
                  [&] { apply(stage[timer.actor], timer.tween.value()); });
    }
};

bool is_tween(const Timer& timer) {
    return std::holds_alternative<void (*)(Stage&, double)>(timer.job) ||
           std::holds_alternative<void (*)(Actor, double)>(timer.job);
}

} // namespace

void run_timers(Stage& stage, Context& ctx) {
    StageState& s = state_of(stage);
    const CallGuard::Call call(WorldAccess::calls(stage.world()));
    while (!s.timers.empty() && s.timers.front().due <= s.ticks) {
        std::ranges::pop_heap(s.timers, later);
        Timer timer = s.timers.back();
        s.timers.pop_back();
        if (timer.actor && !stage.contains(timer.actor)) continue;
        if (is_tween(timer)) {
            timer.tween.tick();
            if (timer.tween.done()) timer.period = 0;
        }
        // Its next turn is booked first, since the call may throw, cancel it or copy the stage.
        // Turns that were missed because a tick threw are not made up for.
        if (timer.period > 0) {
            timer.due += ((s.ticks - timer.due) / timer.period + 1) * timer.period;
            schedule(s, timer);
        }
        std::visit(Runner{stage, ctx, timer}, timer.job);
        refuse_if_destroyed(call);
    }
}

void hold_resting_timers(Stage& stage) {
    StageState& s = state_of(stage);
    for (Timer& timer : s.timers) {
        if (stage.contains(timer.actor) && s.actors[timer.actor.slot].has(resting)) ++timer.due;
    }
    std::ranges::make_heap(s.timers, later);
}

} // namespace detail

using namespace detail;

TimerId Stage::after(int ticks, void (*callback)(Stage&, Context&)) {
    return start(*this, {}, ticks, 0, callback);
}
TimerId Stage::every(int ticks, void (*callback)(Stage&, Context&)) {
    return start(*this, {}, ticks, ticks, callback);
}

TimerId Stage::tween(Tween tween, void (*apply)(Stage&, double)) {
    const TimerId id = start(*this, {}, 1, 1, apply, tween);
    apply(*this, tween.value());
    return id;
}

void Stage::cancel(TimerId timer) {
    if (std::erase_if(state_->timers, [&](const Timer& each) { return each.id == timer; }) > 0) {
        std::ranges::make_heap(state_->timers, later);
    }
}

TimerId Actor::after(int ticks, void (*callback)(Actor, Context&)) const {
    return start(stage(), stage()[id()].id(), ticks, 0, callback);
}

TimerId Actor::every(int ticks, void (*callback)(Actor, Context&)) const {
    return start(stage(), stage()[id()].id(), ticks, ticks, callback);
}

TimerId Actor::tween(Tween tween, void (*apply)(Actor, double)) const {
    const TimerId timer = start(stage(), stage()[id()].id(), 1, 1, apply, tween);
    apply(*this, tween.value());
    return timer;
}

} // namespace troupe
