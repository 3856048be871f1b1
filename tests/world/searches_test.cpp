// The broad phase and the queries, held to a search of everything.
#include "support/expect.hpp"
#include "world/random_scene.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::test {
namespace {

double distance(Vec2 point, Rect box) {
    return length({std::max({box.x - point.x, point.x - box.right(), 0.0}),
                   std::max({box.y - point.y, point.y - box.bottom(), 0.0})});
}

std::vector<BodyId> all_where(const World& world, Tags tags,
                              const std::function<bool(Rect)>& test) {
    std::vector<BodyId> found = world.bodies();
    std::erase_if(found, [&](BodyId id) {
        return world[id].box().empty() || !(tags == Tags::all() || world[id].tags().any(tags)) ||
               !test(world[id].box());
    });
    return found;
}

std::vector<Point> cells_where(const World& world, Tags tags, Rect box) {
    std::vector<Point> found;
    for (int y = 0; y < world.grid().cells.height; ++y) {
        for (int x = 0; x < world.grid().cells.width; ++x) {
            for (const CellPart& part : world.cell_parts(world.cell({x, y}))) {
                if (part.tags.any(tags) && part_overlaps(part, world.cell_box({x, y}), box))
                    found.push_back({x, y});
            }
        }
    }
    return found;
}

double on_lattice(Random& random, double low, double high) {
    return std::round(random.real(low, high) * 4) / 4;
}

/// Runs questions after steps and after edits, and often enough that the index gets built.
void ask_often(Recipe recipe, const std::function<void(World&, Random&, Tags)>& ask) {
    RandomScene scene(recipe);
    Random random(recipe.seed);
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < 12; ++i)
            ask(scene.world, random, i % 4 == 0 ? Tags::all() : Tags{random.next() % 16});
        if (round == 1) scene.stir();
        if (round == 0) scene.world.step();
    }
}

} // namespace

// Nothing is solid and all moves are along x, so what each body meets can be worked out by hand.
TEST(BroadPhase, FindsWhatASearchOfAllPairsFinds) {
    for_all_recipes([](Recipe recipe) {
        Random random(recipe.seed);
        World world;
        const double room = random.real(10, 400);
        const bool shy = random.chance(0.5); // most bodies ignore their own kind
        std::vector<BodyDef> defs;
        for (int i = 0; i < 2 * recipe.bodies; ++i) {
            const double most = random.chance(0.03) ? 200 : 10;
            BodyDef def{.at = {on_lattice(random, -room, room), on_lattice(random, -room, room)},
                        .size = {on_lattice(random, 1, most), on_lattice(random, 1, most)},
                        .velocity = {60 * on_lattice(random, -most, most), 0},
                        .tags = {random.next() % 8},
                        .heeds = {random.next() % 16}};
            if (shy && random.chance(0.9)) {
                def.tags = {8};
                def.heeds = {3};
            }
            defs.push_back(def);
            world.spawn(def);
        }
        world.step();

        std::vector<Tags> touched(defs.size());
        for (std::size_t i = 0; i < defs.size(); ++i) {
            const double move = defs[i].velocity.x / 60;
            const Rect swept{defs[i].at.x + std::min(move, 0.0), defs[i].at.y,
                             defs[i].size.x + std::abs(move), defs[i].size.y};
            for (std::size_t j = 0; j < defs.size(); ++j) {
                if (i == j ||
                    !swept.overlaps({defs[j].at.x, defs[j].at.y, defs[j].size.x, defs[j].size.y}))
                    continue;
                touched[i] |= defs[j].tags & defs[i].heeds;
                touched[j] |= defs[i].tags & defs[j].heeds;
            }
            defs[i].at.x += move;
        }
        for (const BodyId id : world.bodies())
            require(world[id].touched() == touched[id.slot], "touched", id);
    });
}

TEST(BroadPhase, MetAndContactsNameAllThatABodyEndsOverlapping) {
    for_all_recipes([](Recipe recipe) {
        recipe.contacts = true;
        recipe.bodies /= 3;
        RandomScene scene(recipe);
        const World& world = scene.world;
        for (int step = 0; step < 4; ++step) {
            scene.stir();
            scene.world.step();
            for (const BodyId id : world.bodies()) {
                const BodyView body = world[id];
                if (body.is_prop()) continue;
                const Tags heard = body.def().heeds | body.solid();
                Tags told;
                for (const Contact& contact : body.contacts())
                    told |= contact.ended ? Tags{} : contact.tags & heard;
                require(told == body.touched(), "contacts and touched disagree", id);
                for (const BodyId other : world.bodies()) {
                    if (other == id || !world[other].tags().any(heard) ||
                        !world[other].box().overlaps(body.box()))
                        continue;
                    require(std::ranges::count(body.met(), other) == 1, "met", id);
                    require(std::ranges::count(body.contacts(), other, &Contact::other) == 1,
                            "contact", id);
                }
            }
        }
    });
}

TEST(Queries, FindWhatASearchOfEverythingFinds) {
    for_all_recipes([](Recipe recipe) {
        ask_often(recipe, [](World& world, Random& random, Tags tags) {
            const Vec2 point{on_lattice(random, -20, 120), on_lattice(random, -20, 120)};
            const Rect rect{point.x, point.y, on_lattice(random, 0, 40), on_lattice(random, 0, 40)};
            require(world.bodies_at(point, tags) ==
                        all_where(world, tags, [&](Rect box) { return box.contains(point); }),
                    "at");
            require(world.bodies_in(rect, tags) ==
                        all_where(world, tags, [&](Rect box) { return box.overlaps(rect); }),
                    "in");
            const double radius = rect.width + 0.01;
            require(
                world.bodies_near({point, radius}, tags) ==
                    all_where(world, tags, [&](Rect box) { return distance(point, box) < radius; }),
                "near");
            require(world.cells_in(rect, tags) == cells_where(world, tags, rect), "cells");

            const std::vector<BodyId> all = all_where(world, tags, [](Rect) { return true; });
            const auto nearest = std::ranges::min_element(
                all, {}, [&](BodyId id) { return distance(point * 9, world[id].box()); });
            require(world.nearest(point * 9, tags) == (all.empty() ? BodyId{} : *nearest),
                    "nearest");
        });
    });
}

TEST(Queries, ACastStopsAtTheFirstThingAndAtNothingElse) {
    for_all_recipes([](Recipe recipe) {
        recipe.bodies /= 2;
        ask_often(recipe, [](World& world, Random& random, Tags tags) {
            const double side = random.chance(0.5) ? 0 : random.real(1, 10);
            const Rect box{random.real(-20, 120), random.real(-20, 120), side, side};
            const Vec2 move{random.real(-150, 150), random.real(-150, 150)};
            const auto hit = world.cast_box(box, move, tags);
            const auto blocked = [&](double share, double grow, bool one_way_too) {
                const Rect at = Rect{box.x - grow, box.y - grow, std::max(side + 2 * grow, 2e-4),
                                     std::max(side + 2 * grow, 2e-4)}
                                    .moved(move * share);
                const auto counts = [&](bool one_way) { return one_way_too || !one_way; };
                return std::ranges::any_of(
                           world.bodies_in(at, tags),
                           [&](BodyId id) { return counts(world[id].def().one_way); }) ||
                       std::ranges::any_of(world.cells_in(at, tags), [&](Point cell) {
                           return counts(world.cell_parts(world.cell(cell))[0].one_way);
                       });
            };
            const double free = hit ? hit->fraction : 1;
            for (int i = 0; i < 20 && free > 0; ++i)
                require(!blocked(free * i / 20, side > 0 ? -0.01 : 0, false) || free < 1e-3,
                        "passed through");
            require(!hit || blocked(free, 0.01, true), "hit nothing");
        });
    });
}

} // namespace troupe::test
