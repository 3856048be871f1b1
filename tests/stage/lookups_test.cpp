// What is found through an index is what a search would find.
#include "support/expect.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

/// Object 2 is named like the id of object 0, and the coins share a name.
Map map_with_markers() {
    Map map;
    map.tiles = {{}, {.type = "lava"}, {.type = "ice"}, {.type = "ice"}};
    map.layers = {{.kind = Layer::Kind::objects,
                   .objects = {{.id = "1", .name = "exit", .type = "door"},
                               {.id = "2", .name = "coin", .type = "loot"},
                               {.id = "3", .name = "1"}}},
                  {.kind = Layer::Kind::objects,
                   .objects = {{.id = "4", .name = "coin", .type = "loot"}, {.id = "5"}}}};
    return map;
}

} // namespace

TEST(Lookups, AMapAnswersTheSameWithAndWithoutAStageOnIt) {
    const Map plain = map_with_markers();
    const Stage stage(plain);
    for (const Map* map : {&plain, &stage.map()}) {
        EXPECT_EQ(map->object("exit").id, "1");
        EXPECT_EQ(map->object("1").id, "3");
        EXPECT_EQ(&map->object("5"), &map->layers[1].objects[1]);
        EXPECT_REFUSED(map->object("coin"), "objects 2 and 4 are both named");
        EXPECT_REFUSED(map->object("exot"), "did you mean \"exit\"");
        EXPECT_REFUSED(map->object(""), "no object named");
        EXPECT_THAT(map->objects_of("loot"), ElementsAre(&map->object("2"), &map->object("4")));
        EXPECT_THAT(map->objects_of(""), ElementsAre(&map->object("3"), &map->object("5")));
        EXPECT_EQ(map->find_tile("ice"), TileRef(2));
    }
}

TEST(Lookups, AChangedCopyOfAStagesMapAnswersForItself) {
    const Stage stage(map_with_markers());
    Map copy = stage.map();
    copy.layers[1].objects[1].name = "exit";
    copy.layers[0].objects[1].name = "gem";
    EXPECT_REFUSED(copy.object("exit"), "objects 1 and 5 are both named");
    EXPECT_EQ(copy.object("gem").id, "2");
    EXPECT_EQ(Stage(copy).map().object("coin").id, "4");
    EXPECT_EQ(stage.map().object("exit").id, "1");
}

TEST(Lookups, AGamesOwnMapCanBeChangedOnceItsStagesAreGone) {
    const auto map = std::make_shared<Map>(map_with_markers());
    EXPECT_EQ(Stage(map).map().object("exit").id, "1");
    map->layers[1].objects[1].name = "exit";
    EXPECT_REFUSED(map->object("exit"), "both named");
    EXPECT_EQ(map.use_count(), 1);
}

TEST(Lookups, BodiesAreFoundByTagInSlotOrderThroughSpawnsRemovalsAndNewTags) {
    World world;
    Random random(3);
    const auto some_tags = [&] {
        return Tags{random.next() & random.next() & random.next() & random.next()};
    };
    std::vector<BodyId> ids(5000);
    for (int round = 0; round < 6; ++round) {
        for (BodyId& id : ids) {
            if (!world.contains(id)) {
                id = world.spawn({.size = {1.0 * (round % 2), 1}, .tags = some_tags()});
            } else if (random.chance(round == 3 ? 0.999 : 0.3)) {
                world.remove(id);
            } else if (random.chance(0.3)) {
                world[id].set_tags(some_tags());
            }
        }
        const World copy = world;
        for (const Tags wanted : {Tags{}, Tags{1}, Tags{1ULL << 63}, some_tags(), ~Tags{1}}) {
            std::vector<BodyId> expected = world.bodies();
            std::erase_if(expected, [&](BodyId id) { return !world[id].tags().any(wanted); });
            EXPECT_TRUE(copy.bodies(wanted) == expected) << round;
        }
    }
}

} // namespace troupe::test
