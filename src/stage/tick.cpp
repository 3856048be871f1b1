#include "stage/animation.hpp"
#include "stage/characters.hpp"
#include "stage/children.hpp"
#include "stage/movement.hpp"
#include "stage/views.hpp"

namespace troupe {

using namespace detail;

namespace {

CallGuard& idle_calls(const Stage& stage) {
    CallGuard& calls = WorldAccess::calls(stage.world());
    if (calls.busy()) throw Error("Stage::tick: called from inside the stage's own tick or hook");
    return calls;
}

class Tick {
public:
    Tick(Stage& stage, Context& ctx)
        : call_(idle_calls(stage)), stage_(stage), ctx_(ctx), s_(state_of(stage)),
          world_(stage.world()) {}
    Tick(const Tick&) = delete;
    Tick& operator=(const Tick&) = delete;
    // Also after a hook has thrown, so that the stage can be ticked again.
    ~Tick() { // NOLINT(*-exception-escape): it only puts back values that were accepted before
        if (!call_.owner_destroyed()) leave_tick(stage_);
    }

    void pause_all_but(const std::vector<int>& layers) {
        for_each_actor(stage_, [&](ActorId id) {
            ActorRecord& record = s_.actors[id.slot];
            if (std::ranges::count(layers, record.layer) > 0) return;
            s_.pauses.pause(id, record);
            still_.push_back(id);
        });
        s_.timers.postpone([&](ActorId id) { return id && !takes_part(stage_, id); });
    }

    void run() {
        take_reloaded_assets(stage_, ctx_.assets());
        ++s_.ticks;
        s_.rate = ctx_.rate();

        s_.particles.tick(ctx_.dt());
        s_.suspensions.sweep(stage_);
        s_.controllers.before_step(stage_, ctx_);
        fade_launches(stage_, ctx_.dt());
        s_.handlers.run(stage_, ctx_);
        s_.surfaces.survey(stage_, ctx_.dt());
        move_all();
        hold_stunned(stage_);
        s_.surfaces.apply(stage_, ctx_.dt());
        s_.controllers.add_nudges(stage_, ctx_);
        turn_children(stage_, true);
        step();
        for (const ActorId id : colliders_) collide(id);
        update_all();
        run_timers(stage_, ctx_);
        turn_children(stage_, false);
        aim_player_cameras(stage_);
        s_.cameras.tick(stage_.camera(), world_, ctx_.size(), ctx_.dt());
        s_.sounds.tick(stage_, ctx_);
    }

private:
    // Bodies are frozen for no longer than the step, so that no hook sees it, copies it or has its
    // own `set_frozen` undone. A controller does see it, and so can tell that no move was made.
    void step() {
        for (const ActorId id : still_) {
            if (const auto body = world_.find(id)) s_.pauses.freeze(*body);
        }
        WorldAccess::step(world_, ctx_.dt());
        s_.nudges.remove_all(world_);
        s_.controllers.after_step(stage_, ctx_);
        s_.pauses.thaw(world_);
    }

    void move_all() {
        const double dt = ctx_.dt();
        for_each_actor(stage_, [&](ActorId id) {
            ActorRecord& record = s_.actors[id.slot];
            const StageCharacter& character = s_.character(record);
            if (record.has(own_hooks | has_height | paused) ||
                character.hooks.movement != nullptr || character.tuning.speed.z > 0) {
                return move_unusual(id);
            }
            apply_thrust(s_, world_[id], record, character.tuning, dt);
            ask_for_contacts(id, record, character.hooks.collide != nullptr);
        });
    }

    // Only an actor with a collide hook pays for contacts.
    void ask_for_contacts(ActorId id, ActorRecord& record, bool has_hook) {
        if (!has_hook && !record.has(keeps_contacts)) return;
        world_[id].set_contacts(has_hook);
        record.set(keeps_contacts, has_hook);
        if (has_hook) colliders_.push_back(id);
    }

    Movement run_movement(Actor actor) {
        const ActorId id = actor.id();
        const auto hook = s_.hook(id.slot, &Hooks::movement);
        if (hook == nullptr) return defaults::movement(actor, ctx_);
        const bool held = Steering::holds_thrust(s_.actors[id.slot]);
        Movement answer{};
        call_hook(stage_, id, "movement hook", [&] { answer = hook(actor, ctx_); });
        // A thrust that this hook sets is for this step, since the hook runs again before the next.
        if (!held && stage_.contains(id) && Steering::holds_thrust(s_.actors[id.slot]))
            Steering::release_thrust(s_.actors[id.slot]);
        return answer;
    }

    void move_unusual(ActorId id) {
        if (s_.actors[id.slot].has(paused)) {
            if (Height* height = s_.heights.find(id.slot)) height->previous = height->z;
            return;
        }
        const Actor actor = StageAccess::actor(stage_, id);
        const Movement answer = run_movement(actor);
        if (!stage_.contains(id)) return;
        ActorRecord& record = s_.actors[id.slot];
        if (answer == Movement::skip) still_.push_back(id);
        if (record.has(has_height)) {
            Height& height = s_.heights.edit(id.slot);
            height.previous = height.z;
            if (answer != Movement::skip && !actor.is_frozen()) step_height(s_, id.slot, ctx_.dt());
        }
        ask_for_contacts(id, record, s_.hook(id.slot, &Hooks::collide) != nullptr);
    }

    [[gnu::flatten]] void collide(ActorId id) {
        if (!stage_.contains(id)) return;
        const Actor actor = StageAccess::actor(stage_, id);
        for (const Contact& contact : actor.contacts()) {
            if (contact.other && !contact.ended && !world_.contains(contact.other)) continue;
            const auto hook = s_.hook(id.slot, &Hooks::collide);
            if (hook != nullptr)
                call_hook(stage_, id, "collide hook", [&] { hook(actor, ctx_, contact); });
            if (!stage_.contains(id)) return;
        }
    }

    void update_all() {
        for_each_actor(stage_, [&](ActorId id) {
            ActorRecord& record = s_.actors[id.slot];
            const Hooks& hooks = s_.character(record).hooks;
            if (record.has(own_hooks | paused) || hooks.update != nullptr ||
                hooks.face != nullptr) {
                return update_unusual(id);
            }
            face(record);
            animate(stage_, ctx_, id, record);
        });
    }

    void update_unusual(ActorId id) {
        if (s_.actors[id.slot].has(paused)) return s_.actors[id.slot].animator.skip_tick();
        const Actor actor = StageAccess::actor(stage_, id);
        const auto hook = s_.hook(id.slot, &Hooks::update);
        if (hook == nullptr) return defaults::update(actor, ctx_);
        call_hook(stage_, id, "update hook", [&] { hook(actor, ctx_); });
    }

    CallGuard::Call call_;
    Stage& stage_;
    Context& ctx_;
    StageState& s_;
    World& world_;
    std::vector<ActorId> still_;     // those that make no move in this tick
    std::vector<ActorId> colliders_; // those with a collide hook
};

} // namespace

void detail::leave_tick(Stage& stage) {
    StageState& s = state_of(stage);
    s.controllers.end_call();
    s.nudges.remove_all(stage.world());
    s.pauses.thaw(stage.world());
    s.pauses.resume(s.actors);
}

void Stage::tick(Context& ctx) {
    join_checksum(ctx);
    Tick(*this, ctx).run();
}

void Stage::tick(Context& ctx, const std::vector<int>& layers) {
    join_checksum(ctx);
    Tick tick(*this, ctx);
    tick.pause_all_but(layers);
    tick.run();
}

} // namespace troupe
