#include "stage/animation.hpp"
#include "stage/characters.hpp"
#include "stage/controls.hpp"
#include "stage/family.hpp"
#include "stage/movement.hpp"
#include "stage/timers.hpp"

namespace troupe {

using namespace detail;

namespace {

CallGuard& idle_calls(const Stage& stage) {
    CallGuard& calls = WorldAccess::calls(stage.world());
    if (calls.busy()) throw Error("Stage::tick: called from inside the stage's own tick or hook");
    return calls;
}

void thaw(Stage& stage) {
    std::vector<ActorId>& frozen = state_of(stage).frozen_for_step;
    for (const ActorId id : frozen) {
        if (const auto body = stage.world().find(id)) body->set_frozen(false);
    }
    frozen.clear();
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

    void rest_all_but(const std::vector<int>& layers) {
        for_each_actor(stage_, [&](ActorId id) {
            ActorRecord& record = s_.actors[id.slot];
            if (std::ranges::count(layers, record.layer) > 0) return;
            record.set(resting, true);
            s_.resting_actors.push_back(id);
            still_.push_back(id);
        });
        hold_resting_timers(stage_);
    }

    void run() {
        adopt_reloaded_assets(stage_, ctx_.assets());
        ++s_.ticks;
        s_.rate = ctx_.rate();

        s_.particles.tick(ctx_.dt());
        apply_controls(stage_, ctx_);
        move_all();
        begin_slips(stage_, ctx_);
        turn_children(stage_, true);
        step();
        for (const ActorId id : listeners_) collide(id);
        update_all();
        run_timers(stage_, ctx_);
        turn_children(stage_, false);
        stage_.camera().tick(world_, ctx_.size(), ctx_.dt());
    }

private:
    // Bodies are frozen for no longer than the step, so that no hook sees it, copies it or has its
    // own `set_frozen` undone.
    void step() {
        for (const ActorId id : still_) {
            const auto body = world_.find(id);
            if (!body || body->is_frozen()) continue;
            body->set_frozen(true);
            s_.frozen_for_step.push_back(id);
        }
        WorldAccess::step(world_, ctx_.dt());
        finish_controls(stage_);
        thaw(stage_);
    }

    void move_all() {
        const double dt = ctx_.dt();
        for_each_actor(stage_, [&](ActorId id) {
            ActorRecord& record = s_.actors[id.slot];
            const Role& role = s_.role(record);
            if (record.has(own_hooks | listening | lifted | resting) ||
                role.hooks.movement != nullptr || role.hooks.collide != nullptr ||
                role.tuning.speed.z > 0) {
                return move_unusual(id);
            }
            apply_thrust(s_, world_[id], record, role.tuning, dt);
        });
    }

    Movement run_movement(Actor actor) {
        const ActorId id = actor.id();
        const auto hook = s_.hook(id.slot, &Hooks::movement);
        if (hook == nullptr) return defaults::movement(actor, ctx_);
        const bool held = holds_thrust(s_, id.slot);
        Movement answer{};
        call_hook(stage_, id, "movement hook", [&] { answer = hook(actor, ctx_); });
        // A thrust that this hook sets is for this step, since the hook runs again before the next.
        if (!held && stage_.contains(id) && holds_thrust(s_, id.slot)) release_thrust(s_, id.slot);
        return answer;
    }

    void move_unusual(ActorId id) {
        if (s_.actors[id.slot].has(resting)) {
            if (s_.actors[id.slot].has(lifted))
                s_.extra(id.slot).height.previous = s_.extra(id.slot).height.z;
            return;
        }
        const Actor actor = StageAccess::actor(stage_, id);
        const Movement answer = run_movement(actor);
        if (!stage_.contains(id)) return;
        ActorRecord& record = s_.actors[id.slot];
        if (answer == Movement::skip) still_.push_back(id);
        if (record.has(lifted)) {
            Height& height = s_.extra(id.slot).height;
            height.previous = height.z;
            if (answer != Movement::skip && !actor.is_frozen()) step_height(s_, id.slot, ctx_.dt());
        }

        // Only an actor with a collide hook pays for contacts.
        const bool listens = s_.hook(id.slot, &Hooks::collide) != nullptr;
        if (listens || record.has(listening)) actor.set_contacts(listens);
        record.set(listening, listens);
        if (listens) listeners_.push_back(id);
    }

    void collide(ActorId id) {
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
            const Hooks& hooks = s_.role(record).hooks;
            if (record.has(own_hooks | resting) || hooks.update != nullptr ||
                hooks.face != nullptr) {
                return update_unusual(id);
            }
            face(record);
            animate(stage_, ctx_, id, record);
        });
    }

    void update_unusual(ActorId id) {
        if (s_.actors[id.slot].has(resting)) return s_.actors[id.slot].set(entered, false);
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
    std::vector<ActorId> still_; // those that make no move in this tick
    std::vector<ActorId> listeners_;
};

} // namespace

void detail::leave_tick(Stage& stage) {
    StageState& s = state_of(stage);
    end_slips(stage);
    thaw(stage);
    for (const ActorId id : s.resting_actors) s.actors[id.slot].set(resting, false);
    s.resting_actors.clear();
}

void Stage::tick(Context& ctx) {
    join_checksum(ctx);
    Tick(*this, ctx).run();
}

void Stage::tick(Context& ctx, const std::vector<int>& layers) {
    join_checksum(ctx);
    Tick tick(*this, ctx);
    tick.rest_all_but(layers);
    tick.run();
}

} // namespace troupe
