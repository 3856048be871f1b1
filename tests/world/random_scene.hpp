#pragma once

#include <troupe/world/world.hpp>

#include <functional>

namespace troupe::test {

/// A scene that follows from a seed: cells of every shape, and bodies with every trait.
struct Recipe {
    std::uint64_t seed = 0;
    int bodies = 0;
    Vec2 shift{};
    bool slopes = true;
    /// For every body. It must change nothing but the contacts themselves.
    bool contacts = false;
};

class RandomScene {
public:
    explicit RandomScene(const Recipe& recipe);

    /// Does a few things that a game might between steps.
    void stir();

    World world;
    std::vector<BodyId> ids; // some are stale

private:
    Tags some_tags(double chance);
    Vec2 somewhere();
    Vec2 some_speed();
    void add_cells();
    void add_body();

    Recipe recipe_;
    Random random_;
    double extent_;
};

/// Runs a property on 150 recipes, always the same ones. A failure is shrunk to the fewest bodies.
void for_all_recipes(const std::function<void(Recipe)>& property);

/// Fails the property.
void require(bool condition, const std::string& what, BodyId who = {});

/// Worked out from the public description of cells and bodies, with none of the engine's searches.
bool part_overlaps(const CellPart& part, Rect cell, Rect box);
bool is_inside_a_solid(const World& world, BodyId id);

} // namespace troupe::test
