#include "app/live_input.hpp"
#include "app/recorder.hpp"
#include "app/replay.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

using namespace detail;

/// Jump spawns, saves and announces, and back quits. No description reaches its stage.
class Contest {
public:
    void tick(Context& ctx) {
        const Input input = ctx.input();
        for (const Actor actor : stage_.actors()) actor.set_thrust(to_vec(input.direction(1)) * 20);
        if (input.pressed("jump", 1)) {
            const Actor shot =
                stage_.spawn({.at = {ctx.random().real(0, 99), 0}, .box = Rect{0, 0, 4, 4}});
            shot.after(40, [](Actor self, Context&) { self.remove(); });
            ctx.saves().set("score", ++score_);
            ctx.announce("scored", score_);
            ctx.hit_stop(score_ % 3);
        }
        if (input.pressed("back", 1)) ctx.quit();
        stage_.tick(ctx);
    }
    void draw(Canvas& /*canvas*/) const {}

private:
    Stage stage_;
    int score_ = 0;

    TROUPE_FIELDS(score_)
};

/// Writes down all that leaves a run.
struct Witness : RunListener {
    std::vector<std::string> effects;
    std::vector<std::int64_t> shown;
    std::uint64_t saves = 0;
    int quits = 0;

    void played(const Session& session, bool /*is_new*/) override {
        shown.push_back(session.context().tick());
    }
    void confirmed(const TickResult& result) override {
        const auto note = [&](const std::string& what) {
            effects.push_back(fmt::format("{} {}", result.ticks, what));
        };
        if (std::exchange(saves, result.saves.common().digest()) != result.saves.common().digest())
            note(fmt::format("saved {}", result.saves.common().get("score", 0)));
        for (const auto& [name, value] : result.announcements) note(name + value.to_text());
        if (result.quit) note("quit");
        quits += result.quit ? 1 : 0;
    }
};

struct WitnessedRun {
    Runner runner{Session({}, nullptr, maker_of<Contest>(), {9})};
    Recorder recorder{{}, {9}, runner.session().context().assets()};
    Witness witness;

    WitnessedRun() {
        runner.add_listener(recorder);
        runner.add_listener(witness);
    }
    std::uint64_t recorded() const {
        Hasher hasher;
        for (const Event& event : recorder.recording().events) hasher.add(event);
        return hasher.value();
    }
};

TickInput holding(std::initializer_list<const char*> actions) {
    TickInput input{{.players = {{}, {}}}};
    for (const char* action : actions) input.frame.players[1].held |= ControlMap().action(action);
    return input;
}

/// Its course depends on the volume, which action turns down.
struct Hearer {
    double heard = 0;

    void tick(Context& ctx) {
        if (ctx.input().pressed("action")) ctx.set_volumes({.music = ctx.volumes().music / 2});
        heard += ctx.volumes().music;
    }
    void draw(Canvas& /*canvas*/) const {}
};

struct Granary {
    std::vector<int> grain = std::vector<int>(1000);

    void tick(Context& /*ctx*/) { ++grain[0]; }
    void draw(Canvas& /*canvas*/) const {}
};

/// It can be copied, but its vector cannot be assigned.
struct Monument {
    struct Stone {
        const int weight;
    };
    std::vector<Stone> stones;

    void tick(Context& /*ctx*/) { stones.push_back({1}); }
    void draw(Canvas& /*canvas*/) const {}
};

template <class Game>
Game& game_in(const Session& session) {
    return static_cast<GameOf<Game>&>(session.game()).game;
}

} // namespace

TEST(Runner, LateCorrectionsEndAsAStraightRunDoesWithEachEffectOnce) {
    constexpr std::int64_t ticks = 10'000;
    const std::array hands{holding({}), holding({"left"}), holding({"right", "jump"}),
                           holding({"jump"}), holding({"back"})};
    Random random(5);
    std::vector<TickInput> truth{hands[0]};
    while (std::ssize(truth) < ticks)
        truth.push_back(random.chance(0.2) ? hands.at(random.between(0, 3)) : truth.back());
    std::fill(truth.end() - 6, truth.end(), hands[4]);

    WitnessedRun straight;
    for (const TickInput& input : truth) {
        straight.runner.add_input(input);
        straight.runner.play();
    }

    WitnessedRun late;
    int wrong_quits = 0;
    for (std::int64_t known = 0; known < ticks;) {
        const std::int64_t ahead = std::min(known + random.between(1, 12), ticks);
        while (late.runner.now() < ahead) {
            late.runner.predict_input(hands.at(random.between(0, random.chance(0.1) ? 4 : 3)));
            late.runner.play();
        }
        wrong_quits += late.runner.session().context().quitting() ? 1 : 0;
        // The truth comes for some of the ticks, and the rest are guessed anew.
        const int arrived = random.between(1, static_cast<int>(late.runner.now() - known));
        std::vector<TickInput> inputs(truth.begin() + known, truth.begin() + known + arrived);
        inputs.resize(late.runner.now() - known, truth[known + arrived - 1]);
        late.runner.replace_inputs(known, inputs);
        late.runner.confirm(known += arrived);
    }

    EXPECT_GT(wrong_quits, 50);
    EXPECT_EQ(late.runner.session().hash(), straight.runner.session().hash());
    EXPECT_GT(straight.witness.effects.size(), 500);
    EXPECT_EQ(late.witness.effects, straight.witness.effects);
    EXPECT_EQ(late.witness.quits, 1);
    EXPECT_EQ(late.witness.shown, straight.witness.shown);
    EXPECT_EQ(late.recorded(), straight.recorded());
}

TEST(Runner, RefusesToChangeConfirmedInputOrToPlayWithNone) {
    WitnessedRun run;
    EXPECT_REFUSED(run.runner.play(), "no input");
    run.runner.add_input({});
    EXPECT_REFUSED(run.runner.replace_inputs(0, {}), "only predicted input");
    EXPECT_REFUSED(run.runner.confirm(2), "no input");
}

TEST(Runner, GoingBackKeepsTheBuffersOfTheGameAndOfItsScenes) {
    Runner plain(Session({}, nullptr, maker_of<Granary>()));
    Runner stacked(Session({}, nullptr, maker_of<ScenesFrom<Granary>>()));
    const auto grain = [&] {
        return std::pair(
            game_in<Granary>(plain.session()).grain.data(),
            game_in<ScenesFrom<Granary>>(stacked.session()).find<Granary>()->grain.data());
    };
    const auto before = grain();
    for (Runner* runner : {&plain, &stacked}) {
        const Session start = runner->session();
        runner->add_input({});
        runner->play();
        runner->go_back(start);
    }
    ASSERT_EQ(grain(), before);
    EXPECT_EQ(*before.first + *before.second, 0);
}

TEST(Runner, AGameThatCannotBeAssignedStillGoesBack) {
    Runner runner(Session({}, nullptr, maker_of<Monument>()));
    const Session start = runner.session();
    runner.add_input({});
    runner.play();
    runner.go_back(start);
    EXPECT_EQ(game_in<Monument>(runner.session()).stones.size(), 0);
}

TEST(Preferences, AreOutsideTheChecksum) {
    TestRun<Granary> run;
    const std::uint64_t before = run.hash();
    run.context().set_volumes({.music = 0.1});
    run.context().rebind("jump", Key::j);
    run.context().set_full_screen(true);
    EXPECT_EQ(run.hash(), before);
}

TEST(Preferences, OutlastARewindAndAReplayReadsWhatTheGameRead) {
    const Folder folder;
    Notice notice;
    Profile profile({}, 60, notice);
    LiveInput live({"10 action down", "input", {}}, profile, {});
    Runner runner(Session({}, nullptr, maker_of<Hearer>()));
    Recorder recorder({}, {}, runner.session().context().assets());
    recorder.write_to(folder.path("run.rec"), true);
    runner.add_listener(profile);
    runner.add_listener(recorder);
    const auto play_to = [](Runner& which, InputSource& source, int tick) {
        for (which.cut(); which.now() < tick; which.play())
            which.add_input(source.next_input(which.session()));
    };
    const Session start = runner.session();
    play_to(runner, live, 20);
    runner.go_back(start);
    runner.play();
    runner.catch_up(5);
    live.devices().set_action(ControlMap().action("action"), 0, false);
    live.forget_taps();
    play_to(runner, live, 9);
    recorder.finish();
    const double full = Volumes().music;
    EXPECT_EQ(runner.session().context().volumes().music, full / 2);
    EXPECT_DOUBLE_EQ(game_in<Hearer>(runner.session()).heard, 5 * full + 4 * full / 2);

    Replay replay(read_recording(folder.path("run.rec")), "", {}, start.context().assets(), true);
    Runner again(Session({}, nullptr, maker_of<Hearer>(), replay.start_with({})));
    play_to(again, replay, 9);
    EXPECT_EQ(again.session().hash(), runner.session().hash());
}

} // namespace troupe::test
