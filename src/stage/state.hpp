#pragma once

#include "stage/level.hpp"
#include "stage/role.hpp"
#include "world/access.hpp"

#include <troupe/stage/stage.hpp>

#include <deque>
#include <set>

namespace troupe::detail {

enum ActorFlag : std::uint16_t {
    hidden = 1 << 0,
    own_box = 1 << 1,
    own_tags = 1 << 2,
    own_hooks = 1 << 3,
    fixed_facing = 1 << 4,
    fresh = 1 << 5,   // its animation has been chosen, but its first frame not yet entered
    entered = 1 << 6, // a frame, in the last tick
    played_out = 1 << 7,
    lifted = 1 << 8,    // has been off the ground on z
    listening = 1 << 9, // its body keeps contacts because of a collide hook
    mirrored = 1 << 10, // a child that changes sides with its parent
    resting = 1 << 11,  // left out of this tick
    dressed = 1 << 12,  // wears a picture or a tile, or has a look of its own
    driven = 1 << 13,   // its thrust came from steering, which therefore also brings it to rest
    steered = 1 << 14,  // its `Steering` says more than its movement bits do
    steep = 1 << 15,    // is steered more up or down than sideways
};

/// What every actor has. The loops of a tick touch nothing else of it.
struct ActorRecord {
    States state;
    States animated; // the state for which its animation was chosen
    std::uint32_t generation = 0;
    std::uint32_t step = 0;
    /// In milliseconds times the tick rate, so that a tick is exactly 1,000 at any rate.
    std::int32_t time_left = 0;
    CharacterId character{};
    std::int16_t clip = -1;
    std::uint16_t frame = 0;
    std::uint16_t layer = 0;
    std::uint16_t flags = 0;

    bool has(unsigned any_flag) const { return (flags & any_flag) != 0; }
    void set(unsigned flag, bool on) {
        flags = static_cast<std::uint16_t>(on ? flags | flag : flags & ~flag);
    }
};

struct Height {
    double z = 0;
    double previous = 0;
    double velocity = 0;
    double thrust = 0;
};

/// How far a thrust that the game set stands in for steering.
enum class Hold : std::uint8_t {
    none,
    used,    // a step has had it, so a control may take over
    renewed, // was set again as it stood, perhaps only to set the axis that has no speed
    set,
};

struct Steering {
    /// Only if the movement bits cannot say it.
    std::optional<Vec2> way;
    Hold hold = Hold::none;
};

/// What only some actors have.
struct ActorExtra {
    std::string name;
    Hooks hooks;
    Look look;
    Picture picture;
    TileRef tile; // if what it wears is one tile, which may be animated
    Flip worn_flip;
    Rect worn_area; // what the picture is stretched over, from the position; empty for its own size
    Height height;
    Vec2 mount;
};

/// The velocities around a jump that has been asked for, until the step shows whether it happened.
struct Takeoff {
    Vec2 before;
    Vec2 after;
};

/// A ready-made control at work on one actor.
struct Controller {
    ActorId actor;
    Control control;
    int player = 0;

    bool vertical_last = false; // top-down: the axis of the latest key
    int coyote = 0;
    int buffered = 0;
    bool jumping = false;
    bool jumped = false; // in the last tick
    double rise = 0;     // its velocity on y when the control last saw it
    std::optional<Takeoff> takeoff;
    Vec2 lift;           // the speed of what it last stood on
    double borrowed = 0; // of the lift's, until it lands
    Vec2 slip;           // thrust that is added for one step
};

/// What platformers fall by while the world has no `Gravity` of the game's.
struct SpareGravity : Gravity {};

struct Handler {
    ActorId actor;
    std::string action;
    int player = 0;
    void (*pressed)(Actor, Context&) = nullptr;
    void (*released)(Actor, Context&) = nullptr;
};

struct Timer {
    using Job = std::variant<void (*)(Actor, Context&), void (*)(Stage&, Context&),
                             void (*)(Actor, double), void (*)(Stage&, double)>;

    std::int64_t due = 0;
    TimerId id{};
    int period = 0; // 0 for once
    ActorId actor;
    Tween tween;
    Job job;
};

/// All of a stage but its world and its camera. The columns are by slot, and all but the first
/// reach only as far as the last slot that needed them.
struct StageState {
    explicit StageState(Level map);

    std::vector<ActorRecord> actors;
    std::vector<Boxed<ActorExtra>> extras;
    std::vector<Steering> steering;
    std::deque<ActorData> data; // a deque, so that a reference outlives a spawn
    std::vector<std::shared_ptr<const MapObject>> objects;

    std::vector<Boxed<Role>> roles;
    FlagNames state_names{"state"};
    std::set<std::pair<std::string, Slot>> names;
    std::vector<ActorId> mirrored_children;
    std::vector<Controller> controllers;
    std::optional<ForceId<SpareGravity>> spare_gravity;
    std::vector<Handler> handlers;
    std::vector<Timer> timers; // a heap, soonest first
    std::uint64_t timers_made = 0;

    // What a tick does for its own length only. See `leave_tick`.
    std::vector<ActorId> resting_actors;
    std::vector<ActorId> frozen_for_step;

    Particles particles;

    Level level;
    int default_layer = 0;
    std::vector<bool> sorted_layers;
    std::optional<Perspective> perspective;

    std::int64_t ticks = 0;
    int rate = 60;
    int assets_version = 0;

    std::int64_t milliseconds() const { return ticks * 1000 / rate; }
    const Role& role(const ActorRecord& record) const { return *roles[index_of(record.character)]; }
    /// Refuses a character of another stage.
    Role& role(CharacterId character);
    ActorExtra& extra(Slot slot);
    /// The defaults, if it has none.
    const ActorExtra& extra(Slot slot) const;

    /// The actor's own hook, or its character's, or null.
    template <class Hook>
    Hook hook(Slot slot, Hook Hooks::* which) const {
        const ActorRecord& record = actors[slot];
        const Hook own = record.has(own_hooks) ? extras[slot]->hooks.*which : nullptr;
        return own != nullptr ? own : role(record).hooks.*which;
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

/// Undoes what a tick does for its own length only: after it, or in a copy made during it.
void leave_tick(Stage& stage);

/// Calls `visit(id)` for each actor, in slot order. The visitor may spawn and remove.
template <class AnyStage, class Visit>
void for_each_actor(AnyStage& stage, Visit visit) {
    const auto& actors = state_of(stage).actors;
    for (Slot slot = 0, count = static_cast<Slot>(actors.size()); slot < count; ++slot) {
        if (const ActorId id{slot, actors[slot].generation}; stage.world().contains(id)) visit(id);
    }
}

/// Up to `most` of the actors that have that name.
std::vector<ActorId> actors_named(const Stage& stage, std::string_view name, std::size_t most);

std::uint16_t checked_layer(int layer);

/// "actor "door" (gate)", for messages.
std::string describe(const Stage& stage, ActorId id);

/// Rethrows the exception being handled as an error that says in whose hook it was thrown.
[[noreturn]] void blame_hook(const Stage& stage, ActorId id, CharacterId character,
                             const char* hook);

/// Calls the game's code for an actor. Meanwhile the stage cannot be ticked or replaced, and if it
/// is destroyed, this throws.
template <class Hook>
void call_hook(const Stage& stage, ActorId id, const char* name, Hook hook) {
    const CharacterId character = state_of(stage).actors[id.slot].character;
    const CallGuard::Call call(WorldAccess::calls(stage.world()));
    try {
        hook();
    } catch (...) {
        if (call.owner_destroyed()) throw;
        blame_hook(stage, id, character, name);
    }
    refuse_if_destroyed(call);
}

} // namespace troupe::detail
