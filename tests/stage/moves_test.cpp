#include "stage/cast.hpp"

namespace troupe::test {
namespace {

struct Moves : Cast {
    ActorId id;

    Actor hero() { return stage[id]; }
    /// 8 by 12 px, with its feet there. The floor is at y = 0.
    void enter(const Control& control, Vec2 feet = {}) {
        const bool side_on = std::holds_alternative<Platformer>(control);
        if (side_on) block({-500, 0, 1000, 8});
        id = add({.box = Rect{0, -12, 8, 12},
                  .tuning = {.speed = {90, side_on ? 0.0 : 90}, .acceleration = {900, 900}},
                  .control = control,
                  .player = no_player},
                 feet)
                 .id();
        tick();
    }
    Actor zone(Rect area, std::string_view tag) {
        const Actor made = block(area);
        made.set_tags(stage.tag(tag));
        return made;
    }
    /// Gives how often that moment came.
    int act(const Intent& intent, int ticks, Moments counted = {}) {
        stage.set_intent(id, intent);
        int count = 0;
        for (int i = 0; i < ticks; ++i) {
            tick();
            count += stage.did(id, counted) ? 1 : 0;
            top = std::min(top, y());
        }
        return count;
    }
    double x() { return hero().position().x; }
    double y() { return hero().position().y; }

    double top = 1e9;
};

} // namespace

TEST_F(Moves, PushingAgainstAWallSlowsAFallUntilItIsLetGo) {
    block({8, -300, 8, 300});
    enter(Platformer{.wall_slide = WallSlide{.speed = 30}}, {0, -200});
    EXPECT_EQ(act({.way = {1, 0}}, 30, moment::wall_slide), 1);
    EXPECT_TRUE(hero().is("wall_sliding") && hero().is(state::airborne));
    EXPECT_EQ(hero().moved().y, 0.5);
    EXPECT_EQ(act({}, 120, moment::land), 1);
    EXPECT_FALSE(hero().is("wall_sliding"));
}

TEST_F(Moves, AWallJumpGoesAwayFromTheWallThoughTowardItIsHeld) {
    block({8, -300, 8, 300});
    enter(Platformer{.wall_jump = WallJump{}}, {0, -100});
    const double start = y();
    EXPECT_EQ(act({.way = {1, 0}, .jump = true}, 10, moment::wall_jump), 1);
    EXPECT_EQ(x(), -15);
    EXPECT_TRUE(hero().is("wall_jumping") && hero().is(state::face_left));
    act({.way = {1, 0}, .jump = true}, 20);
    EXPECT_NEAR(start - top, 32, 0.5);
}

TEST_F(Moves, AWallJumpStillCountsJustAfterLeavingTheWall) {
    block({8, -900, 8, 900});
    enter(Platformer{.wall_jump = WallJump{}}, {0, -800});
    const Stage start = stage;
    for (const auto& [away, jumps] : {std::pair(8, 1), {14, 0}}) {
        stage = start;
        act({.way = {-1, 0}}, away);
        ASSERT_LT(x(), -6);
        EXPECT_EQ(act({.jump = true}, 1, moment::wall_jump), jumps);
    }
}

TEST_F(Moves, OneWallCannotBeClimbedUnlessTheSettingsSaySoButAShaftCan) {
    block({8, -2000, 8, 2000});
    enter(Platformer{.wall_jump = WallJump{.height = 60}}, {0, -100});
    const Stage start = stage;
    const auto height_after_mashing = [&](bool zigzag) {
        top = 0;
        double way = 1;
        for (int i = 0; i < 600; ++i) {
            const bool at_wall = hero().would_stop(way > 0 ? Side::right : Side::left, 1);
            if (act({.way = {way, 0}, .jump = !at_wall || i % 2 == 0}, 1, moment::wall_jump) > 0 &&
                zigzag)
                way = -way;
        }
        return -top;
    };
    EXPECT_LT(height_after_mashing(false), 165);
    stage = start;
    stage.controller<PlatformerController>(id).settings.wall_jump->same_wall = true;
    EXPECT_GT(height_after_mashing(false), 200);
    stage = start;
    block({-32, -2000, 8, 2000});
    EXPECT_GT(height_after_mashing(true), 500);
}

TEST_F(Moves, TheEdgeOfItsConfinesIsNoWall) {
    enter(Platformer{.wall_slide = WallSlide{}, .wall_jump = WallJump{}}, {0, -100});
    hero().set_confines(Rect{-100, -500, 108, 600});
    EXPECT_EQ(act({.way = {1, 0}, .jump = true}, 5, moment::jump | moment::wall_slide), 0);
}

TEST_F(Moves, AirJumpsAreCountedAndComeBackOnLanding) {
    enter(Platformer{.air_jump = AirJump{.count = 2}});
    for (int round = 0; round < 2; ++round) {
        int jumps = 0;
        for (int press = 0; press < 5; ++press)
            jumps += act({.jump = true}, 8, moment::air_jump) + act({}, 1);
        EXPECT_EQ(jumps, 2);
        act({}, 90);
    }
}

TEST_F(Moves, APressJustAboveTheGroundIsAFullJumpAndNoAirJump) {
    enter(Platformer{.air_jump = AirJump{}}, {0, -60});
    while (y() < -8) tick();
    EXPECT_EQ(act({.jump = true}, 6, moment::air_jump), 0);
    EXPECT_TRUE(hero().is(state::rising));
}

TEST_F(Moves, ADashGoesTheSameDistanceEachWayAndOnceInTheAir) {
    enter(Platformer{.dash = Dash{.speed = 300}}, {0, -400});
    const Stage start = stage;
    for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}}) {
        stage = start;
        const Vec2 from = hero().position();
        EXPECT_EQ(act({.way = way, .dash = true}, 10, moment::dash), 1);
        EXPECT_TRUE(hero().is("dashing"));
        EXPECT_LT(length(hero().position() - from - normalized(way) * 50), 0.01) << way;
        act({.way = way}, 20);
        EXPECT_LE(std::abs(hero().moved().x), 1.5);
        EXPECT_EQ(act({.dash = true}, 5, moment::dash), 0);
        act({}, 150);
        EXPECT_EQ(act({.dash = true}, 5, moment::dash), 1);
        EXPECT_FALSE(hero().is(state::airborne));
    }
}

TEST_F(Moves, ADashSlipsOntoALedgeThatItClips) {
    block({20, -103, 100, 50});
    enter(Platformer{.dash = Dash{}}, {0, -100});
    act({.dash = true}, 10);
    EXPECT_GT(x(), 30);
}

TEST_F(Moves, ATopDownDashGoesTheWayItFacesAndThenCoolsDown) {
    enter(TopDown{.dash = Dash{}});
    EXPECT_EQ(act({.dash = true}, 10, moment::dash), 1);
    EXPECT_EQ(hero().position(), (Vec2{0, 40}));
    act({}, 1);
    EXPECT_EQ(act({.dash = true}, 3, moment::dash), 0);
    act({}, 20);
    EXPECT_EQ(hero().position(), (Vec2{0, 40}));
    act({.way = {-1, 0}, .dash = true}, 10);
    EXPECT_EQ(hero().position(), (Vec2{-40, 40}));
}

TEST_F(Moves, ALadderIsClimbedStoodOnAndClimbedDown) {
    World& world = stage.world();
    world.set_grid({.cells = {0, -10, 10, 10}});
    for (int row = -3; row < 0; ++row)
        world.set_cell({0, row}, world.cell_kind({.names = {"ladder"}}));
    enter(Platformer{.climb = Climb{}});
    EXPECT_EQ(act({.way = {0, -1}}, 24, moment::climb), 1);
    act({}, 30);
    EXPECT_LT(length(hero().position() - Vec2{4, -20}), 0.01);
    EXPECT_TRUE(hero().is("climbing") && !hero().is(state::airborne));

    EXPECT_EQ(act({.way = {0, -1}}, 90, moment::climb | moment::land), 0);
    EXPECT_EQ(y(), -48);
    EXPECT_TRUE(!hero().is("climbing") && !hero().is(state::airborne) &&
                hero().is(state::face_right));
    EXPECT_EQ(act({.jump = true}, 90, moment::land), 1);
    EXPECT_EQ(y(), -48);
    EXPECT_NEAR(top, -88, 0.5);

    act({.way = {0, 1}}, 90);
    EXPECT_TRUE(y() == 0 && !hero().is("climbing"));
}

TEST_F(Moves, AJumpLeavesALadderThoughUpIsStillHeld) {
    zone({0, -200, 8, 200}, "ladder");
    enter(Platformer{.climb = Climb{}});
    act({.way = {0, -1}}, 20);
    EXPECT_EQ(act({.way = {0, -1}, .jump = true}, 10, moment::jump | moment::climb), 1);
    EXPECT_TRUE(hero().is(state::rising));
}

TEST_F(Moves, ALadderLeadsDownThroughAOneWayFloorButNotOnThroughTheOneAtItsFoot) {
    block({-50, -80, 100, 2}, true);
    block({-50, -40, 100, 2}, true);
    zone({0, -80, 8, 40}, "ladder");
    enter(Platformer{.climb = Climb{}}, {0, -80});
    act({.way = {0, 1}}, 120);
    EXPECT_EQ(y(), -40);
}

TEST_F(Moves, ItFloatsStillAtTheSurfaceDivesAndJumpsOut) {
    zone({-100, -100, 200, 100}, "water");
    enter(Platformer{.swim = Swim{}}, {0, -150});
    EXPECT_EQ(act({}, 400, moment::enter_water | moment::leave_water), 1);
    EXPECT_TRUE(hero().is("swimming") && !hero().is(state::airborne));
    EXPECT_NEAR(hero().box().center().y, -99, 0.01);
    act({.way = {0, 1}}, 60);
    EXPECT_EQ(hero().moved().y, 1);
    EXPECT_EQ(act({.jump = true}, 90, moment::jump | moment::leave_water), 0);
    act({}, 1);
    top = 0;
    const double surface = y();
    EXPECT_EQ(act({.jump = true}, 20, moment::leave_water), 1);
    EXPECT_NEAR(surface - top, 40, 0.5);
}

TEST_F(Moves, ALedgeIsCaughtHungFromAndClimbed) {
    block({8, -60, 40, 60});
    enter(Platformer{.wall_slide = WallSlide{}, .ledge_grab = LedgeGrab{}}, {0, -58});
    EXPECT_EQ(act({.way = {1, 0}}, 30, moment::ledge_grab), 1);
    act({}, 30);
    EXPECT_TRUE(hero().is("hanging") && hero().box().y == -60);
    const Stage hanging = stage;
    EXPECT_EQ(act({.way = {0, -1}}, 40, moment::pull_up), 1);
    EXPECT_TRUE(y() == -60 && x() > 2 && x() < 12 && !hero().is("pulling_up")) << hero().position();
    stage = hanging;
    EXPECT_EQ(act({.jump = true}, 5, moment::jump), 1);
    stage = hanging;
    act({.way = {0, 1}}, 60);
    EXPECT_EQ(y(), 0);
}

TEST_F(Moves, ALedgeThatMovesTakesItAlong) {
    const Actor lift = block({8, -100, 40, 20});
    enter(Platformer{.ledge_grab = LedgeGrab{}}, {0, -95});
    act({.way = {1, 0}}, 20);
    for (int i = 0; i < 60; ++i) {
        lift.move_to(lift.position() + Vec2{0.5, -0.5});
        act({}, 1);
    }
    EXPECT_TRUE(hero().is("hanging"));
    EXPECT_LT(length(hero().box().corner() - Vec2{30, -130}), 2);
}

TEST_F(Moves, ASpringThrowsItOffALadderToItsFullHeightAndGivesBackItsDash) {
    zone({0, -30, 8, 30}, "ladder");
    enter(Platformer{.dash = Dash{}, .climb = Climb{}});
    act({.way = {0, -1}}, 12);
    const double from = y();
    hero().launch({0, -360});
    act({.way = {0, -1}}, 5);
    EXPECT_TRUE(hero().is("launched") && !hero().is("climbing"));
    act({}, 22);
    EXPECT_NEAR(from - top, 69, 0.5);
    EXPECT_FALSE(hero().is("launched"));
    EXPECT_EQ(act({.dash = true}, 1, moment::dash) + act({}, 24), 1);
    hero().launch({0, -100});
    EXPECT_EQ(act({.dash = true}, 2, moment::dash), 1);
}

TEST_F(Moves, KnockbackStunsFadesAndEndsWithOrWithoutAController) {
    enter(TopDown{});
    const Actor slime = add({.box = Rect{0, 0, 8, 8}, .tuning = {.speed = {90, 90}}});
    slime.steer({1, 0});
    act({.way = {1, 0}}, 20);
    const Vec2 from{x(), slime.position().x};
    for (const Actor each : {hero(), slime}) each.launch({-120, 0}, 20, 600);
    tick(20);
    EXPECT_NEAR(x() - from.x, -13, 0.01);
    EXPECT_NEAR(slime.position().x - from.y, -13, 0.01);
    tick(10);
    for (const Actor each : {hero(), slime})
        EXPECT_TRUE(each.moved() == (Vec2{1.5, 0}) && !each.is("launched"));
    EXPECT_REFUSED(slime.launch({}, -1), "stun_ticks");
}

TEST_F(Moves, ASuspendedActorFallsAndLandsButTakesNoInput) {
    enter(Platformer{}, {0, -30});
    stage.set_player(id, 0);
    stage.on(id, "action", [](Actor, Context& now) { log_of(now) += "swing"; });
    stage.suspend(id);
    hold("right");
    hold("action");
    tick(3);
    EXPECT_TRUE(stage.is_suspended(id) && hero().is(state::airborne));
    tick(30);
    EXPECT_TRUE(hero().position() == Vec2{} && !hero().is(state::airborne) && play.log.empty());
    stage.resume(id);
    tick();
    EXPECT_GT(x(), 0);
}

TEST_F(Moves, AMoveThatIsTakenAwayMidwayLeavesNothingBehind) {
    enter(Platformer{.dash = Dash{}}, {0, -100});
    act({.dash = true}, 3);
    const Stage dashing = stage;
    stage.controller<PlatformerController>(id).settings.dash.reset();
    tick(60);
    EXPECT_TRUE(y() == 0 && hero().moved() == Vec2{} && !hero().is("dashing"));
    stage = dashing;
    stage.control(id, {});
    tick(60);
    EXPECT_TRUE(y() == 0 && hero().moved() == Vec2{} && !hero().is("dashing"));
}

TEST_F(Moves, AMovesStateNeedsNoDeclaringAndTakesNoBitUntilItIsUsed) {
    EXPECT_FALSE(box({}).is("dashing"));
    EXPECT_EQ(stage.state_names(States::all()).size(), state::names.size());
    Character swimmer = runner();
    swimmer.animations[0].when = {"swimming"};
    EXPECT_THAT(faults_of(swimmer), IsEmpty());
    swimmer.animations[0].when = {"swiming"};
    EXPECT_THAT(faults_of(swimmer), ElementsAre(HasSubstr("\"swimming\"")));
    EXPECT_REFUSED(stage.control(box({}).id(), TopDown{.dash = Dash{.ticks = 0}}), "dash.ticks");
}

TEST_F(Moves, UnderRandomInputItStaysClearOfWallsAndACopyPlaysTheSame) {
    for (const Rect wall : {Rect{-90, -400, 10, 400}, {80, -400, 10, 400}, {20, -50, 30, 50}})
        block(wall);
    zone({-80, -30, 50, 30}, "water");
    zone({0, -70, 12, 70}, "ladder");
    enter(Platformer{.wall_slide = WallSlide{},
                     .wall_jump = WallJump{},
                     .air_jump = AirJump{},
                     .dash = Dash{},
                     .climb = Climb{},
                     .swim = Swim{},
                     .ledge_grab = LedgeGrab{}});
    Random random(5);
    Moments seen;
    for (int round = 0; round < 1500; ++round) {
        stage.set_intent(id, {.way = to_vec(Point{random.between(-1, 1), random.between(-1, 1)}),
                              .jump = random.chance(0.4),
                              .dash = random.chance(0.1)});
        if (random.chance(0.02)) hero().launch({random.real(-200, 200), -150}, 8);
        Play copy = play;
        Context other = ctx;
        for (int left = random.between(1, 14); left > 0; --left) {
            tick();
            copy.tick(other);
            ASSERT_TRUE(hero().fits()) << round;
            for (Moments bit{1}; bit != moment::arrive; bit.bits *= 2)
                seen |= stage.did(id, bit) ? bit : Moments{};
        }
        ASSERT_EQ(hash_of(copy.stage), hash_of(stage));
    }
    EXPECT_EQ(seen.bits, moment::arrive.bits - 1);
    act({}, 300);
    EXPECT_EQ(hero().moved(), Vec2{});
}

TEST_F(Moves, AHitSliceFindsHurtSlicesWhereverLooksAndBoxesPutThem) {
    Character fighter = runner();
    Sprite sprite = *fighter.sprite;
    sprite.boxes = {{"hit", {{0, {3, 1, 9, 2}}}}, {"hurt", {{0, {-2, 0, 5, 7}}, {5, {}}}}};
    fighter.sprite = std::make_shared<const Sprite>(sprite);
    const CharacterId character = stage.add_character(fighter);
    Random random(3);
    std::size_t hits = 0;
    for (int i = 0; i < 150; ++i) {
        const Actor actor = stage.spawn(character, {random.real(0, 150), random.real(0, 150)});
        actor.set_frame(random.between(0, 6));
        actor.hitting(); // so that each change comes after a search
        if (i % 2 == 0) actor.face(state::face_left);
        if (i % 7 == 0) actor.set_box(i % 2 == 0 ? Rect{} : Rect{40, 40, 3, 3});
        if (i % 11 == 0) actor.look().scale = {i / 8.0, 2};
        if (i % 13 == 0) actor.look().turn = i;
        for (const Actor attacker : stage.actors()) {
            if (attacker.id().slot % 10 != actor.id().slot % 10) continue;
            std::vector<ActorId> wanted, found;
            for (const Actor other : stage.actors()) {
                const auto hurt = other.frame_box("hurt");
                if (other.id() != attacker.id() && hurt &&
                    hurt->overlaps(*attacker.frame_box("hit")))
                    wanted.push_back(other.id());
            }
            for (const Actor other : attacker.hitting()) found.push_back(other.id());
            ASSERT_EQ(found, wanted) << i;
            hits += found.size();
        }
    }
    EXPECT_GT(hits, 200U);

    const Actor owner = stage.spawn(character, {900, 0});
    const Actor sword = stage.spawn(character, {895, 0});
    EXPECT_EQ(sword.hitting().size(), 1U);
    owner.add_child(ctx, sword, {.offset = {-5, 0}});
    EXPECT_TRUE(sword.hitting().empty());
    EXPECT_EQ(stage.slices_in({890, 0, 20, 5}).size(), 2U);
    EXPECT_REFUSED(sword.hitting("hti"), "\"hit\"");
}

} // namespace troupe::test
