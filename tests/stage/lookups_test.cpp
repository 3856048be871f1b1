// What is found through an index is what a search would find.
#include "content/map_index.hpp"
#include "support/art.hpp"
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

template <class Range>
std::vector<ActorId> ids_in(const Range& actors) {
    std::vector<ActorId> ids;
    for (const auto& actor : actors) ids.push_back(actor.id());
    return ids;
}

Character fighter_of_size(int side) {
    Sprite sprite{.size = {side, side}, .frames = {{Picture(Image({side, side}, white))}}};
    sprite.boxes = {{"hurt", {{0, {side - 6, -3, 9, 9}}}}};
    return {.name = std::to_string(side),
            .sprite = std::make_shared<const Sprite>(sprite),
            .box = Rect{2, 2, 6, 6},
            .mirror = "face_left"};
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
        EXPECT_THAT(map->objects_of("Loot"), ElementsAre());
        EXPECT_EQ(detail::MapIndex::of_class(*map, "LOOT"), map->objects_of("loot"));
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

TEST(Lookups, ActorsAreFoundByCharacterAndLayerThroughEveryChange) {
    Stage stage;
    const std::vector<CharacterId> kinds{
        {}, stage.add_character({.name = "a"}), stage.add_character({.name = "b"})};
    Stage earlier = stage;
    Random random(4);
    for (int round = 0; round < 600; ++round) {
        const CharacterId kind = kinds[static_cast<std::size_t>(random.between(0, 2))];
        const int layer = random.between(0, 2);
        std::vector<ActorId> all = ids_in(stage.actors());
        random.shuffle(all);
        switch (all.empty() ? 0 : random.between(0, 6)) {
        case 1: stage[all[0]].remove(); break;
        case 2: stage[all[0]].set_character(kind); break;
        case 3: stage[all[0]].set_layer(layer); break;
        case 4: stage.adopt(Stage(stage)[all[0]], {}); break;
        case 5: round % 4 == 0 ? stage = earlier : earlier = stage; break;
        default: stage.spawn({.character = kind, .layer = layer});
        }
        std::vector<ActorId> of_kind, of_layer;
        for (const Actor actor : stage.actors()) {
            if (actor.character_id() == kind) of_kind.push_back(actor.id());
            if (actor.layer() == layer) of_layer.push_back(actor.id());
        }
        ASSERT_EQ(ids_in(stage.actors({.character = kind})), of_kind) << round;
        ASSERT_EQ(ids_in(stage.actors({.layer = layer})), of_layer) << round;
    }
    EXPECT_GT(stage.actors().size(), 64U);
}

TEST(Lookups, TheNearestBodyIsFoundWhileEachThatIsFoundGoesOrChanges) {
    World world;
    const Tags food = world.tag("food");
    Random random(5);
    const auto somewhere = [&] { return Vec2{random.real(0, 900), random.real(0, 900)}; };
    for (int i = 0; i < 400; ++i) world.spawn({.at = somewhere(), .size = {5, 5}, .tags = food});
    for (int round = 0; !world.bodies(food).empty(); ++round) {
        const Vec2 from = round % 3 == 0 ? somewhere() : Vec2{};
        const BodyId found = world.nearest(from, food);
        ASSERT_EQ(found, World(world).nearest(from, food)) << round; // a copy has no tree yet
        switch (random.between(0, 3)) {
        case 0: world[found].set_tags({}); break;
        case 1: world[found].teleport(somewhere()); break;
        case 2: world.spawn({.at = somewhere(), .size = {5, 5}, .tags = food}); [[fallthrough]];
        default: world.remove(found);
        }
    }
}

TEST(Lookups, TheSlicesOfManyLargeOrBoxlessActorsAreFoundAsTheyMove) {
    for (const Orientation orientation : {Orientation::orthogonal, Orientation::isometric}) {
        Context ctx;
        Stage stage(Map::blank({40, 40}, {.orientation = orientation, .tile = {32, 16}}));
        const CharacterId small = stage.add_character(fighter_of_size(12));
        const CharacterId large = stage.add_character(fighter_of_size(150));
        Random random(6);
        const auto somewhere = [&] { return Vec2{random.real(0, 600), random.real(0, 600)}; };
        const auto spawn = [&] {
            const bool is_large = random.chance(0.5);
            const Actor actor = stage.spawn(is_large ? large : small, somewhere());
            if (!is_large) actor.set_box({});
            if (random.chance(0.5)) actor.face(state::face_left);
            actor.set_velocity(somewhere() * 9);
        };
        for (int i = 0; i < 80; ++i) spawn();
        std::size_t hits = 0;
        for (int round = 1; round <= 200; ++round) {
            const ActorId someone = ids_in(stage.actors()).at(static_cast<std::size_t>(round % 70));
            if (round % 90 == 0) stage.world().step();
            if (round % 95 == 0) stage.tick(ctx);
            if (round % 44 == 0) stage[someone].teleport(somewhere());
            if (round % 13 == 0) stage[someone].remove();
            if (round % 7 == 0) spawn();
            const Rect region = Rect{0, 0, 120, 120}.moved(somewhere());
            std::vector<ActorId> wanted = ids_in(stage.actors());
            std::erase_if(
                wanted, [&](ActorId id) { return !stage[id].frame_box("hurt")->overlaps(region); });
            ASSERT_EQ(ids_in(stage.slices_in(region)), wanted) << round;
            hits += wanted.size();
        }
        EXPECT_GT(hits, 200U);
    }
}

TEST(Lookups, ThoseWhoOutliveACrowdAreTickedAndCopiedOverAnyOtherState) {
    Context ctx;
    Stage stage;
    for (int i = 0; i < 300; ++i) {
        const Actor actor = stage.spawn({.name = std::to_string(i)});
        stage.control(actor.id(), TopDown{});
        actor.hooks().update = [](Actor self, Context&) { ++self.data<int>(); };
        actor.after(2, [](Actor self, Context&) { self.data<int>() += 10; });
    }
    const Stage crowded = stage;
    for (const Actor actor : stage.actors()) {
        if (actor.id().slot % 127 > 1) actor.remove();
    }
    for (int i = 0; i < 3; ++i) stage.tick(ctx);
    EXPECT_EQ(stage.actors().size(), 6U);
    for (const Actor actor : stage.actors()) EXPECT_EQ(actor.data<int>(), 13);

    Stage copy = crowded;
    copy = stage;
    EXPECT_EQ(Hasher().add(copy).value(), Hasher().add(Stage(stage)).value());
    for (int i = 0; i < 100; ++i) EXPECT_EQ(copy.spawn({}).name(), "");
    stage = crowded;
    EXPECT_EQ(Hasher().add(stage).value(), Hasher().add(crowded).value());
}

TEST(Lookups, AForceKeepsItsIdWhenOthersGo) {
    World world;
    const auto first = world.add_force(Gravity{{0, 1}});
    const auto second = world.add_force(Gravity{{0, 2}});
    world.remove_force(first);
    const auto third = world.add_force(Gravity{{0, 3}});
    EXPECT_EQ(world.force(second).pull.y, 2);
    EXPECT_EQ(world.force(third).pull.y, 3);
    EXPECT_REFUSED(world.force(first), "names no force");
}

} // namespace troupe::test
