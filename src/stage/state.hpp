#pragma once

#include "stage/actor_data.hpp"
#include "stage/actor_groups.hpp"
#include "stage/character_table.hpp"
#include "stage/controller_table.hpp"
#include "stage/input_handlers.hpp"
#include "stage/launches.hpp"
#include "stage/level.hpp"
#include "stage/looks.hpp"
#include "stage/map_lights.hpp"
#include "stage/map_origins.hpp"
#include "stage/names.hpp"
#include "stage/nudges.hpp"
#include "stage/pauses.hpp"
#include "stage/player_cameras.hpp"
#include "stage/projection.hpp"
#include "stage/record.hpp"
#include "stage/slice_search.hpp"
#include "stage/sounds.hpp"
#include "stage/steering.hpp"
#include "stage/surfaces.hpp"
#include "stage/suspensions.hpp"
#include "stage/timers.hpp"
#include "world/access.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::detail {

/// An actor's place and motion on z.
struct Height {
    double z = 0;
    double previous = 0;
    double velocity = 0;
    double thrust = 0;

    TROUPE_FIELDS(z, previous, velocity, thrust)
};

/// What decides the order and the scale in which actors are drawn.
struct Depth {
    int default_layer = 0;
    std::vector<bool> sorted_layers;
    std::optional<Perspective> perspective;
};

/// All of a stage but its world and first camera. Each part keeps its own rules and knows no other.
/// A new one also belongs in description.cpp and, if it has rows for actors, in `clear_slot` and
/// in adoption.cpp.
struct StageState {
    explicit StageState(Level map) : level(std::move(map)) {}

    std::vector<ActorRecord> actors; // by slot
    CharacterTable characters;
    ActorGroups groups;

    // What only some actors have.
    ActorNames names;
    ActorData data;
    Looks looks;
    MapOrigins origins;
    Steering steering;
    ControllerTable controllers;
    Suspensions suspensions;
    Column<Launch> launches;
    Column<Hooks> hooks;
    Column<Height> heights;
    Column<Vec2> mounts; // of mirrored children, while their parents face right

    InputHandlers handlers;
    Timers timers;
    Pauses pauses;
    Nudges nudges;
    Surfaces surfaces;
    SliceSearch slices;
    Particles particles;
    PlayerCameras cameras;
    StageSounds sounds;
    Level level;
    bool has_spawned_objects = false; // only to explain a missing actor
    Depth depth;
    StageLighting lighting;
    Layout projection; // the map's, if bodies move on isometric ground

    std::optional<double> own_gravity;
    std::int64_t ticks = 0;
    int rate = 60;
    int assets_version = 0;

    std::int64_t milliseconds() const { return ticks * 1000 / rate; }
    const StageCharacter& character(const ActorRecord& record) const {
        return characters[record.character];
    }
    const CompiledCharacter& compiled(const ActorRecord& record) const {
        return *character(record).compiled;
    }

    /// The actor's own hook, or its character's, or null.
    template <class Hook>
    Hook hook(Slot slot, Hook Hooks::* which) const {
        const ActorRecord& record = actors[slot];
        const Hook own = record.has(own_hooks) ? hooks.value_or_default(slot).*which : nullptr;
        return own != nullptr ? own : character(record).hooks.*which;
    }
};

struct StageAccess {
    static StageState& state(Stage& stage) { return *stage.state_; }
    static const StageState& state(const Stage& stage) { return *stage.state_; }
    /// The id must be an actor's.
    static Actor actor(Stage& stage, ActorId id) { return {stage.world_[id], *stage.anchor_}; }
    static ActorView view(const Stage& stage, ActorId id) {
        return {stage.world_[id], *stage.anchor_};
    }
};

inline StageState& state_of(Stage& stage) { return StageAccess::state(stage); }
inline const StageState& state_of(const Stage& stage) { return StageAccess::state(stage); }

inline bool is_actor(const Stage& stage, ActorId id) {
    const auto& actors = state_of(stage).actors;
    return id.slot < actors.size() && actors[id.slot].generation == id.generation &&
           stage.world().contains(id);
}

/// Throws if the actor is gone.
inline ActorRecord& record_of(const Actor& actor) {
    if (!is_actor(actor.stage(), actor.id())) refuse_stale(actor.id());
    return state_of(actor.stage()).actors[actor.id().slot];
}

/// Whether it is an actor that is not left out of this tick.
inline bool takes_part(const Stage& stage, ActorId id) {
    return is_actor(stage, id) && !state_of(stage).actors[id.slot].has(paused);
}

/// Makes a new body an actor, with nothing in its rows.
ActorRecord& begin_record(StageState& s, ActorId id);

/// What `World::remove` does in a stage's world: an actor goes with all that hangs from it.
void remove_from_stage(Stage& stage, BodyId id);

/// Undoes what a tick does for its own length only: after it, or in a copy made during it.
void leave_tick(Stage& stage);

/// Calls `visit(id)` for each actor, in slot order. The visitor may spawn and remove.
template <class AnyStage, class Visit>
void for_each_actor(AnyStage& stage, Visit visit) {
    const auto& actors = state_of(stage).actors;
    const Bodies& bodies = WorldAccess::bodies(stage.world());
    for (Slot slot = 0, count = static_cast<Slot>(actors.size()); slot < count; ++slot) {
        if (const ActorId id{slot, actors[slot].generation}; holds(bodies, id)) {
            visit(id);
        } else if (slot < bodies.count() && !bodies.status[slot].is(live)) {
            slot = last_vacant(bodies, slot);
        }
    }
}

void refuse_name_in_use(const Stage& stage, const std::string& name);

std::uint16_t checked_layer(int layer);

/// "actor "door" (gate)", for messages.
std::string label_of(const Stage& stage, ActorId id);

/// Rethrows the exception being handled as an error that says in whose hook it was thrown.
[[noreturn]] void rethrow_from_hook(const Stage& stage, ActorId id, std::size_t character,
                                    const char* hook);

/// Calls the game's code for an actor. Meanwhile the stage cannot be ticked or replaced, and if it
/// is destroyed, this throws.
template <class Hook>
void call_hook(const Stage& stage, ActorId id, const char* name, Hook hook) {
    const std::size_t character = state_of(stage).actors[id.slot].character;
    const CallGuard::Call call(WorldAccess::calls(stage.world()));
    try {
        hook();
    } catch (...) {
        if (call.owner_destroyed()) throw;
        rethrow_from_hook(stage, id, character, name);
    }
    refuse_if_destroyed(call);
}

} // namespace troupe::detail
