// Characters, states and names.
#include "stage/cast.hpp"

#include <bit>

namespace troupe::test {

using Characters = Cast;

TEST_F(Characters, AnActorIsOneBodyThatBorrowsFromItsCharacter) {
    const CharacterId slime = stage.add_character(
        {.name = "slime", .box = Rect{1, 2, 3, 4}, .tags = {"enemy"}, .mass = 5});
    const Actor one = stage.spawn(slime, {10, 10});
    const Actor other = stage.spawn(ctx, "slime", {});
    EXPECT_EQ(one.character(), other.character());
    EXPECT_EQ(stage.world().body_count(), 2);
    const Body body = stage.world()[one.id()];
    EXPECT_TRUE(body.box() == (Rect{11, 12, 3, 4}) && body.tags() == stage.tag("enemy") &&
                body.mass() == 5);
    EXPECT_REFUSED(stage.spawn(ctx, "slim", {}), "did you mean \"slime\"?");
    EXPECT_REFUSED(stage.add_character({.name = "slime"}), "already has a character");
}

TEST_F(Characters, OneMadeInCodeIsCheckedAsAFileIs) {
    Character character = runner();
    character.animations.push_back({.when = {"alive", "dying"}, .play = "idle"});
    EXPECT_REFUSED(stage.add_character(character),
                   "character \"runner\": animations[4]: is hidden by animations[3]");
}

TEST_F(Characters, TuningAndHooksLiveInTheStageAndReachActorsAtTheNextTick) {
    const Actor actor = add(runner());
    actor.steer({1, 0});
    const Stage before = stage;
    stage.tuning(actor.character_id()).speed.x = 120;
    stage.hooks(actor.character_id()).update = [](Actor, Context& now) { log_of(now) += "new"; };
    tick();
    EXPECT_TRUE(actor.position().x == 2 && play.log == "new");
    stage = before;
    tick();
    EXPECT_TRUE(actor.position().x == 1 && play.log == "new");
}

TEST_F(Characters, AnActorCanChangeCharacterAndKeepsABoxThatTheGameGaveIt) {
    const CharacterId big = stage.add_character(
        {.name = "big", .box = Rect{0, 0, 9, 9}, .tags = {"big"}, .pushable = true});
    const Actor plain = add(runner(), {5, 5});
    const Actor ghost = add(runner());
    ghost.set_box({});
    plain.set(state::dying);
    for (const Actor actor : {plain, ghost}) actor.set_character(big);
    EXPECT_TRUE(plain.box() == (Rect{5, 5, 9, 9}) && plain.tags() == stage.tag("big") &&
                plain.def().pushable && plain.is(state::dying));
    EXPECT_TRUE(ghost.box().empty());
}

TEST_F(Characters, StatesAreBitsWithNamesFromOneTable) {
    const Actor actor = add(runner());
    actor.face(state::face_left);
    actor.set(state::moving_left);
    actor.set("attacking");
    EXPECT_THAT(stage.state_names(actor.state()),
                ElementsAre("face_left", "alive", "moving_left", "attacking"));
    EXPECT_TRUE(actor.is("alive") && stage.state("rising") == state::rising);
    EXPECT_THAT(stage.state_names(state::facing | state::moving),
                ElementsAre("face_down", "face_left", "face_right", "face_up", "moving_left",
                            "moving_right", "moving_up", "moving_down"));
    EXPECT_REFUSED(actor.set("atacking"), "did you mean \"attacking\"?");
    for (int i = 1; i < 49; ++i)
        EXPECT_EQ(std::popcount(stage.state("own" + std::to_string(i)).bits), 1);
    EXPECT_REFUSED(stage.state("extra"), "\"own48\"");
}

TEST_F(Characters, ANameIsOptionalWholeAndNotGivenTwiceByCode) {
    const std::string name = std::string(500, 'n') + "!";
    const Actor first = stage.spawn({.name = name});
    const Actor second = box({});
    EXPECT_TRUE(stage.named(name) == first.id() && first.name() == name && second.name().empty());
    EXPECT_REFUSED(second.set_name(name), "is in use");
    EXPECT_REFUSED(stage.spawn({.name = name}), "is in use");
    first.remove();
    EXPECT_FALSE(stage.find_named(name));
    second.set_name("door");
    EXPECT_REFUSED(stage.named("dor"), "did you mean \"door\"?");
}

TEST_F(Characters, ActorsAreWalkedInSlotOrderByLayerTagOrCharacter) {
    const Actor first = box({0, 0}, "coin");
    const Actor second = add(runner(), {1, 0});
    box({2, 0}, "coin").set_layer(3);
    const BodyId plain = stage.world().spawn({.tags = stage.tag("coin")});
    first.remove();
    box({4, 0}, "coin");
    const auto places = [](const auto& range) {
        std::vector<double> all;
        for (const ActorView actor : range) all.push_back(actor.position().x);
        return all;
    };
    EXPECT_THAT(places(stage.actors()), ElementsAre(4, 1, 2));
    EXPECT_THAT(places(std::as_const(stage).tagged("coin")), ElementsAre(4, 2));
    EXPECT_THAT(places(stage.actors({.layer = 3})), ElementsAre(2));
    EXPECT_THAT(places(stage.actors({.character = second.character_id()})), ElementsAre(1));
    EXPECT_REFUSED(stage[plain], "plain body");
}

TEST_F(Characters, AnActorHoldsOneValueOfTheGamesOwnType) {
    const Actor actor = box({});
    int& health = actor.data<int>();
    for (int i = 0; i < 1000; ++i) box({}).set_data(std::string("other"));
    health = 3;
    const Stage copy = stage;
    health = 2;
    EXPECT_EQ(copy[actor.id()].data<int>(), 3);
    EXPECT_NE(hash_of(copy), hash_of(stage));
    EXPECT_REFUSED(actor.data<double>(), "holds data of another type");
    actor.remove();
    EXPECT_EQ(box({}).find_data<int>(), nullptr);
}

} // namespace troupe::test
