#include "stage/animation.hpp"
#include "stage/characters.hpp"
#include "stage/controls.hpp"
#include "stage/family.hpp"
#include "stage/movement.hpp"
#include "stage/timers.hpp"

#include <utility>

namespace troupe {

using namespace detail;

namespace {

class Tick {
public:
    Tick(Stage& stage, Context& ctx)
        : stage_(stage), ctx_(ctx), s_(state_of(stage)), world_(stage.world()) {
        if (std::exchange(StageAccess::ticking(stage), true)) {
            throw Error("Stage::tick: called from inside the stage's own tick");
        }
    }
    Tick(const Tick&) = delete;
    Tick& operator=(const Tick&) = delete;
    // Also after a hook has thrown, so that the stage can be ticked again.
    ~Tick() {
        StageAccess::ticking(stage_) = false;
        for (const ActorId id : frozen_) {
            if (const auto body = world_.find(id)) body->set_frozen(false);
        }
        for (const ActorId id : resting_) s_.actors[id.slot].set(resting, false);
    }

    void rest_all_but(const std::vector<int>& layers) {
        for_each_actor(stage_, [&](ActorId id) {
            ActorRecord& record = s_.actors[id.slot];
            if (std::ranges::count(layers, record.layer) > 0) return;
            record.set(resting, true);
            resting_.push_back(id);
            freeze(id);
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
        world_.step(ctx_.dt());
        finish_controls(stage_);
        for (const ActorId id : listeners_) collide(id);
        update_all();
        run_timers(stage_, ctx_);
        turn_children(stage_, false);
        stage_.camera().tick(world_, ctx_.size(), ctx_.dt());
        if (Hasher* checksum = ctx_.checksum()) stage_.hash(*checksum);
    }

private:
    void freeze(ActorId id) {
        if (world_[id].is_frozen()) return;
        world_[id].set_frozen(true);
        frozen_.push_back(id);
    }

    void move_all() {
        const double dt = ctx_.dt();
        for_each_actor(stage_, [&](ActorId id) {
            const ActorRecord& record = s_.actors[id.slot];
            const Role& role = s_.role(record);
            if (record.has(own_hooks | listening | lifted | resting) ||
                role.hooks.movement != nullptr || role.hooks.collide != nullptr ||
                role.tuning.speed.z > 0) {
                return move_unusual(id);
            }
            apply_thrust(world_[id], record.state, role.tuning, dt);
        });
    }

    void move_unusual(ActorId id) {
        if (s_.actors[id.slot].has(resting)) {
            if (s_.actors[id.slot].has(lifted))
                s_.extra(id.slot).height.previous = s_.extra(id.slot).height.z;
            return;
        }
        const Actor actor = StageAccess::actor(stage_, id);
        const auto hook = s_.hook(id.slot, &Hooks::movement);
        const Movement answer = hook == nullptr ? defaults::movement(actor, ctx_)
                                                : call_hook(stage_, id, "movement hook",
                                                            [&] { return hook(actor, ctx_); });
        if (!stage_.contains(id)) return;
        ActorRecord& record = s_.actors[id.slot];
        if (answer == Movement::skip) freeze(id);
        if (record.has(lifted)) {
            Height& height = s_.extra(id.slot).height;
            height.previous = height.z;
            if (!actor.is_frozen()) step_height(s_, id.slot, ctx_.dt());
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

    Stage& stage_;
    Context& ctx_;
    StageState& s_;
    World& world_;
    std::vector<ActorId> frozen_; // by this tick, and only for it
    std::vector<ActorId> resting_;
    std::vector<ActorId> listeners_;
};

} // namespace

void Stage::tick(Context& ctx) { Tick(*this, ctx).run(); }

void Stage::tick(Context& ctx, const std::vector<int>& layers) {
    Tick tick(*this, ctx);
    tick.rest_all_but(layers);
    tick.run();
}

} // namespace troupe
