#pragma once

#include <troupe/world/world.hpp>

namespace troupe::detail {

/// What a stage or a search for paths needs of a world, and a game does not.
struct WorldAccess {
    static const Bodies& bodies(const World& world) { return *world.bodies_; }
    /// While a call is open on it, the world refuses to be stepped or replaced.
    static CallGuard& calls(const World& world) { return world.calls_; }
    /// Steps it from inside such a call.
    static void step(World& world, double dt);
    /// From now on `World::remove` calls this for a living body, and leaves the rest to it. That
    /// holds for this world object, and for no copy.
    static void hand_removals_to(World& world, void* owner, void (*remove)(void* owner, BodyId)) {
        world.owner_ = owner;
        world.remove_by_owner_ = remove;
    }
    /// Only the body, which must be living.
    static void remove_body(World& world, BodyId id);
    /// No body to come gets an id that `other` has given out, or that it was itself kept from.
    static void avoid_ids_of(World& world, const World& other);
    /// As `set_grid`, but the kinds stay good unless the size of a cell changes.
    static void regrid(World& world, const GridDef& grid);
    /// Gives a grid that is still empty all its cells, and shares them.
    static void fill_grid(World& world, const Grid<CellKind>& cells);
    /// The squares that a rectangle overlaps and that store a part with any tag.
    static std::vector<Point> squares_in(const World& world, Rect rect);
    /// Whether any kind of cell is a conveyor or is slippery.
    static bool has_surfaces(const World& world);
    /// Whether the body met anything with that tag in the last step. It gives the name no bit.
    static bool touched(const World& world, BodyId id, std::string_view tag);
    /// The body whose pixel this one is drawn from, through all that carry or hold it, or itself.
    static BodyId last_anchor(const World& world, BodyId id);
    /// It goes up whenever a body may have changed its position.
    static std::uint64_t motions(const World& world);
    /// These are no misspellings, though nothing may have them yet.
    static void vouch_for(World& world, Tags tags);
};

/// Throws if the game's code has destroyed what called it.
inline void refuse_if_destroyed(const CallGuard::Call& call) {
    if (!call.owner_destroyed()) return;
    throw Error("a stage or a world was destroyed from inside its own hook, timer or force; set a "
                "flag there, and destroy it after the tick");
}

} // namespace troupe::detail
