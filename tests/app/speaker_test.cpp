#include "app/speaker.hpp"
#include "core/bytes.hpp"
#include "core/files.hpp"
#include "support/files.hpp"

#include <troupe/troupe.hpp>

namespace troupe::test {
namespace {

using namespace detail;

/// Does whatever a test says in each tick.
struct Noisy {
    std::function<void(Stage&, Context&)> script;
    Stage stage{};

    explicit Noisy(std::function<void(Stage&, Context&)> each_tick)
        : script(std::move(each_tick)) {}
    void tick(Context& ctx) {
        ctx.set_volumes({1, 1});
        script(stage, ctx);
    }
    void draw(Canvas& /*canvas*/) const {}
};

/// A runner and its speaker, with two sounds of 20 ticks: "flat.wav" stays at 10,000, and
/// "rise.wav" is at 800 times the number of ticks for which it has played.
struct Speaking : Files {
    Speaking() {
        for (const bool rises : {false, true}) {
            ByteWriter out{"RIFF"};
            out.fixed(32'036, 4);
            out.bytes += "WAVEfmt ";
            for (const int field : {16, 0x10001, 48'000, 96'000, 0x100002}) out.fixed(field, 4);
            out.bytes += "data";
            out.fixed(32'000, 4);
            for (int i = 1; i <= 16'000; ++i) out.fixed(rises ? i : 10'000, 2);
            write(rises ? "rise.wav" : "flat.wav", out.bytes);
        }
    }

    void begin(const std::function<void(Stage&, Context&)>& script) {
        speaker.emplace();
        runner.emplace(Session({}, assets(), maker_of<Noisy>(script)));
        runner->add_listener(*speaker);
    }
    static TickInput jump(bool is_held) {
        TickInput input{{.players = {{}}}};
        if (is_held) input.frame.players[0].held = ControlMap().action("jump");
        return input;
    }
    /// Plays ticks on a guess, and gives the last sample on the left.
    int play(int ticks = 1, bool jumps = false) {
        std::vector<float> out(1600);
        for (int i = 0; i < ticks; ++i) {
            runner->predict_input(jump(jumps));
            runner->play();
            speaker->mix(out);
        }
        right = rounded(out[1599] * 32768.0);
        return rounded(out[1598] * 32768.0);
    }
    /// From the start: jump is held in the ticks that have a J.
    void correct(std::string_view ticks) {
        std::vector<TickInput> inputs;
        for (const char tick : ticks) inputs.push_back(jump(tick == 'J'));
        runner->replace_inputs(0, inputs);
    }
    void begin_with_a_hit_on_jump() {
        begin([](Stage&, Context& ctx) {
            for (int i = 0; i < 3 && ctx.input().held("jump"); ++i) ctx.play("rise.wav");
        });
    }

    std::optional<Speaker> speaker;
    std::optional<Runner> runner;
    int right = 0;
};

void loop_on_jump(Stage& /*stage*/, Context& ctx) {
    if (ctx.input().held("jump")) ctx.loop("rise.wav");
}

} // namespace

TEST_F(Speaking, AHitThatARollbackKeepsOrMovesIsHeardOnce) {
    for (const char* ticks : {".J..", "..J.", "J..."}) {
        begin_with_a_hit_on_jump();
        play();
        play(1, true);
        EXPECT_EQ(play(2), 2400);
        correct("....");
        correct(ticks);
        EXPECT_EQ(play(), 3200) << ticks;
        EXPECT_EQ(play(5), 7200) << ticks;
    }
    for (const int late : {0, 1}) { // into ticks that were still to come
        begin_with_a_hit_on_jump();
        play(1, true);
        correct(".");
        play(late);
        EXPECT_EQ(play(1, true), 1600 + 800 * late);
    }
}

TEST_F(Speaking, AHitThatARollbackCancelsFadesAtOnceAndOneThatItAddsIsHeard) {
    begin_with_a_hit_on_jump();
    play(1, true);
    play(3);
    correct("....");
    EXPECT_THAT(play(), AllOf(testing::Gt(0), testing::Lt(3000)));
    EXPECT_EQ(play(2), 0);
    correct(".....J.");
    EXPECT_EQ(play(), 800);
    correct(".....J.J");
    EXPECT_EQ(play(), 1600 + 800);
}

TEST_F(Speaking, ALoopGoesOnThroughARollbackAndEndsIfItWasAMistake) {
    begin(loop_on_jump);
    EXPECT_EQ(play(23, true), 2400);
    correct(std::string(10, '.') + std::string(13, 'J'));
    EXPECT_EQ(play(1, true), 3200);
    correct(std::string(24, '.'));
    EXPECT_EQ(play(5), 0);
    EXPECT_EQ(play(1, true), 800);
}

TEST_F(Speaking, ARewindLeavesNothingOfTheFutureSounding) {
    begin([](Stage& stage, Context& ctx) {
        loop_on_jump(stage, ctx);
        if (ctx.input().held("jump")) ctx.play("flat.wav", {.gain = 0.1});
    });
    const Session start = runner->session();
    EXPECT_GT(play(3, true), 0);
    runner->confirm(3);
    speaker->set_paused(true);
    runner->go_back(start);
    runner->cut();
    speaker->set_paused(false);
    EXPECT_EQ(play(5), 0);
}

TEST_F(Speaking, ALoopIsUnbrokenByAHitStopAndByANewStageAndEndsWithItsActor) {
    begin([](Stage& stage, Context& ctx) {
        if (ctx.tick() == 2) ctx.hit_stop(8);
        if (ctx.tick() == 0 || ctx.tick() == 13) {
            stage = Stage();
            for (int i = 0; i < ctx.tick(); ++i) stage.spawn({});
            stage.spawn({.at = {160, 90}, .name = "fan"}).hooks().update =
                [](Actor self, Context& c) { self.loop_sound(c, "rise.wav"); };
            if (ctx.tick() > 0) return;
        }
        if (ctx.tick() == 18) stage[stage.named("fan")].remove();
        stage.tick(ctx);
    });
    for (int tick = 1; tick <= 18; ++tick) EXPECT_NEAR(play(), 800 * tick, 8 * tick);
    EXPECT_EQ(play(5), 0);
}

TEST_F(Speaking, ASustainedSoundPlaysOnceAndOnlyWhileItIsAskedFor) {
    begin([](Stage&, Context& ctx) {
        if (ctx.input().held("jump")) ctx.sustain("rise.wav", {.gain = ctx.tick() < 3 ? 1 : 0.5});
    });
    EXPECT_EQ(play(3, true), 2400);
    EXPECT_EQ(play(2, true), 2000);
    EXPECT_EQ(play(2), 0);
    EXPECT_EQ(play(1, true), 400);
    EXPECT_EQ(play(25, true), 0);
}

TEST_F(Speaking, ASoundFollowsItsActorAndFadesWithItsDistanceFromTheCamera) {
    Vec2 place{160, 90};
    begin([&](Stage& stage, Context& ctx) {
        if (ctx.tick() == 0) stage.spawn({.at = place, .name = "owl"}).play_sound(ctx, "flat.wav");
        stage[stage.named("owl")].teleport(place);
        stage.tick(ctx);
    });
    EXPECT_NEAR(play(), 10'000, 50);
    place.x = 0;
    EXPECT_NEAR(play(2), 7407, 50);
    EXPECT_NEAR(right, 7407 * 0.25, 50);
    place.x = 480;
    EXPECT_EQ(play(2), 0);
    EXPECT_EQ(right, 0);
}

TEST_F(Speaking, ASoundIsHeardFromTheNearestPlayersCamera) {
    begin([](Stage& stage, Context& ctx) {
        if (ctx.tick() == 2) stage.camera(2).look_at({5000, 0});
        stage.loop_sound(ctx, "flat.wav", {5000, 0});
        stage.tick(ctx);
    });
    EXPECT_EQ(play(2), 0);
    EXPECT_EQ(play(3), 10'000);
}

TEST_F(Speaking, OfManyLoopsOfOneSoundOnlyTheNearestAreHeard) {
    begin([](Stage& stage, Context& ctx) {
        for (int y = 500; y >= 90; --y)
            stage.loop_sound(ctx, "flat.wav", {160, 1.0 * y}, {.voices = 1, .range = 1000});
    });
    EXPECT_EQ(play(3), 10'000);
}

TEST_F(Speaking, AMapsSoundObjectLoopsUntilItIsRemoved) {
    write("maps/a.tmx", tmx({160, 90}, R"(<objectgroup name="things">
        <object id="1" name="river" type="sound" x="0" y="80" width="320" height="20"><properties>
          <property name="sound" type="file" value="../flat.wav"/>
          <property name="gain" type="float" value="0.5"/></properties></object>
        <object id="2" type="door" x="160" y="90"><properties>
          <property name="sound" value="rise.wav"/></properties></object></objectgroup>)"));
    write("maps/tiles.png", read_file(folder.path("tiles.png")));
    begin([](Stage& stage, Context& ctx) {
        if (ctx.tick() == 0) stage = Stage(ctx.assets().map("maps/a.tmx"));
        if (ctx.tick() == 25) stage.remove_object(stage.map().object("river"));
        stage.tick(ctx);
    });
    EXPECT_EQ(play(25), 5000);
    EXPECT_EQ(play(5), 0);
}

TEST_F(Speaking, ASoundObjectAndItsPropertiesCountInAnyCase) {
    write("a.tmx", tmx({160, 90}, R"(<objectgroup name="things">
        <object id="1" type="SOUND" x="0" y="80" width="320" height="20"><properties>
          <property name="Sound" value="flat.wav"/>
          <property name="GAIN" type="float" value="0.5"/></properties></object></objectgroup>)"));
    begin([](Stage& stage, Context& ctx) {
        if (ctx.tick() == 0) stage = Stage(ctx.assets().map("a.tmx"));
        stage.tick(ctx);
    });
    EXPECT_EQ(play(25), 5000);
    EXPECT_THAT(findings("a.tmx"), testing::Not(HasSubstr("is silent")));
}

TEST_F(Speaking, AnIntroAndItsLoopMayBeAskedForInEveryTick) {
    begin([](Stage&, Context& ctx) {
        ctx.play_music("rise.wav", 0);
        ctx.queue_music("flat.wav");
    });
    EXPECT_EQ(play(20), 16'000);
    EXPECT_EQ(play(), 10'000);
    EXPECT_EQ(play(25), 10'000);
}

} // namespace troupe::test
