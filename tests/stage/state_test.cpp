// The stage's state: what a checksum sees of it, what a copy takes, and what a removal leaves.
#include "stage/cast.hpp"

#include <functional>

namespace troupe::test {
namespace {

struct Vitals {
    int health = 3;
    TROUPE_FIELDS(health)
};

struct PlainTrack {
    Vec2 start;
    int now = 0;
};

struct StageParts : Cast {
    ActorId wall = block({0, 20, 50, 1}).id();
    ActorId hero = add(runner()).id();

    std::string difference_after(const std::function<void(Stage&, Actor)>& change) const {
        Stage other = stage;
        change(other, other[hero]);
        return first_difference(Value::of(stage), Value::of(other), "").value_or("none");
    }
};

void do_nothing(Actor /*actor*/, Context& /*ctx*/) {}

} // namespace

TEST_F(StageParts, EachDifferenceIsNamedByItsPath) {
    stage[hero].set_data(Vitals{});
    stage[wall].set_data(PlainTrack{});
    stage.control(hero, Platformer{});
    const TimerId timer = stage[hero].after(9, do_nothing);
    using Change = std::function<void(Stage&, Actor)>;
    const std::vector<std::pair<const char*, Change>> cases{
        {"none", [](Stage&, Actor) {}},
        {"none", [](Stage&, Actor a) { a.look().alpha = 0.5; }},
        {".actors[1].data.health: 3 and 4", [](Stage&, Actor a) { ++a.data<Vitals>().health; }},
        {".actors[0].data[1]: 0 and 1", [&](Stage& s, Actor) { ++s[wall].data<PlainTrack>().now; }},
        {".actors[1].state", [](Stage&, Actor a) { a.set("attacking"); }},
        {".actors[1].layer: 0 and 2", [](Stage&, Actor a) { a.set_layer(2); }},
        {".actors[1].flags", [](Stage&, Actor a) { a.set_auto_facing(false); }},
        {".actors[1].thrust_hold", [](Stage&, Actor a) { a.set_thrust({}); }},
        {".actors[1].animation.frame: 0 and 5", [](Stage&, Actor a) { a.set_frame(5); }},
        {".names[1]: nothing and \"ann\"", [](Stage&, Actor a) { a.set_name("ann"); }},
        {".timers[1]: {due: 9", [&](Stage& s, Actor) { s.cancel(timer); }},
        {".handlers[0]", [](Stage& s, Actor a) { s.on(a.id(), "jump", do_nothing); }},
        {".controllers[1].player: 0 and 1", [](Stage& s, Actor a) { s.set_player(a.id(), 1); }},
        {".controllers[1].controller.settings.jump_height: 40 and 41",
         [](Stage& s, Actor a) { s.control(a.id(), Platformer{.jump_height = 41}); }},
        {".controllers[1].controller.jump_allowed: false and true",
         [](Stage& s, Actor a) { s.controller<PlatformerController>(a.id()).allow_jump(); }},
        {".characters[1].tuning.speed.x: 60 and 1",
         [](Stage& s, Actor a) { s.tuning(a.character_id()).speed.x = 1; }},
        {".own_gravity", [](Stage& s, Actor) { s.use_own_gravity(1); }},
        {".camera.lead.x: 0 and 2", [](Stage& s, Actor) { s.camera().lead.x = 2; }},
        {".world.bodies[1].velocity.x: 0 and 2", [](Stage&, Actor a) { a.set_velocity({2, 0}); }},
        {".world.bodies[1].position.y", [](Stage&, Actor a) { a.teleport({0, 1}); }},
        {".world.bodies[1].mass", [](Stage&, Actor a) { a.set_mass(2); }},
        {".world.bodies[1].solid", [](Stage&, Actor a) { a.set_solid(Tags{4}); }},
        {".world.bodies[1].heeds", [](Stage&, Actor a) { a.set_heeds({}); }},
        {".world.bodies[1].traits", [](Stage&, Actor a) { a.set_frozen(true); }}};
    for (const auto& [path, change] : cases)
        EXPECT_THAT(difference_after(change), testing::StartsWith(path));
}

TEST_F(StageParts, ATimersDueTickAndAFineSteeringAndAHeightAreNamedToo) {
    stage[hero].steer({0.5, 0});
    stage[hero].set_z(1);
    EXPECT_EQ(difference_after([](Stage&, Actor a) { a.steer({0.25, 0}); }),
              ".actors[1].steering.x: 0.5 and 0.25");
    EXPECT_EQ(difference_after([](Stage&, Actor a) { a.set_z(2); }), ".heights[1].z: 1 and 2");
    Stage other = stage;
    stage[hero].after(3, do_nothing);
    other[hero].after(4, do_nothing);
    EXPECT_EQ(first_difference(Value::of(stage), Value::of(other), ""), ".timers[1].due: 3 and 4");
}

TEST_F(StageParts, TheChecksumCanSeeIntoAllOfIt) {
    stage.control(hero, Platformer{});
    stage.control(box({}).id(), TopDown{});
    stage.on(hero, "jump", do_nothing);
    stage[hero].tween({}, [](Actor, double) {});
    stage[hero].set_z(4);
    tick();
    Hasher::Survey survey;
    Hasher(&survey).add(stage, Particles(), Look());
    EXPECT_THAT(survey.unseen, IsEmpty());
}

TEST_F(StageParts, AnActorShowsItselfAsATree) {
    stage[hero].set_data(Vitals{});
    const ActorView view = stage[hero];
    EXPECT_THAT(outline(view.described(), 40, 60),
                testing::IsSupersetOf({"data: {health: 3}", "animation: \"idle\""}));
}

TEST_F(StageParts, ItsMeasureCountsDataLooksAndParticles) {
    const std::size_t bare = heap_bytes_of(stage);
    stage[hero].set_data(std::vector<char>(100'000));
    EXPECT_NEAR(static_cast<double>(heap_bytes_of(stage) - bare), 100'000, 5000);
    const std::size_t with_data = heap_bytes_of(stage);
    stage[hero].look().alpha = 0;
    const std::size_t with_look = heap_bytes_of(stage);
    EXPECT_GT(with_look, with_data);
    stage.particles().emit(ctx, {}, {.count = 1000});
    EXPECT_GT(heap_bytes_of(stage), with_look + 40'000);
}

TEST_F(StageParts, RemovingABodyThroughTheWorldIsRemovingItsActor) {
    const auto alive = std::make_shared<int>();
    const Actor sword = box({});
    stage[hero].add_child(ctx, sword, {.mirrored = true});
    stage[hero].set_name("ann");
    stage[hero].set_data(alive);
    stage[hero].every(1, [](Actor, Context& now) { log_of(now) += "timer"; });
    stage.control(hero, TopDown{});
    stage.on(hero, "jump", do_nothing);
    // Each of these is a stage that came to be in another way.
    std::vector<Stage> others{stage, Stage()};
    others[1] = stage;
    others.push_back(std::move(others[0]));
    others[0] = stage;

    stage[hero].remove();
    for (Stage& other : others) {
        other.world().remove(hero);
        EXPECT_FALSE(other.contains(sword.id()) || other.find_named("ann"));
        EXPECT_EQ(first_difference(Value::of(stage), Value::of(other), ""), std::nullopt);
    }
    EXPECT_EQ(alive.use_count(), 1);
    tick();
    EXPECT_EQ(play.log, "");
}

TEST_F(StageParts, RemovingFromACopyOfItsWorldLeavesItAlone) {
    World copy = stage.world();
    copy.remove(hero);
    EXPECT_TRUE(stage.contains(hero) && !copy.contains(hero));
}

TEST_F(StageParts, DataAndLooksStayWhereTheyAreWhileOthersComeAndGo) {
    const Vitals* vitals = &stage[hero].data<Vitals>();
    const Look* look = &stage[hero].look();
    for (int i = 0; i < 500; ++i) {
        const Actor other = box({});
        other.set_data(Vitals{i});
        other.look().alpha = 0;
        if (i % 3 == 0) other.remove();
        if (i % 3 == 1) other.set_data(std::to_string(i));
    }
    EXPECT_TRUE(vitals == &stage[hero].data<Vitals>() && look == &stage[hero].look());
    EXPECT_TRUE(vitals->health == 3 && look->alpha == 1);
    EXPECT_EQ(box({}).look().alpha, 1);
}

TEST_F(StageParts, ItCanBeAssignedOverOneThatHoldsOtherTypesOfData) {
    struct Fixed {
        const int number;
    };
    Stage other = stage;
    other[hero].set_data(std::string("words"));
    stage[hero].set_data(Fixed{7});
    for (int i = 0; i < 2; ++i) other = stage;
    EXPECT_EQ(other[hero].data<Fixed>().number, 7);
}

TEST_F(StageParts, TimersKeepTheirOrderHoweverManyAreCancelled) {
    const auto count = [](Actor self, Context& now) {
        log_of(now) += fmt::format("{} ", self.data<int>());
    };
    std::vector<std::pair<int, int>> expected;
    Random random(3);
    for (int i = 0; i < 300; ++i) {
        const Actor actor = stage.spawn({});
        actor.set_data(i);
        const int ticks = random.between(1, 20);
        const TimerId timer = actor.after(ticks, count);
        const int fate = random.between(0, 3);
        if (fate == 0) expected.emplace_back(ticks, i);
        if (fate == 1) actor.remove();
        if (fate > 1) stage.cancel(timer);
    }
    std::ranges::sort(expected);
    std::string log;
    for (const auto& [ticks, number] : expected) log += fmt::format("{} ", number);
    tick(20);
    EXPECT_EQ(play.log, log);
}

TEST_F(StageParts, PropertiesAreAnObjectsOverItsCharactersAndAreNotCopied) {
    const auto numbers = [](const std::vector<std::pair<const char*, double>>& all) {
        Properties made;
        for (const auto& [name, number] : all)
            made.all.push_back({name, Property::Kind::number, number});
        return made;
    };
    Map map;
    map.layers.push_back(
        {.kind = Layer::Kind::objects,
         .objects = {{.id = "7", .type = "bat", .properties = numbers({{"a", 1}})}}});
    stage = Stage(std::make_shared<const Map>(map));
    stage.add_character({.name = "bat", .properties = numbers({{"a", 2}, {"b", 3}})});
    stage.spawn_objects(ctx);
    const Actor bat = stage[stage.spawned_from("7")];
    EXPECT_TRUE(bat.properties().number("a") == 1 && bat.properties().number("b") == 3);
    EXPECT_EQ(&bat.properties(), &bat.properties());
    bat.set_character(stage.add_character({.properties = numbers({{"b", 4}})}));
    const Properties& kept = bat.properties();
    bat.remove();
    EXPECT_TRUE(kept.number("a") == 1 && kept.number("b") == 4);
    EXPECT_FALSE(stage.spawned_from("7"));
}

} // namespace troupe::test
