#include "stage/animation.hpp"

namespace troupe {

using namespace detail;

namespace {

// The hook may spawn, remove or change the character, so all is looked up again after it.
[[gnu::noinline]] void send_frame_events(Stage& stage, Context& ctx, ActorId id) {
    StageState& s = state_of(stage);
    const auto animator = [&]() -> Animator& { return s.actors[id.slot].animator; };
    const auto table = [&]() -> auto& { return s.compiled(s.actors[id.slot]).animations; };
    do {
        const auto hook = s.hook(id.slot, &Hooks::change_frame);
        const FrameEvent event = animator().event(table());
        call_hook(stage, id, "change_frame hook", [&] {
            (hook != nullptr ? hook : defaults::change_frame)(stage[id], ctx, event);
        });
    } while (stage.contains(id) && animator().next_event(table(), ctx.rate()));
}

} // namespace

// Flattened, since a crowd that was spawned together changes frames in the same tick.
[[gnu::flatten]] void detail::change_frames(Stage& stage, Context& ctx, ActorId id) {
    StageState& s = state_of(stage);
    ActorRecord& record = s.actors[id.slot];
    Animator& animator = record.animator;
    const AnimationTable& table = s.compiled(record).animations;
    if (!animator.tick(table, record.state, ctx.rate())) return;
    if (s.hook(id.slot, &Hooks::change_frame) != nullptr) return send_frame_events(stage, ctx, id);
    do {
        if (!animator.played_out()) animator.show(animator.event(table).frame);
    } while (animator.next_event(table, ctx.rate()));
}

void defaults::face(Actor actor, Context& /*ctx*/) { detail::face(record_of(actor)); }

void defaults::animate(Actor actor, Context& ctx) {
    detail::animate(actor.stage(), ctx, actor.id(), record_of(actor));
}

void defaults::update(Actor actor, Context& ctx) {
    Stage& stage = actor.stage();
    if (!stage.contains(actor.id())) return;
    const auto hook = state_of(stage).hook(actor.id().slot, &Hooks::face);
    if (hook == nullptr) {
        defaults::face(actor, ctx);
    } else {
        call_hook(stage, actor.id(), "face hook", [&] { hook(actor, ctx); });
    }
    if (stage.contains(actor.id())) defaults::animate(actor, ctx);
}

void defaults::change_frame(Actor actor, Context& /*ctx*/, FrameEvent event) {
    if (!event.finished) actor.set_frame(event.frame);
}

void defaults::collide(Actor /*actor*/, Context& /*ctx*/, const Contact& /*contact*/) {}

} // namespace troupe
