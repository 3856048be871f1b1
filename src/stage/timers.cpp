#include "stage/timers.hpp"

#include "stage/state.hpp"

#include <algorithm>
#include <functional>

namespace troupe {

using namespace detail;

namespace {

// So few dead entries are not worth a sweep.
constexpr std::size_t sweep_slack = 16;

template <class Job>
TimerId start_timer(Stage& stage, ActorId actor, int ticks, int period, Job job,
                    std::optional<Tween> tween = {}) {
    if (ticks < 1) throw Error("a timer needs at least 1 tick");
    if (job == nullptr) throw Error("a timer needs a function to call");
    return state_of(stage).timers.start({stage.ticks() + ticks, period, actor, tween, job},
                                        stage.world());
}

struct TimerCall {
    Stage& stage;
    Context& ctx;
    TimerId id{};
    ActorId actor;
    double value = 0; // of a tween

    void operator()(std::monostate /*sequence*/) const { play_sequence(stage, ctx, id); }
    void operator()(void (*callback)(Stage&, Context&)) const { callback(stage, ctx); }
    void operator()(void (*apply)(Stage&, double)) const { apply(stage, value); }
    void operator()(void (*callback)(Actor, Context&)) const {
        call_hook(stage, actor, "timer", [&] { callback(stage[actor], ctx); });
    }
    void operator()(void (*apply)(Actor, double)) const {
        call_hook(stage, actor, "tween", [&] { apply(stage[actor], value); });
    }
};

void take_timers_turn(Stage& stage, Context& ctx, const TimerTurn& turn) {
    std::visit(TimerCall{stage, ctx, turn.id, turn.actor, turn.value}, turn.job);
}

TimerId start_sequence(Stage& stage, ActorId actor, const Sequence& sequence) {
    Timer timer{.due = stage.ticks() + 1, .period = 1, .actor = actor};
    timer.sequence = Boxed(SequenceRun(sequence));
    return state_of(stage).timers.start(std::move(timer), stage.world());
}

} // namespace

TimerId Timers::start(Timer timer, const World& world) {
    if (entries_.size() > 2 * kept_by_sweep_ + sweep_slack) sweep(world);
    entries_.push_back({static_cast<TimerId>(++started_), false, std::move(timer)});
    book(entries_.size() - 1);
    return entries_.back().id;
}

const Timer* Timers::find(TimerId id, const World& world) const {
    const auto entry = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    const bool found = entry != entries_.end() && entry->id == id && entry->is_running(world);
    return found ? &entry->timer : nullptr;
}

void Timers::cancel(TimerId id) {
    const auto entry = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    if (entry == entries_.end() || entry->id != id) return;
    entry->ended = true;
    ++maybe_ended_;
}

std::optional<TimerTurn> Timers::take_due(std::int64_t now, const World& world) {
    while (!queue_.empty() && queue_.front().first <= now) {
        std::ranges::pop_heap(queue_, std::greater());
        const std::size_t index = queue_.back().second;
        queue_.pop_back();
        if (!entries_[index].is_running(world)) continue;
        Timer& timer = entries_[index].timer;
        if (timer.tween) timer.tween->tick();
        if (timer.period == 0 || (timer.tween && timer.tween->done())) {
            entries_[index].ended = true;
        } else {
            // Turns that were missed because a tick threw are not made up for.
            timer.due += ((now - timer.due) / timer.period + 1) * timer.period;
            book(index);
        }
        return TimerTurn{entries_[index].id, timer.actor, timer.job,
                         timer.tween ? timer.tween->value() : 0};
    }
    if (entries_.size() + 2 * maybe_ended_ > 2 * queue_.size() + sweep_slack) sweep(world);
    return {};
}

void Timers::book(std::size_t index) {
    queue_.emplace_back(entries_[index].timer.due, index);
    std::ranges::push_heap(queue_, std::greater());
}

void Timers::rebuild_queue() {
    queue_.clear();
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (!entries_[i].ended) queue_.emplace_back(entries_[i].timer.due, i);
    }
    std::ranges::make_heap(queue_, std::greater());
}

void Timers::sweep(const World& world) {
    std::erase_if(entries_, [&](const Entry& entry) { return !entry.is_running(world); });
    owners_.forget();
    kept_by_sweep_ = entries_.size();
    maybe_ended_ = 0;
    rebuild_queue();
}

std::size_t Timers::heap_bytes() const {
    std::size_t bytes = entries_.size() * sizeof(Entry) + queue_.size() * sizeof(Turn);
    for (const Entry& entry : entries_) bytes += entry.timer.sequence.heap_bytes();
    return bytes;
}

void detail::run_timers(Stage& stage, Context& ctx) {
    const CallGuard::Call call(WorldAccess::calls(stage.world()));
    while (const auto turn = state_of(stage).timers.take_due(stage.ticks(), stage.world())) {
        take_timers_turn(stage, ctx, *turn);
        refuse_if_destroyed(call);
    }
}

TimerId Stage::after(int ticks, void (*callback)(Stage&, Context&)) {
    return start_timer(*this, {}, ticks, 0, callback);
}
TimerId Stage::every(int ticks, void (*callback)(Stage&, Context&)) {
    return start_timer(*this, {}, ticks, ticks, callback);
}

TimerId Stage::tween(Tween tween, void (*apply)(Stage&, double)) {
    const TimerId id = start_timer(*this, {}, 1, 1, apply, tween);
    apply(*this, tween.value());
    return id;
}

TimerId Stage::start(const Sequence& sequence) { return start_sequence(*this, {}, sequence); }

bool Stage::is_running(TimerId timer) const {
    return state_->timers.find(timer, world_) != nullptr;
}

void Stage::cancel(TimerId timer) { state_->timers.cancel(timer); }

void Stage::skip(Context& ctx, TimerId timer) {
    Timer* found = state_->timers.find(timer, world_);
    if (found == nullptr || (found->sequence && found->sequence->is_skipping())) return;
    const TimerTurn turn{timer, found->actor, found->job, found->tween ? found->tween->to : 0};
    found->sequence ? found->sequence->start_skipping() : cancel(timer);
    const CallGuard::Call call(WorldAccess::calls(world_));
    take_timers_turn(*this, ctx, turn);
    refuse_if_destroyed(call);
}

TimerId Actor::start(const Sequence& sequence) const {
    return start_sequence(stage(), stage()[id()].id(), sequence);
}

TimerId Actor::after(int ticks, void (*callback)(Actor, Context&)) const {
    return start_timer(stage(), stage()[id()].id(), ticks, 0, callback);
}

TimerId Actor::every(int ticks, void (*callback)(Actor, Context&)) const {
    return start_timer(stage(), stage()[id()].id(), ticks, ticks, callback);
}

TimerId Actor::tween(Tween tween, void (*apply)(Actor, double)) const {
    const TimerId timer = start_timer(stage(), stage()[id()].id(), 1, 1, apply, tween);
    apply(*this, tween.value());
    return timer;
}

} // namespace troupe
