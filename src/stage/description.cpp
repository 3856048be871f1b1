// The stage's state as the checksum and the tools see it.
#include "stage/state.hpp"

namespace troupe {
namespace detail {
namespace {

struct ActorFields {
    const StageState& s;
    ActorId id;

    const ActorRecord& record() const { return s.actors[id.slot]; }
    auto data() const { return s.data.described(id.slot); }
    std::string_view character() const { return s.character(record()).name(); }
    std::optional<std::string_view> object() const {
        const MapObject* origin = s.origins.object_of(id);
        return origin != nullptr ? std::optional<std::string_view>(origin->id) : std::nullopt;
    }
    States state() const { return record().state; }
    int layer() const { return record().layer; }
    // Merely reaching for a look or for hooks sets a flag, and a pause lasts only for the tick.
    unsigned flags() const { return record().flags & ~(own_look | own_hooks | paused); }
    ThrustHold thrust_hold() const { return record().thrust_hold; }
    Vec2 steering() const { return s.steering.fine_way(id.slot, record()); }
    const Animator& animation() const { return record().animator; }

    TROUPE_FIELDS(data(), character(), object(), state(), layer(), flags(), thrust_hold(),
                  steering(), animation())

    void hash_packed(Hasher& hasher) const {
        const ActorRecord& r = record();
        const auto held = data();
        const auto origin = object();
        const unsigned rest =
            static_cast<unsigned>(r.thrust_hold) * 4 + (held ? 2 : 0) + (origin ? 1 : 0);
        hasher.add(r.state, pack_words(r.character * 0x10000U + r.layer, rest << 16 | flags()),
                   r.animator);
        if (r.has(fine_steering)) hasher.add(steering());
        if (origin) hasher.add(*origin);
        if (held) held->value.hash(hasher);
    }
};

struct StageFields {
    const Stage& stage;
    const StageState& s = state_of(stage);

    std::int64_t ticks() const { return s.ticks; }
    int rate() const { return s.rate; }
    const auto& state_names() const { return s.characters.state_names().names(); }
    auto characters() const {
        return by_slot(s.characters.size(), [this](Slot index) { return &s.characters[index]; });
    }
    const Level& map() const { return s.level; }
    const auto& perspective() const { return s.depth.perspective; }
    const auto& own_gravity() const { return s.own_gravity; }
    Timers::Listing timers() const { return {s.timers, world()}; }
    std::uint64_t timers_started() const { return s.timers.started(); }
    auto handlers() const { return s.handlers.listing(world()); }
    const ControllerTable& controllers() const { return s.controllers; }
    const Suspensions& suspensions() const { return s.suspensions; }
    const auto& launches() const { return s.launches; }
    const Surfaces& slides() const { return s.surfaces; }
    auto actors() const {
        return by_slot(s.actors.size(), [this](Slot slot) {
            const ActorId id{slot, s.actors[slot].generation};
            return world().contains(id) ? std::optional(ActorFields{s, id}) : std::nullopt;
        });
    }
    const ActorNames& names() const { return s.names; }
    const auto& heights() const { return s.heights; }
    const auto& mounts() const { return s.mounts; }
    const World& world() const { return stage.world(); }
    const Camera& camera() const { return stage.camera(); }
    const PlayerCameras& cameras() const { return s.cameras; }

    // Causes come before their effects, since only the first difference is told.
    TROUPE_FIELDS(ticks(), rate(), state_names(), characters(), map(), perspective(), own_gravity(),
                  timers(), timers_started(), handlers(), controllers(), suspensions(), launches(),
                  slides(), actors(), names(), heights(), mounts(), world(), camera(), cameras())

    std::size_t heap_bytes() const {
        const auto total = [](const auto&... parts) { return (heap_bytes_of(parts) + ...); };
        return sizeof(StageState) + total(world(), s.actors, s.characters, s.names, s.data, s.looks,
                                          s.origins, s.steering, s.controllers, s.suspensions,
                                          s.launches, s.surfaces, s.hooks, s.heights, s.mounts,
                                          s.handlers, s.timers, s.particles, s.level, camera(),
                                          s.cameras);
    }
};

/// All about one actor in one place, with names in place of bits, for a person to read.
struct ActorSummary {
    const ActorView& actor;
    const StageState& s = state_of(actor.stage());

    const std::string& name() const { return actor.name(); }
    std::string_view character() const { return s.character(s.actors[actor.id().slot]).name(); }
    auto data() const { return s.data.described(actor.id().slot); }
    std::optional<ActorData::Held> controller() const {
        const AnyValue* held = s.controllers.find(actor.id());
        return held != nullptr ? std::optional(ActorData::Held{held->described()}) : std::nullopt;
    }
    auto state() const { return actor.stage().state_names(actor.state()); }
    auto tags() const { return actor.stage().world().tag_names(actor.tags()); }
    Vec2 position() const { return actor.position(); }
    Vec2 velocity() const { return actor.velocity(); }
    Vec2 thrust() const { return actor.thrust(); }
    Rect box() const { return actor.box(); }
    Sides sides() const { return actor.sides(); }
    double z() const { return actor.z(); }
    int layer() const { return actor.layer(); }
    std::string_view animation() const { return actor.animation(); }
    int frame() const { return actor.frame(); }
    const Look& look() const { return actor.look(); }

    TROUPE_FIELDS(name(), character(), data(), controller(), state(), tags(), position(),
                  velocity(), thrust(), box(), sides(), z(), layer(), animation(), frame(), look())

    static std::size_t heap_bytes() { return 0; } // it is all the stage's
};

} // namespace
} // namespace detail

Value Stage::described() const { return Value::through<detail::StageFields>(*this); }

Value ActorView::described() const {
    slot(); // which refuses a removed actor
    return Value::through<detail::ActorSummary>(*this);
}

} // namespace troupe
