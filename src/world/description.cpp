// The world's state as the checksum and the tools see it: a body at a time, and in pixels.
#include <troupe/world/world.hpp>

#include "world/state.hpp"

namespace troupe {
namespace detail {
namespace {

/// What few bodies have.
struct RareFields {
    std::optional<Rect> confines;
    std::optional<Vec2> goal;
    std::optional<std::pair<Slot, Vec2>> parent_and_offset;

    TROUPE_FIELDS(confines, goal, parent_and_offset)
};

struct BodyFields {
    const State& s;
    Slot slot;

    const Status& status() const { return s.status[slot]; }
    std::uint32_t generation() const { return status().generation; }
    Vec2 position() const { return to_pixels(s.place[slot].position()); }
    Vec2 previous() const { return to_pixels(s.place[slot].previous); }
    Rect box() const { return s.box(slot).rect(); }
    Vec2 velocity() const { return s.motion[slot].velocity; }
    Vec2 thrust() const { return s.motion[slot].thrust; }
    double mass() const { return s.weight[slot].mass; }
    double gravity_scale() const { return s.weight[slot].gravity_scale; }
    std::uint64_t tags() const { return s.rules(slot).tags; }
    std::uint64_t solid() const { return s.rules(slot).solid; }
    bool own_solid() const { return s.rules(slot).own_solid; }
    std::uint64_t heeds() const { return s.rules(slot).heeds; }
    unsigned traits() const { return status().traits & ~unsure; }
    std::uint64_t touched() const { return status().touched.bits; }
    unsigned sides() const { return status().step.sides; }
    bool crushed() const { return status().marked(detail::crushed); }
    Point pixel_lag() const { return {status().lag[0], status().lag[1]}; }

    std::optional<RareFields> rare() const {
        if (!status().is(confined | sent | attached)) [[likely]]
            return {};
        RareFields fields;
        if (status().is(confined)) fields.confines = s.confines[slot].rect();
        if (status().is(sent)) fields.goal = to_pixels(s.extras[slot].goal);
        if (status().is(attached))
            fields.parent_and_offset = {s.extras[slot].parent, to_pixels(s.extras[slot].offset)};
        return fields;
    }

    TROUPE_FIELDS(position(), velocity(), thrust(), box(), previous(), mass(), gravity_scale(),
                  tags(), solid(), own_solid(), heeds(), traits(), touched(), sides(), crushed(),
                  pixel_lag(), generation(), rare())

    void hash_packed(Hasher& hasher) const {
        const auto word = [](auto pair) { return pack_words(pair[0], pair[1]); };
        const Place& place = s.place[slot];
        const Rules& rules = s.rules(slot);
        const auto lag = [&](int axis) { return 0xffU & status().lag[axis]; };
        const unsigned small = traits() << 16 | lag(0) << 8 | lag(1);
        hasher.add(word(place.box.low), word(place.box.high), word(place.offset),
                   word(place.previous), velocity(), thrust(), mass(), gravity_scale(), rules.tags,
                   rules.solid, rules.heeds, touched(), pack_words(generation(), small),
                   sides() << 2 | (crushed() ? 2U : 0U) | (rules.own_solid ? 1U : 0U));
        if (const auto more = rare()) hasher.add(*more);
    }
};

struct ForceListing {
    using is_listing = void; // NOLINT(*-identifier-naming)

    const std::vector<AnyForce>& forces;

    template <class Visit>
    void for_each(Visit&& visit) const {
        for (const AnyForce& force : forces) {
            if (!force.removed) visit(std::size_t{force.id}, force.value);
        }
    }
};

template <class Row>
std::size_t bytes_of(const std::vector<Row>& column) {
    return column.size() * sizeof(Row);
}

struct WorldFields {
    const State& s;

    auto bodies() const {
        return by_slot(s.count(), [this](Slot slot) {
            return s.status[slot].is(live) ? std::optional(BodyFields{s, slot}) : std::nullopt;
        });
    }
    /// They decide the ids of bodies to come. A floor is listed as the slot after the last.
    auto vacant_generations() const {
        const bool has_floor = s.generation_floor > 0;
        const Slot end = has_floor ? s.count() + 1 : s.living < s.count() ? s.count() : 0;
        return by_slot(end, [this](Slot slot) {
            if (slot == s.count()) return &s.generation_floor;
            return s.status[slot].is(live) ? nullptr : &s.status[slot].generation;
        });
    }
    ForceListing forces() const { return {s.forces}; }
    const auto& tag_names() const { return s.tag_names.names(); }
    Tags solid() const { return s.filter_table.world_solid(); }
    const Tiles& cells() const { return s.tiles; }
    const auto& openings() const { return s.openings; }
    const auto& contacts() const { return s.contacts; }

    // Causes come before their effects, since only the first difference is told.
    TROUPE_FIELDS(forces(), tag_names(), solid(), cells(), bodies(), vacant_generations(),
                  openings(), contacts())

    std::size_t heap_bytes() const {
        const auto total = [](const auto&... columns) { return (bytes_of(columns) + ...); };
        return sizeof(State) + heap_bytes_of(s.forces) + s.meetings.heap_bytes() +
               total(s.status, s.place, s.motion, s.weight, s.reach, s.confines, s.extras, s.trails,
                     s.contacts, s.contact_runs);
    }
};

} // namespace
} // namespace detail

Value World::described() const {
    const detail::State& s = detail::state_of(*bodies_);
    catch_up(s);
    return Value::through<detail::WorldFields>(s);
}

} // namespace troupe
