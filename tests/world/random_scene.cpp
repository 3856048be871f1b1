#include "world/random_scene.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

namespace troupe::test {

RandomScene::RandomScene(const Recipe& recipe)
    : recipe_(recipe), random_(recipe.seed),
      extent_(std::round(48 + std::sqrt(recipe.bodies) * random_.real(2, 24))) {
    world.tags({"a", "b", "c", "d"});
    world.set_solid(world.tag("a") | some_tags(0.3));
    if (random_.chance(0.8)) add_cells();
    if (random_.chance(0.6)) world.add_force(Gravity{});
    if (random_.chance(0.2)) world.add_force(Wind{.velocity = {80, 0}, .gust = 60});
    for (int i = 0; i < recipe.bodies; ++i) add_body();
}

Tags RandomScene::some_tags(double chance) {
    Tags tags;
    for (int bit = 0; bit < 4; ++bit) tags.bits |= random_.chance(chance) ? 1U << bit : 0;
    return tags;
}

// Often on a coarse lattice, where edges meet exactly.
Vec2 RandomScene::somewhere() {
    const double grain = random_.chance(0.6) ? 4 : 1.0 / 4096;
    const auto along = [&] { return std::floor(random_.real(-8, extent_) / grain) * grain; };
    return recipe_.shift + Vec2{along(), along()};
}

Vec2 RandomScene::some_speed() {
    const double most = random_.chance(0.1) ? 9000 : 200;
    const auto along = [&] {
        if (random_.chance(0.25)) return 0.0;
        return random_.chance(0.5) ? 60.0 * random_.between(-4, 4) : random_.real(-most, most);
    };
    return {along(), along()};
}

void RandomScene::add_cells() {
    const int side = static_cast<int>(extent_ / 8);
    world.set_grid({.cells = {0, 0, side, side}, .tile = {8, 8}, .origin = recipe_.shift});
    const Tags wall = world.tag("a");
    std::vector<CellPart> parts{{.tags = wall},
                                {.tags = wall},
                                {.tags = some_tags(0.4)},
                                {.tags = wall, .one_way = true},
                                {.tags = wall, .box = {{2, 3, 4, 5}}},
                                {.tags = wall, .box = {{0, 0, 8, 0}}, .one_way = true}};
    for (const Rect fence :
         {Rect{0, 0, 8, 0}, {0, 8, 8, 0}, {0, 0, 0, 8}, {8, 0, 0, 8}, {4, 2, 0, 5}, {1, 4, 6, 0}})
        parts.push_back({.tags = wall, .box = fence});
    for (const Slope slope : {Slope{0, 8}, {8, 0}, {0, 4}, {4, 8}, {5, 2}}) {
        if (recipe_.slopes) parts.push_back({.tags = wall, .slope = slope});
    }
    const double density = random_.real(0, 0.3);
    for (int y = 0; y < side; ++y) {
        const bool floor = random_.chance(0.15);
        for (int x = 0; x < side; ++x) {
            if (floor) world.set_cell({x, y}, world.cell_kind(parts[0]));
            if (!random_.chance(density)) continue;
            world.set_cell(
                {x, y},
                world.cell_kind(parts[random_.between(0, static_cast<int>(parts.size()) - 1)]));
        }
    }
}

void RandomScene::add_body() {
    const auto side = [&] {
        return random_.chance(0.6) ? 4.0 * random_.between(1, 3)
                                   : random_.between(0, random_.chance(0.1) ? 240 : 50) / 4.0;
    };
    BodyDef def{.at = somewhere(),
                .size = {side(), side()},
                .velocity = some_speed(),
                .tags = some_tags(0.3)};
    if (random_.chance(0.2)) def.offset = {-2, 1.25};
    if (random_.chance(0.3)) def.thrust = some_speed();
    if (random_.chance(0.5)) def.solid = some_tags(0.4);
    if (random_.chance(0.5)) def.heeds = some_tags(0.3);
    if (random_.chance(0.2)) def.confines = Rect{0, 0, extent_, extent_}.moved(recipe_.shift);
    def.prop = random_.chance(0.1);
    def.one_way = random_.chance(0.1);
    def.carries = random_.chance(0.2);
    def.pushable = random_.chance(0.2);
    def.frozen = random_.chance(0.05);
    def.contacts = recipe_.contacts;
    if (random_.chance(0.04) && !ids.empty() && world.contains(ids.back())) {
        def.attached_to = ids.back();
        def.at = {6, -3};
    }
    ids.push_back(world.spawn(def));
}

void RandomScene::stir() {
    for (int i = 0; i < 1 + recipe_.bodies / 4 && !ids.empty(); ++i) {
        const auto body = world.find(ids[random_.between(0, static_cast<int>(ids.size()) - 1)]);
        const int deed = random_.between(0, 19);
        if (!body || body->parent()) continue;
        if (deed == 0) {
            world.remove(body->id());
            add_body();
        } else if (deed == 1) {
            body->teleport(somewhere());
        } else if (deed == 2) {
            body->drop();
        } else if (deed == 3) {
            body->set_solid(some_tags(0.4));
        } else if (body->is_prop()) {
            body->move_to(body->position() + to_vec(rounded(some_speed() / 15)) / 4);
        } else {
            body->set_velocity(some_speed());
        }
    }
}

void for_all_recipes(const std::function<void(Recipe)>& property) {
    const auto testable = [&] {
        const auto seed = *rc::gen::noShrink(
            rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
        property({.seed = seed, .bodies = *rc::gen::inRange(1, 120)});
    };
    rc::detail::TestParams settings = rc::detail::configuration().testParams;
    if (std::getenv("RC_PARAMS") == nullptr) {
        settings.seed = 1;
        settings.maxSuccess = 150;
    }
    const auto result = rc::detail::checkTestable(testable, rc::detail::TestMetadata(), settings);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

void require(bool condition, const std::string& what, BodyId who) {
    if (!condition) RC_FAIL(what + " (slot " + std::to_string(who.slot) + ")");
}

bool part_overlaps(const CellPart& part, Rect cell, Rect box) {
    const Rect shape = part.box ? part.box->moved(cell.corner()) : cell;
    // Unlike `Rect::overlaps`, this holds for a box that straddles a fence.
    if (box.empty() || shape.x >= box.right() || box.x >= shape.right() ||
        shape.y >= box.bottom() || box.y >= shape.bottom())
        return false;
    if (!part.slope) return true;
    const auto height = [&](double x) {
        const double share = std::clamp((x - shape.x) / shape.width, 0.0, 1.0);
        return std::floor((part.slope->left + (part.slope->right - part.slope->left) * share) *
                          4096) /
               4096;
    };
    return box.bottom() > shape.bottom() - std::max(height(box.x), height(box.right()));
}

bool is_inside_a_solid(const World& world, BodyId id) {
    const Rect box = world[id].box();
    const Tags solid = world[id].solid();
    for (const BodyId other : world.bodies()) {
        const BodyView body = world[other];
        if (other == id || !body.tags().any(solid) || !body.box().overlaps(box)) continue;
        if (!body.def().one_way && !body.parent()) return true;
    }
    const Point first = world.cell_of(box.corner());
    const Point last = world.cell_of(box.corner() + box.size());
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            for (const CellPart& part : world.cell_parts(world.cell({x, y}))) {
                if (part.tags.any(solid) && !part.one_way &&
                    part_overlaps(part, world.cell_box({x, y}), box))
                    return true;
            }
        }
    }
    return false;
}

} // namespace troupe::test
