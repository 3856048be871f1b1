#pragma once

#include <troupe/core/call_guard.hpp>
#include <troupe/core/error.hpp>
#include <troupe/core/grid.hpp>
#include <troupe/world/body.hpp>
#include <troupe/world/cell.hpp>
#include <troupe/world/forces.hpp>

#include <initializer_list>
#include <memory>
#include <string_view>

namespace troupe {

namespace detail {
struct WorldAccess;
}

struct Circle {
    Vec2 center{};
    double radius = 0;
};

/// The first thing in the way of a cast.
struct Hit {
    /// Nobody, if it was a cell.
    BodyId body{};
    std::optional<Point> cell{};
    Tags tags{};
    /// How much of the way is free, from 0 to 1.
    double fraction = 0;
    /// Where the ray, or the box's top left corner, then is.
    Vec2 at{};
    /// Points out of what was hit. Zero if the cast began inside it.
    Vec2 normal{};
};

/// Stands in for a `Gravity`: adding one of those to the world removes this.
struct DefaultGravity : Gravity {};

/// Owns bodies and tile cells, and moves the bodies in one call. It copies like a value, and the
/// same calls give the same bits everywhere. One thread at a time: even queries fill a cache.
///
/// A body's view stays with the world object that gave it. After an assignment it names whoever
/// has its id there, and a world that has been moved from is empty.
class World {
public:
    World();
    World(const World& other);
    World(World&& other) noexcept;
    /// Both refuse to replace a world from inside one of its forces, or a hook of its stage.
    World& operator=(const World& other);
    World& operator=(World&& other); // NOLINT(*-noexcept-move-*)
    ~World();

    /// Moves everything by `dt` seconds: above 0, and at most 1,000. Refused inside a force or a
    /// hook.
    void step(double dt = 1.0 / 60);

    /// For a host of scenes that it cannot trust. From now on, steps and queries throw once they
    /// have looked at about that many bodies and cells, and the world is then of no further use. A
    /// copy has no limit.
    void limit_effort(std::int64_t effort);
    /// Of what `limit_effort` gave.
    std::int64_t effort_left() const;

    // Tags.

    /// The bit for a name, given out on first use. There are 64.
    Tags tag(std::string_view name);
    /// The bits for all those names.
    Tags tags(std::initializer_list<std::string_view> names);
    /// Empty if the name has no bit yet. In development, a likely misspelling is noted.
    Tags find_tag(std::string_view name) const;
    std::vector<std::string> tag_names(Tags tags) const;
    /// What stops each body that has no set of its own. At first, nothing.
    Tags solid() const;
    void set_solid(Tags solid);

    // Bodies.

    /// Takes the lowest free slot. Slot order is stepping order.
    BodyId spawn(const BodyDef& def);
    /// Does nothing if the body is already gone. In a stage's world, an actor goes whole.
    void remove(BodyId id);
    bool contains(BodyId id) const { return detail::holds(*bodies_, id); }
    /// Throws if the body is gone.
    Body operator[](BodyId id) { return {*bodies_, checked(id)}; }
    BodyView operator[](BodyId id) const { return {*bodies_, checked(id)}; }
    /// Empty if the body is gone.
    std::optional<Body> find(BodyId id);
    std::optional<BodyView> find(BodyId id) const;
    std::size_t body_count() const;
    /// All living bodies, in slot order.
    std::vector<BodyId> bodies() const;
    /// Those with any of these tags. `Tags::all()` also finds those with none.
    std::vector<BodyId> bodies(Tags tags) const;

    // Cells.

    /// Makes every cell empty and forgets all cell kinds.
    void set_grid(const GridDef& grid);
    const GridDef& grid() const;
    /// The kind made of these parts: the same parts give the same kind. At most 65,535 kinds.
    CellKind cell_kind(std::span<const CellPart> parts);
    CellKind cell_kind(const CellPart& part) { return cell_kind({&part, 1}); }
    /// Refuses a cell outside the grid.
    void set_cell(Point cell, CellKind kind);
    /// The empty kind outside the grid.
    CellKind cell(Point cell) const { return cells().at(cell); }
    const Grid<CellKind>& cells() const;
    std::span<const CellPart> cell_parts(CellKind kind) const;

    // On a staggered grid, the calls above are about the squares that store its shapes. All others
    // are about its diamonds or hexagons.

    /// Where its cells lie, with their neighbours and distances.
    const Lattice& lattice() const;
    /// Of all its parts but the fences on its edges; for a diamond or a hexagon, of those that
    /// cover its centre. Empty outside the grid.
    Tags cell_tags(Point cell) const;
    /// The cell that holds a point, inside the grid or not.
    Point cell_of(Vec2 point) const;
    /// The box around it, in pixels.
    Rect cell_box(Point cell) const { return lattice().box_of(cell); }

    // Forces. See forces.hpp.

    /// Forces act in the order they were added. One that a force adds acts from the next step.
    template <class Force>
    ForceId<Force> add_force(Force force);
    /// To read or change it. The reference lasts until it is removed.
    template <class Force>
    Force& force(ForceId<Force> id);
    /// Refuses an id that names no force of this world.
    template <class Force>
    void remove_force(ForceId<Force> id);
    /// All of that type.
    template <class Force>
    void remove_forces();
    /// The first force of that type, or null.
    template <class Force>
    const Force* find_force() const;

    // Queries see the world as it stands, and find what has any of `tags`; the default also finds
    // bodies with no tag. Bodies come in slot order, cells row by row.

    std::vector<BodyId> bodies_at(Vec2 point, Tags tags = Tags::all()) const;
    /// Those whose box shares area with it.
    std::vector<BodyId> bodies_in(Rect rect, Tags tags = Tags::all()) const;
    /// Those whose box reaches into the circle.
    std::vector<BodyId> bodies_near(Circle circle, Tags tags = Tags::all()) const;
    std::vector<Point> cells_at(Vec2 point, Tags tags = Tags::all()) const;
    std::vector<Point> cells_in(Rect rect, Tags tags = Tags::all()) const;
    std::vector<Point> cells_near(Circle circle, Tags tags = Tags::all()) const;
    /// The body whose box is closest to the point, or nobody. A tie goes to the lower slot.
    BodyId nearest(Vec2 point, Tags tags = Tags::all(), BodyId ignore = {}) const;
    /// One-way things are hit only from above, as a body would hit them.
    std::optional<Hit> cast_ray(Vec2 from, Vec2 to, Tags tags, BodyId ignore = {}) const;
    /// Slides a box by `move`, and gives the first thing in its way.
    std::optional<Hit> cast_box(Rect box, Vec2 move, Tags tags, BodyId ignore = {}) const;

    /// Whether no cell's shape with any of these tags lies between two points. Bodies hide nothing.
    bool line_of_sight(Vec2 from, Vec2 to, Tags tags) const;

    /// Its state, for the checksum and the tools.
    Value described() const;
    void hash(Hasher& hasher) const { hasher.add(*this); }

private:
    friend struct detail::WorldAccess;

    struct DeleteState {
        void operator()(detail::Bodies* bodies) const;
    };

    BodyId checked(BodyId id) const {
        if (!contains(id)) detail::refuse_stale(id);
        return id;
    }

    void prepare_to_be_replaced();
    void take(World& other);
    detail::AnyForce* force_with(std::uint32_t id);
    void drop_removed_forces();

    // Really a detail::State, which adds all that this header has no need to show. Views point at
    // it, so it never changes hands.
    std::unique_ptr<detail::Bodies, DeleteState> bodies_;
    // Of this object, not of its value.
    mutable detail::CallGuard calls_;
    void* owner_ = nullptr; // a stage, which does the removing
    void (*remove_by_owner_)(void* owner, BodyId) = nullptr;
    std::vector<Contact> replaced_contacts_; // a game may be walking them until the next step
};

template <class Force>
ForceId<Force> World::add_force(Force force) {
    if constexpr (requires { force.check(); }) force.check();
    if constexpr (std::same_as<Force, Gravity>) remove_forces<DefaultGravity>();
    const auto apply = [](AnyValue& self, Subjects bodies, double dt) {
        (*self.find<Force>())(bodies, dt);
    };
    detail::AnyForce& added = bodies_->forces.emplace_back();
    added.value = AnyValue::holding(std::move(force));
    added.apply = apply;
    added.id = bodies_->forces_added++;
    return {added.id};
}

template <class Force>
Force& World::force(ForceId<Force> id) {
    detail::AnyForce* held = force_with(id.index);
    Force* found = held != nullptr ? held->value.find<Force>() : nullptr;
    if (found == nullptr) throw Error("World::force: that id names no force of this world");
    return *found;
}

template <class Force>
void World::remove_force(ForceId<Force> id) {
    force(id);
    force_with(id.index)->removed = true;
    if (!calls_.busy()) drop_removed_forces();
}

template <class Force>
void World::remove_forces() {
    for (detail::AnyForce& each : bodies_->forces) {
        if (each.value.find<Force>() != nullptr) each.removed = true;
    }
    if (!calls_.busy()) drop_removed_forces();
}

template <class Force>
const Force* World::find_force() const {
    for (const detail::AnyForce& each : bodies_->forces) {
        const Force* found = each.value.find<Force>();
        if (found != nullptr && !each.removed) return found;
    }
    return nullptr;
}

} // namespace troupe
