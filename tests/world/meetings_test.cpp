// `met` lists everybody, however many, and whatever is done after the step.
#include "support/expect.hpp"
#include "world/random_scene.hpp"

namespace troupe::test {

TEST(Met, ListsEveryBulletOfAVolleyForEveryTargetOfACrowd) {
    World world;
    const Tags bullet = world.tag("bullet");
    const Tags target = world.tag("target");
    std::vector<BodyId> bullets;
    std::vector<BodyId> targets;
    for (int i = 0; i < 60; ++i) {
        bullets.push_back(world.spawn({.size = {2, 2}, .velocity = {12'000, 0}, .tags = bullet}));
        targets.push_back(world.spawn({.at = {150.0 - 2 * i, 0}, .size = {8, 8}, .tags = target}));
    }
    world.step();
    for (const BodyId id : targets) EXPECT_EQ(world[id].met(bullet), bullets);
    std::ranges::reverse(targets);
    for (const BodyId id : bullets) EXPECT_EQ(world[id].met(target), targets);
}

// Contacts are recorded one by one as they happen, so they are an independent account.
TEST(Met, AgreesWithContacts) {
    for_all_recipes([](Recipe recipe) {
        RandomScene quick(recipe);
        recipe.contacts = true;
        RandomScene thorough(recipe);
        for (int step = 0; step < 8; ++step) {
            for (RandomScene* scene : {&quick, &thorough}) {
                scene->stir();
                scene->world.step();
            }
            for (const BodyId id : quick.world.bodies()) {
                std::vector<BodyId> told;
                for (const Contact& contact : thorough.world[id].contacts()) {
                    if (contact.other && !contact.ended) told.push_back(contact.other);
                }
                // All that is attached is placed at once, so its meetings have no order.
                const auto is_attached = [&](BodyId each) { return !!quick.world[each].parent(); };
                const std::vector<BodyId> met = quick.world[id].met();
                require(is_attached(id) || std::ranges::any_of(met, is_attached)
                            ? std::ranges::is_permutation(met, told)
                            : met == told,
                        "met", id);
            }
        }
    });
}

TEST(Met, IsNotChangedByMovingOrReshapingBodiesAfterTheStep) {
    for_all_recipes([](Recipe recipe) {
        RandomScene scene(recipe);
        scene.world.step();
        const World before = scene.world;
        for (const BodyId id : before.bodies()) {
            const Body body = scene.world[id];
            body.detach();
            if (id.slot % 3 != 0) body.teleport({500.0 + id.slot % 2, 500});
            if (id.slot % 3 != 1) body.set_box({0, 0, 1, 40});
        }
        scene.world.spawn({.size = {600, 600}, .tags = Tags::all()});
        for (const BodyId id : before.bodies())
            require(scene.world[id].met() == before[id].met(), "met", id);
    });
}

} // namespace troupe::test
