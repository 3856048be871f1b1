#include "app/recorder.hpp"
#include "context/driver.hpp"
#include "studio/heap.hpp"
#include "studio/history.hpp"
#include "support/expect.hpp"

#include <troupe/input/collector.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

using namespace detail;

/// Actors come and go by chance, by timers and by meeting.
struct Nursery {
    Stage stage;

    Nursery() {
        stage.world().add_force(Wind{.velocity = {20, 0}, .gust = 30});
        stage.every(3, [](Stage& here, Context& ctx) {
            const Actor actor =
                here.spawn({.at = {ctx.random().real(0, 90), ctx.random().real(0, 90)},
                            .box = Rect{0, 0, 8, 8},
                            .tags = here.tag("mote")});
            actor.after(ctx.random().between(5, 90), [](Actor self, Context&) { self.remove(); });
            actor.hooks().collide = [](Actor self, Context& now, const Contact& contact) {
                if (contact.ended) self.remove();
                now.saves().set("meetings", now.saves().get("meetings", 0) + 1);
            };
        });
    }
    void tick(Context& ctx) {
        for (const Actor mote : stage.actors())
            mote.set_thrust(to_vec(ctx.input().direction()) * 30);
        stage.tick(ctx);
    }
    void draw(Canvas& canvas) const { stage.draw(canvas); }
};

/// A megabyte, owned or else shared and replaced at each tick.
template <bool Shared>
struct Heavy {
    std::shared_ptr<const std::string> shared;
    std::string own = std::string(Shared ? 0 : 1 << 20, 'a');

    void tick(Context& ctx) {
        if (Shared && ctx.tick() % 5 == 0) shared = std::make_shared<std::string>(1 << 20, 'a');
    }
    void draw(Canvas& /*canvas*/) const {}
};

Session remembering(Session session) {
    session.remember_loose_stages();
    return session;
}

template <class Game>
struct Past {
    Runner runner{remembering(Session({}, nullptr, maker_of<Game>(), {4}))};
    Recorder recorder{{}, {4}, runner.session().context().assets()};
    History history;
    InputCollector devices{ControlMap()};
    std::vector<std::uint64_t> hashes{runner.session().hash()};

    explicit Past(std::size_t budget = 1 << 28) : history(runner, budget) {
        runner.add_listener(recorder);
    }

    void play(int ticks, std::uint64_t hands) {
        Random random(hands);
        runner.cut();
        hashes.resize(runner.now() + 1);
        for (int i = 0; i < ticks; ++i) {
            if (random.chance(0.1)) devices.set_button(Key::left, random.chance(0.5));
            runner.add_input({devices.take_frame()});
            runner.play();
            hashes.push_back(runner.session().hash());
        }
    }
    void expect_all_reached() {
        Random random(8);
        for (int i = 0; i < 60; ++i) {
            const int tick = i == 0 ? 0 : random.between(0, static_cast<int>(runner.end()));
            history.seek(tick);
            ASSERT_EQ(runner.session().hash(), hashes.at(tick)) << tick;
        }
    }
};

/// A megabyte that its description does not reach.
class Secretive {
public:
    void tick(Context& /*ctx*/) { ++secret_[0]; }
    void draw(Canvas& /*canvas*/) const {}
    void hash(Hasher& hasher) const { hasher.add(secret_[0]); }

private:
    std::vector<std::uint8_t> secret_ = std::vector<std::uint8_t>(1 << 20);
};

template <class Game>
void expect_within_budget() {
    const std::size_t before = heap_in_use();
    Past<Game> past(12 << 20);
    past.play(900, 1);
    EXPECT_GT(past.history.bytes(), 8 << 20);
    EXPECT_LT(heap_in_use() - before,
              15 << 20); // with the game itself, and the newest copy's share
    past.expect_all_reached();
}

} // namespace

TEST(History, EveryTickComesBackAcrossSpawnsAndDeaths) {
    Past<Nursery> past;
    Past<Nursery> again;
    past.play(600, 1);
    again.play(600, 1);
    EXPECT_EQ(past.hashes, again.hashes);
    EXPECT_GT(past.runner.session().context().saves().get("meetings", 0), 100);
    past.expect_all_reached();
}

TEST(History, ARunThatIsSkippedThroughKeepsFewerSnapshotsAndStillReachesEachTick) {
    Past<Secretive> skipped;
    skipped.history.skip_to(1800);
    skipped.play(1800, 1);
    EXPECT_LT(skipped.history.bytes(), 60 << 20); // of the 120 megabytes that playing would keep
    skipped.expect_all_reached();
}

TEST(History, PlayingOnFromThePastIsAsIfTheFutureHadNeverBeen) {
    Past<Nursery> past;
    past.play(500, 1);
    const std::uint64_t first_time = past.hashes[400];
    past.history.seek(200);
    past.play(300, 2);
    EXPECT_NE(past.hashes[400], first_time);
    past.expect_all_reached();

    Session fresh = remembering({{}, nullptr, maker_of<Nursery>(), {4}});
    for (Playhead head; head.tick < 500;) fresh.tick(head.advance(past.recorder.recording()));
    EXPECT_EQ(fresh.hash(), past.hashes[500]);
}

TEST(History, AKeyThatWasDownInThePastIsReleasedOnPlayingOn) {
    Past<Nursery> past;
    past.devices.set_button(Key::space, true);
    past.play(20, 1);
    past.devices.set_button(Key::space, false);
    past.play(20, 1);
    past.history.seek(10);
    past.play(1, 1);
    EXPECT_TRUE(past.runner.session().context().input().released("jump"));
}

TEST(History, StaysWithinItsBudgetAndStillReachesTheStart) {
    expect_within_budget<Heavy<false>>();
    expect_within_budget<Heavy<true>>();
    expect_within_budget<Secretive>();
    Past<Heavy<false>> too_big(1000);
    too_big.play(30, 1);
    EXPECT_TRUE(too_big.history.empty());
}

TEST(Cosmetics, TimeInAMenuDoesNotChangeASeededLevel) {
    const auto level_after = [](int menu_ticks) {
        Context ctx;
        for (int i = 0; i < menu_ticks; ++i) ctx.cosmetic().next();
        Nursery level;
        for (int i = 0; i < 200; ++i) detail::ContextDriver::tick(ctx, level);
        return Hasher().add(level.stage, ctx).value();
    };
    EXPECT_EQ(level_after(60), level_after(1800));
}

} // namespace troupe::test
