// Walking a world of rooms, and moving actors between stages.
#include "context/driver.hpp"
#include "stage/cast.hpp"
#include "support/files.hpp"

#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/rooms.hpp>
#include <troupe/stage/sequence.hpp>

namespace troupe::test {
namespace {

struct Adopting : Cast {
    Stage other;
};

struct Purse {
    int coins = 0;
    TROUPE_FIELDS(coins)
};

std::string object(int id, std::string_view type, Area box, std::string_view name = "",
                   std::string_view properties = "") {
    return fmt::format(
        R"(<object id="{}" type="{}" name="{}" x="{}" y="{}" width="{}" height="{}"><properties>{}</properties></object>)",
        id, type, name, box.x, box.y, box.width, box.height, properties);
}

std::string property(std::string_view name, std::string_view value) {
    return fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
}

std::string wall(Area box) { return object(100 + box.x + 100 * box.y, "wall", box); }

/// Rooms of 64x64 px: west, east beside it, loft above west, and cave far away.
struct Walking : Files {
    Walking() {
        write_png("hero.png", "rrrr rrrr rrrr rrrr");
        write("hero.character.json",
              R"({"sprite": "hero.png", "speed": 60, "control": {"type": "top_down"}})");
        write("coin.character.json", R"({"box": [0, 0, 2, 2], "tags": ["coin"]})");
        write("all.world", R"({"type": "world", "maps": [
            {"fileName": "east.tmx", "x": 64, "y": 8, "width": 64, "height": 64},
            {"fileName": "west.tmx", "x": 0, "y": 0, "width": 64, "height": 64},
            {"fileName": "loft.tmx", "x": 0, "y": -64},
            {"fileName": "cave.tmx", "x": 900, "y": 0, "width": 64, "height": 64}]})");
        for (const char* name : {"east", "loft", "cave"}) room(name, "");
        room("west", hero_at({50, 30}) + object(2, "coin", {4, 4, 2, 2}, "coin"));
    }

    static std::string hero_at(Point at) { return object(1, "hero", Area::of(at, {4, 4})); }
    void room(const std::string& name, const std::string& objects, const std::string& walls = "",
              const char* color = "#000000") {
        write(
            name + ".tmx",
            fmt::format(
                R"(<map width="8" height="8" tilewidth="8" tileheight="8" backgroundcolor="{}"><objectgroup name="things">{}</objectgroup>
                  <objectgroup name="collision">{}</objectgroup></map>)",
                color, objects, walls));
    }
    void start(RoomsDef def = {}, const std::string& file = "all.world") {
        ctx = Context({.size = {64, 64}, .assets = assets()});
        rooms.emplace(ctx, file, std::move(def));
    }
    void tick(int count = 1) {
        for (int i = 0; i < count; ++i)
            detail::ContextDriver::tick(ctx, *rooms, devices.take_frame());
    }
    void hold(std::string_view action, bool down = true, int player = 0) {
        devices.set_action(devices.map().action(action), player, down);
    }
    /// Until the room changes, for at most three seconds.
    void walk(std::string_view way, int player = 0) {
        const std::string from = rooms->room().name;
        hold(way, true, player);
        for (int i = 0; i < 180 && rooms->room().name == from; ++i) tick();
        hold(way, false, player);
    }
    Stage& stage() { return rooms->stage(); }
    Actor hero() { return stage()[rooms->hero()]; }
    Image drawn() const {
        Image image(ctx.size());
        Canvas canvas(image);
        rooms->draw(canvas);
        return image;
    }

    Context ctx;
    InputCollector devices{ControlMap()};
    std::optional<Rooms> rooms;
};

} // namespace

TEST_F(Adopting, AnActorGoesOnAsItWouldHaveWithAllThatItHas) {
    other.tag("first");
    other.state("first");
    other.spawn({});
    for (int i = 0; i < 7; ++i) other.tick(ctx);

    const Actor hero = add(runner(), {5, 5});
    stage.hooks(hero.character_id()).update = [](Actor self, Context& context) {
        defaults::update(self, context);
        ++self.data<Purse>().coins;
    };
    stage.control(hero.id(), TopDown{});
    stage.on(hero.id(), "jump", [](Actor self, Context&) { self.data<Purse>().coins += 1000; });
    hero.set_name("hero");
    hero.set_tags(stage.tag("hero"));
    hero.set_heeds(~stage.tag("ghost"));
    hero.set("attacking");
    hero.set_velocity({0, 30});
    hero.look().tint = green;
    hero.after(6, [](Actor self, Context&) { self.data<Purse>().coins += 100; });
    hero.add_child(ctx, box({}, "sword"), {.offset = {6, 0}, .mirrored = true});
    stage.state("unset");
    hold("left");
    tick(4);

    Play moved{other, ""};
    Stage source = stage;
    const Actor twin = moved.stage.adopt(source[hero.id()], hero.position());
    EXPECT_EQ(source.world().body_count(), 0);
    hold("jump");
    for (int i = 0; i < 12; ++i) {
        const InputFrame input = devices.take_frame();
        detail::ContextDriver::tick(ctx, play, input);
        detail::ContextDriver::tick(ctx, moved, input);
        const auto difference =
            first_difference(ActorView(hero).described(), ActorView(twin).described(), "hero");
        ASSERT_EQ(difference.value_or(""), "") << i;
    }
    EXPECT_EQ(twin.data<Purse>().coins, 1116);
    const Actor sword = *moved.stage.tagged("sword").begin();
    EXPECT_EQ(sword.position(), stage[hero.children().at(0)].position());
    EXPECT_EQ(twin.def().heeds, ~moved.stage.tag("ghost"));
    EXPECT_TRUE(moved.stage.named("hero") == twin.id() && !twin.is("unset"));
}

TEST_F(Adopting, ALaunchAndASuspensionAndALightComeAlong) {
    const Actor hero = add(runner());
    stage.control(hero.id(), TopDown{});
    stage.suspend(hero.id());
    hero.launch({100, 0}, 5);
    hero.light().radius = 7;
    const Actor moved = other.adopt(hero, {});
    EXPECT_TRUE(other.is_suspended(moved.id()) && moved.ticks_since_launch());
    EXPECT_EQ(moved.light().radius, 7);
}

TEST_F(Adopting, EachTakesItsOwnTimersThoughOthersHadItsSlotOrLeftBefore) {
    const auto pay = [](Actor self, Context&) { ++self.data<Purse>().coins; };
    const Actor stays = box({});
    stays.after(5, pay);
    std::vector<ActorId> moved;
    for (int count = 0; count < 20; ++count) {
        const Actor actor = box({});
        for (int i = 0; i < count; ++i) actor.after(5, pay);
        stage.cancel(actor.after(5, pay));
        stage.on(actor.id(), "jump", pay);
        moved.push_back(other.adopt(actor, {}).id());
        if (count == 12) tick();
    }
    Play there{other, ""};
    hold("jump");
    for (int i = 0; i < 5; ++i) detail::ContextDriver::tick(ctx, there, devices.take_frame());
    for (int count = 0; const ActorId id : moved)
        EXPECT_EQ(there.stage[id].data<Purse>().coins, ++count);
    tick(5);
    EXPECT_EQ(stays.data<Purse>().coins, 1);
}

TEST_F(Adopting, ARefusalLeavesTheActorWhereItWas) {
    const Actor hero = box({}, "hero");
    hero.set_data(Purse{3});
    hero.add_child(ctx, box({}, "sword"));
    other.tag("hero");
    for (int i = 2; i < 64; ++i) other.tag(std::to_string(i));
    EXPECT_THAT(error_of([&] { other.adopt(hero, {}); }), HasSubstr("no room for the tag"));
    EXPECT_TRUE(other.world().body_count() == 0 && hero.data<Purse>().coins == 3);
}

TEST_F(Walking, AHeroCrossesAnEdgeAndFindsTheRoomAsHeLeftIt) {
    room("east", hero_at({30, 30}) + object(2, "coin", {60, 4, 2, 2}));
    start({.start = {"west"}});
    stage()[stage().named("coin")].remove();
    hero().set_data(Purse{5});
    const ActorId before = rooms->hero();
    walk("right");
    EXPECT_EQ(rooms->room().name, "east");
    EXPECT_EQ(hero().box(), (Rect{0, 22, 4, 4}));
    EXPECT_TRUE(hero().data<Purse>().coins == 5 && rooms->new_id(before) == rooms->hero());
    EXPECT_EQ(stage().actors().size(), 2); // the room's own hero is left out
    EXPECT_EQ(stage().spawned_from("1"), ActorId{});
    EXPECT_EQ(stage().camera().target(), rooms->hero());
    walk("left");
    EXPECT_TRUE(rooms->room().name == "west" && stage().actors().size() == 1);
    EXPECT_EQ(stage().spawned_from("1"), rooms->hero());
    EXPECT_TRUE(rooms->has_visited("east") && !rooms->has_visited("cave"));
}

TEST_F(Walking, RoomsThatAreNotKeptOrAreResetAreSetUpAnew) {
    for (const bool keep : {false, true}) {
        start(
            {.set_up = [](Stage& made, Context&) { made.spawn({.name = "mark"}); }, .keep = keep});
        stage()[stage().named("coin")].remove();
        walk("right");
        if (keep) rooms->reset(ctx, "west");
        walk("left");
        EXPECT_TRUE(stage().find_named("coin") && stage().actors().size() == 3);
        stage()[stage().named("coin")].remove();
        rooms->reset_all();
        rooms->go(ctx, rooms->entrance());
        tick();
        EXPECT_TRUE(stage().find_named("coin") && stage().actors().size() == 3);
    }
}

TEST_F(Walking, ThePartyFollowsWhoeverLeavesAndACompanionIsNeverDoubled) {
    start({.keep = false});
    const Actor second = rooms->spawn(ctx, "hero");
    stage().set_player(second.id(), 1);
    stage().camera().dead_zone = {3, 3};
    stage().split_screen(Split::stacked);
    rooms->join(stage().named("coin"));
    walk("right", 1);
    EXPECT_EQ(stage().actors().size(), 3);
    EXPECT_EQ(hero().position(), stage()[rooms->hero(1)].position());
    EXPECT_EQ(stage().camera(1).target(), rooms->hero(1));
    EXPECT_TRUE(stage().viewports({0, 0, 64, 64}).size() == 2 && stage().camera().dead_zone.x == 3);
    walk("left");
    EXPECT_TRUE(rooms->room().name == "west" && stage().tagged("coin").size() == 1);
    rooms->part_from(stage().named("coin"));
    walk("right");
    EXPECT_EQ(stage().actors().size(), 2);
}

TEST_F(Walking, ADoorLeadsToItsTwinWhichTakesOnlyOneWhoWalksBackIn) {
    room("west",
         hero_at({30, 30}) + object(2, "Door", {10, 28, 8, 8}, "in",
                                    property("room", "cave.tmx") + property("door", "out")));
    room("cave", object(2, "door", {40, 40, 8, 8}, "out",
                        property("room", "west") + property("door", "in")));
    start();
    walk("left");
    EXPECT_EQ(hero().box().center(), (Vec2{44, 44}));
    tick(90);
    hold("up");
    tick(20);
    hold("up", false);
    EXPECT_EQ(rooms->room().name, "cave");

    ctx.saves().set("entrance", rooms->entrance());
    Rooms continued(ctx, "all.world", {.start = ctx.saves().get("entrance", Entrance{})});
    EXPECT_EQ(continued.stage()[continued.hero()].box().center(), (Vec2{44, 44}));
    EXPECT_TRUE(continued.room().name == "cave" && !continued.has_visited("west"));

    walk("down");
    EXPECT_TRUE(rooms->room().name == "west" && hero().box().center() == (Vec2{14, 32}));
}

TEST_F(Walking, ADoorWithAnActionWaitsForItAndAWrongNameIsExplained) {
    room("west", hero_at({30, 30}) + object(2, "door", {28, 28, 8, 8}, "",
                                            property("room", "caev") + property("action", "jump")));
    start();
    tick(5);
    hold("jump");
    EXPECT_THAT(error_of([&] { tick(); }), AllOf(HasSubstr("west: door 2"), HasSubstr("\"cave\"")));
    EXPECT_THAT(error_of([&] { rooms->go(ctx, {"cave", "gate"}); }),
                AllOf(HasSubstr("level \"cave\""), HasSubstr("gate")));
}

TEST_F(Walking, NobodyArrivesInsideAWall) {
    room("east", "", wall({0, 24, 64, 8}));
    room("cave", "", wall({0, 0, 64, 52}));
    start();
    walk("right");
    EXPECT_EQ(hero().box(), (Rect{0, 20, 4, 4}));
    rooms->go(ctx, {.room = "cave", .at = Vec2{30, 10}});
    tick();
    EXPECT_TRUE(hero().fits() && hero().box().x == 28 && hero().box().y < 54);
}

TEST_F(Walking, AJumpUpThroughAnEdgeClearsTheFloorAbove) {
    write("hero.character.json", R"({"sprite": "hero.png", "speed": 60,
        "control": {"type": "platformer", "jump_height": 12}})");
    room("west", hero_at({26, 8}), wall({0, 12, 64, 8}));
    room("loft", "", wall({0, 56, 24, 8}) + wall({32, 56, 32, 8}));
    start();
    tick(3);
    walk("jump");
    hold("right");
    tick(55);
    EXPECT_TRUE(rooms->room().name == "loft" && hero().box().bottom() == 56);
}

TEST_F(Walking, AnEdgeKeepsToItsDepthAndAnEntityReferenceChangesIt) {
    const auto level = [](const char* name, int x, int depth, const std::string& entities) {
        return fmt::format(
            R"({{"identifier": "{0}", "iid": "{0}-id", "worldX": {1}, "worldY": 0, "worldDepth": {2},
            "pxWid": 64, "pxHei": 64, "layerInstances": [{{"__identifier": "Things", "__type": "Entities",
            "__gridSize": 8, "__cWid": 8, "__cHei": 8, "layerDefUid": 1, "entityInstances": [{3}]}}]}})",
            name, x, depth, entities);
    };
    const auto entity = [](const char* type, const char* id, int x, const char* fields = "") {
        return fmt::format(R"({{"__identifier": "{}", "iid": "{}", "defUid": 2, "px": [{}, 30],
            "width": 4, "height": 4, "fieldInstances": [{}]}})",
                           type, id, x, fields);
    };
    write(
        "all.ldtk",
        fmt::format(
            R"({{"defs": {{"layers": [{{"uid": 1}}], "entities": [{{"uid": 2}}]}}, "levels": [{}, {}, {}]}})",
            level("Above", 64, 1, entity("Door", "top", 20)),
            level("West", 0, 0, entity("hero", "me", 50)),
            level("East", 64, 0,
                  entity("Door", "foot", 40,
                         R"({"__identifier": "leads_to", "__type": "EntityRef",
                           "__value": {"entityIid": "top", "levelIid": "Above-id"}})"))));
    start({}, "all.ldtk");
    walk("right");
    EXPECT_EQ(rooms->room().name, "East");
    walk("right");
    EXPECT_TRUE(rooms->room().name == "Above" && hero().position() == (Vec2{20, 30}));
    rooms->go(ctx, {"East"}); // as on stairs
    tick();
    EXPECT_TRUE(rooms->room().name == "East" && hero().position() == (Vec2{20, 30}));
    rooms->go(ctx, {"Above"});
    tick();
    walk("left");
    EXPECT_TRUE(rooms->room().name == "Above" && rooms->is_outside(rooms->hero()));
}

TEST_F(Walking, ASlideShowsBothRoomsAndOneHeroWhileNeitherTicks) {
    room("west", hero_at({50, 30}), "", "#0000ff");
    room("east", "", "", "#00ff00");
    start();
    walk("right");
    tick(14);
    EXPECT_EQ(find_color(drawn(), blue), (Area{0, 0, 32, 64}));
    EXPECT_EQ(find_color(drawn(), red), (Area{32, 26, 4, 4})); // the east room lies 8 px lower
    tick(15);
    EXPECT_TRUE(stage().ticks() == 0 && find_color(drawn(), green) == (Area{0, 0, 64, 64}));
    tick();
    EXPECT_EQ(stage().ticks(), 1);
}

TEST_F(Walking, InASlideTheRoomsMeetAsTheyDoInTheWorld) {
    write_png("post.png", "gggg gggg");
    write("post.character.json", R"({"sprite": "post.png"})");
    room("west", hero_at({50, 30}) + object(2, "post", {60, 48, 4, 2}));
    room("east", object(2, "post", {0, 40, 4, 2}));
    start();
    walk("right");
    for (int i = 0; i < 20; ++i) {
        tick();
        if (i < 5) continue;
        EXPECT_EQ(find_color(drawn(), green).size(), (Size{8, 2})) << i;
    }
}

TEST_F(Walking, AnIdFromAnotherRoomNamesNobody) {
    room("east", object(2, "coin", {60, 4, 2, 2}) + object(3, "coin", {50, 4, 2, 2}));
    for (const bool keep : {false, true}) {
        start({.keep = keep});
        std::vector<ActorId> kept;
        for (const char* name : {"east", "cave", "west", "east", "loft", "west", "cave"}) {
            kept.push_back(rooms->hero());
            rooms->go(ctx, {name});
            tick();
            for (int i = 0; i < 4; ++i) {
                const std::vector<ActorId> more{stage().spawn({}).id(), stage().spawn({}).id()};
                for (const ActorId id : kept) EXPECT_FALSE(stage().contains(id)) << name;
                for (const ActorId id : more) stage()[id].remove();
            }
            EXPECT_EQ(rooms->new_id(kept.back()), rooms->hero());
        }
    }
}

TEST_F(Walking, AHookCanSendThePartyOnAndEachEntryIsTold) {
    start({.on_enter = [](Rooms& all, Context& context) {
        context.saves().set("log", context.saves().get("log", "") + all.room().name);
    }});
    hero().after(2, [](Actor, Context& context) { context.game<Rooms>().go(context, {"cave"}); });
    tick(3);
    EXPECT_EQ(ctx.saves().get("log", ""), "westcave");
    EXPECT_EQ(hero().box().center(), (Vec2{32, 32}));
}

TEST_F(Walking, AKeptRoomIsInTheChecksumAndNoCopyChangesAnother) {
    start();
    const Rooms before = *rooms;
    walk("right");
    const Rooms with_coin = *rooms;
    const std::uint64_t sum = hash_of(with_coin);
    rooms = before;
    stage()[stage().named("coin")].teleport({9, 9});
    walk("right");
    EXPECT_EQ(hash_of(stage()), hash_of(with_coin.stage()));
    EXPECT_NE(hash_of(*rooms), sum);
    for (int round = 0; round < 2; ++round) {
        rooms = with_coin;
        walk("left");
        stage()[stage().named("coin")].remove();
        EXPECT_EQ(hash_of(with_coin), sum);
    }
}

TEST_F(Walking, AKeptRoomTakesAReloadBeforeAnybodyComesIn) {
    start();
    walk("right");
    room("west", hero_at({50, 30}), wall({56, 30, 8, 8}));
    ctx.assets().reload();
    walk("left");
    EXPECT_EQ(hero().box(), (Rect{60, 26, 4, 4}));
}

TEST_F(Walking, HeroesThatAreInNoMapWalkTheDungeonAndContinueThere) {
    ctx = Context(
        {.assets = std::make_shared<Assets>(file_loader(project_file("examples/dungeon/assets")))});
    const auto begin_at = [&](const Entrance& entrance) {
        rooms.emplace(ctx, "keep.ldtk", RoomsDef{.start = entrance});
        for (const int player : {0, 1})
            stage().control(rooms->spawn(ctx, "hero").id(), TopDown{}, player);
    };
    begin_at({.room = "Gate", .at = Vec2{160, 152}});
    walk("up", 1);
    const Rect arrived = hero().box();
    EXPECT_TRUE(rooms->room().name == "Hall" && arrived.bottom() == 176);
    begin_at(Entrance(rooms->entrance()));
    EXPECT_TRUE(rooms->room().name == "Hall" && stage()[rooms->hero(1)].box() == arrived);
    walk("down");
    EXPECT_EQ(rooms->room().name, "Gate");
}

TEST_F(Walking, ASavedEntranceToARoomThatHasGoneStartsAtTheHerosOwnPlace) {
    start({.start = {.room = "cellar.tmx", .at = Vec2{9, 9}}});
    EXPECT_EQ(rooms->room().name, "west");
    EXPECT_REFUSED(start({.start = {.room = "cellar"}}), "no level \"cellar\"");
}

TEST_F(Walking, AWalkThatLeavesTheRoomEndsThereAndItsSequenceGoesOn) {
    start({.transition_ticks = 0});
    stage().state("arrived");
    hero().start(Sequence().suspend({}).walk_to({}, Vec2{120, 34}).set({}, "arrived"));
    tick(60);
    EXPECT_EQ(rooms->room().name, "east");
    EXPECT_TRUE(hero().is("arrived"));
    EXPECT_LT(hero().position().x, 8);
}

TEST_F(Walking, AMessageNamesTheRoomAndACheckFindsItsSlips) {
    room("west", hero_at({50, 30}) + object(2, "sound", {}, "", property("sound", "fier.wav")) +
                     object(3, "light", {}, "", property("raduis", "9")));
    start();
    EXPECT_REFUSED(stage().map().object("spot"), "all.world: level \"west\": no object named");
    EXPECT_THAT(findings("west.tmx"),
                AllOf(HasSubstr("object 2: there is no sound file \"fier.wav\""),
                      HasSubstr("\"raduis\" does nothing to the light; did you mean \"radius\"?")));
}

} // namespace troupe::test
