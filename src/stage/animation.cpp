#include "stage/animation.hpp"

#include <limits>
#include <utility>

namespace troupe {
namespace detail {
namespace {

// What an actor with nothing to change to waits for, so that it stays on the inline path.
constexpr std::int32_t for_ever = std::numeric_limits<std::int32_t>::max();

const Clip& clip_of(const Repertoire& repertoire, const ActorRecord& record) {
    return repertoire.clips[static_cast<std::size_t>(record.clip)];
}

const Clip::Step& step_of(const Clip& clip, const ActorRecord& record) {
    return clip
        .cycle[record.step < clip.cycle.size() ? record.step : record.step % clip.cycle.size()];
}

// A turn is a change of facing, and of the movement bits that cause it, and of nothing else.
bool is_a_turn(States before, States after, States relevant) {
    const States changed{before.bits ^ after.bits};
    return changed.any(state::facing) &&
           !changed.any(relevant & ~(state::facing | state::moving)) &&
           before.any(state::moving) == after.any(state::moving);
}

void choose(const Repertoire& repertoire, ActorRecord& record) {
    const States before = std::exchange(record.animated, record.state);
    const int clip = repertoire.clip_for(record.state);
    if (clip == record.clip) return;
    if (clip < 0 || record.clip < 0 || !is_a_turn(before, record.state, repertoire.relevant)) {
        return start_animation(repertoire, record);
    }
    const Clip& next = repertoire.clips[static_cast<std::size_t>(clip)];
    if (record.has(played_out) && next.length == 0) return start_animation(repertoire, record);
    record.clip = static_cast<std::int16_t>(clip);
    if (next.length == 0) {
        record.step %= static_cast<std::uint32_t>(next.cycle.size());
    } else if (record.has(played_out) || record.step >= next.length) {
        record.step = next.length - 1;
    }
    record.frame = static_cast<std::uint16_t>(step_of(next, record).frame);
}

// False if the hook has removed the actor or started another animation on it.
bool announce(Stage& stage, Context& ctx, ActorId id, const Clip& clip, bool finished) {
    StageState& s = state_of(stage);
    ActorRecord& record = s.actors[id.slot];
    const int frame = step_of(clip, record).frame;
    if (!finished) record.set(entered, true);
    const auto hook = s.hook(id.slot, &Hooks::change_frame);
    if (hook == nullptr) {
        if (!finished) record.frame = static_cast<std::uint16_t>(frame);
        return true;
    }
    const FrameEvent event{frame, static_cast<int>(record.step % clip.cycle.size()), finished};
    call_hook(stage, id, "change_frame hook",
              [&] { hook(StageAccess::actor(stage, id), ctx, event); });
    return stage.contains(id) && !s.actors[id.slot].has(fresh);
}

} // namespace

void start_animation(const Repertoire& repertoire, ActorRecord& record) {
    record.animated = record.state;
    record.clip = static_cast<std::int16_t>(repertoire.clip_for(record.state));
    record.step = 0;
    record.time_left = 0;
    record.set(played_out, false);
    record.set(fresh, true);
    record.frame = static_cast<std::uint16_t>(
        record.clip < 0 ? 0 : clip_of(repertoire, record).cycle[0].frame);
}

void change_animation(Stage& stage, Context& ctx, ActorId id) {
    StageState& s = state_of(stage);
    const auto record = [&]() -> ActorRecord& { return s.actors[id.slot]; }; // a hook may move it
    const Repertoire& repertoire = *s.role(record()).repertoire;
    if (record().state != record().animated) choose(repertoire, record());
    if (record().clip < 0 || record().has(played_out)) {
        record().time_left = for_ever;
        return;
    }
    const Clip& clip = clip_of(repertoire, record());
    if (record().has(fresh)) {
        record().set(fresh, false);
        record().time_left =
            clip.cycle[record().step % clip.cycle.size()].milliseconds * ctx.rate();
        announce(stage, ctx, id, clip, false);
        return;
    }
    for (record().time_left -= 1000; record().time_left <= 0;) {
        const std::uint32_t next = record().step + 1;
        if (next == clip.length) {
            record().set(played_out, true);
            announce(stage, ctx, id, clip, true);
            return;
        }
        record().step = clip.length == 0 && next == clip.cycle.size() ? 0 : next;
        record().time_left += step_of(clip, record()).milliseconds * ctx.rate();
        if (!announce(stage, ctx, id, clip, false)) return;
    }
}

} // namespace detail

using namespace detail;

void defaults::face(Actor actor, Context& /*ctx*/) { detail::face(record_of(actor)); }

void defaults::animate(Actor actor, Context& ctx) {
    detail::animate(actor.stage(), ctx, actor.id(), record_of(actor));
}

void defaults::update(Actor actor, Context& ctx) {
    Stage& stage = actor.stage();
    if (!stage.contains(actor.id())) return;
    const auto hook = state_of(stage).hook(actor.id().slot, &Hooks::face);
    call_hook(stage, actor.id(), "face hook",
              [&] { (hook != nullptr ? hook : defaults::face)(actor, ctx); });
    if (stage.contains(actor.id())) defaults::animate(actor, ctx);
}

void defaults::change_frame(Actor actor, Context& /*ctx*/, FrameEvent event) {
    if (!event.finished) actor.set_frame(event.frame);
}

void defaults::collide(Actor /*actor*/, Context& /*ctx*/, const Contact& /*contact*/) {}

} // namespace troupe
