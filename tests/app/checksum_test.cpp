#include "app/sync_test.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {
namespace {

using namespace detail;

struct Bed {
    int water = 0;
    TROUPE_FIELDS(water)
};

struct Hen {
    int eggs = 0;
    TROUPE_FIELDS(eggs)
};

/// In tick 3, after its stage has ticked, it plants a number that is one higher each time.
template <bool ListsStage>
struct Orchard {
    using Plant = void (*)(Orchard&, Context&, int);

    std::vector<Bed> beds = std::vector<Bed>(20);
    Stage stage;
    ActorId hen = stage.spawn({.box = Rect{0, 0, 4, 4}}).id();
    Plant plant;
    int* outside;

    Orchard(Plant how, int* count) : plant(how), outside(count) { stage[hen].set_data(Hen{}); }

    void tick(Context& ctx) {
        stage.tick(ctx);
        if (ctx.tick() == 3) plant(*this, ctx, ++*outside);
    }
    void draw(Canvas& /*canvas*/) const {}

    const auto& yard() const {
        if constexpr (ListsStage) {
            return stage;
        } else {
            return hen;
        }
    }
    TROUPE_FIELDS(beds, yard())
};

template <class Game, class... Args>
std::string sync_test_of(Args... args) {
    Runner runner(Session({}, nullptr, maker_of<Game>(args...)));
    SyncTest test(runner);
    return error_of([&] {
        for (int tick = 0; tick < 5; ++tick) {
            runner.add_input({});
            test.play();
        }
    });
}

template <bool ListsStage = true>
std::string found_for(typename Orchard<ListsStage>::Plant plant) {
    int count = 2;
    return sync_test_of<Orchard<ListsStage>>(plant, &count);
}

class Sealed {
    [[maybe_unused]] int secret_ = 0;
};

struct Archive {
    std::vector<Sealed> boxes = std::vector<Sealed>(3);

    void tick(Context& /*ctx*/) {}
    void draw(Canvas& /*canvas*/) const {}
};

/// Its stages are in a vector that grows, and no description reaches them.
class Terraces {
public:
    Terraces(std::size_t capacity, double x) : x_(x) { stages_.reserve(capacity); }

    void tick(Context& ctx) {
        for (Stage& stage : stages_) stage.tick(ctx);
        if (!stages_.empty()) stages_.front().spawn({.at = {x_, 0}});
        stages_.emplace_back();
    }
    void draw(Canvas& /*canvas*/) const {}

private:
    std::vector<Stage> stages_;
    double x_;
};

struct Gate {
    int number;

    explicit Gate(int given = 0) : number(given) {}
    static void tick(Context& ctx) { ctx.saves().set("red", 200); }
    static void draw(Canvas& canvas, const Context& ctx) {
        canvas.clear(rgb(ctx.saves().get("red", 0U) << 16));
    }
    TROUPE_FIELDS(number)
};

} // namespace

TEST(SyncTest, NamesAPlantedDifferenceByItsPath) {
    EXPECT_THAT(found_for([](auto& game, Context&, int n) { game.beds[12].water = n; }),
                HasSubstr("in tick 3 the game's state differs from itself: "
                          "test::Orchard<true>.beds[12].water: 3 and 4;"));
    EXPECT_THAT(found_for([](auto&, Context& ctx, int n) { ctx.hit_stop(n); }),
                HasSubstr("Context.stop_left: 3 and 4"));
    EXPECT_THAT(found_for([](auto&, Context&, int) {}), HasSubstr("nothing was thrown"));
}

TEST(SyncTest, NamesADifferenceInAStageWhetherOrNotTheGameListsIt) {
    const auto expect_path = [](auto plant, const std::string& path) {
        EXPECT_THAT(found_for<true>(plant), HasSubstr("Orchard<true>.yard" + path));
        EXPECT_THAT(found_for<false>(plant), HasSubstr(": Stage" + path));
    };
    expect_path([](auto& game, Context&, int n) { game.stage[game.hen].set_data(Hen{n}); },
                ".actors[0].data.eggs: 3 and 4");
    expect_path([](auto& game, Context&, int n) { game.stage.world().add_force(Drag{1.0 * n}); },
                ".world.forces[0].strength: 3 and 4");
    expect_path([](auto& game, Context&, int n) { game.stage.every(n, [](Stage&, Context&) {}); },
                ".timers[1].due: 7 and 8");
    expect_path(
        [](auto& game, Context&, int n) { game.stage[game.hen].set_velocity({1.0 * n, 0}); },
        ".world.bodies[0].velocity.x: 3 and 4");
}

TEST(SyncTest, NamesOnceEachTypeThatItCannotSeeInto) {
    testing::internal::CaptureStderr();
    sync_test_of<Archive>();
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::MatchesRegex("note: --sync-test cannot see into [a-z:]*Sealed;[^\n]*\n"));
}

TEST(Checksum, SeesStagesThatNoDescriptionReachesWhereverTheyHaveMoved) {
    const auto hash_with = [](std::size_t capacity, double x) {
        TestRun<Terraces> run({}, capacity, x);
        run.step(9);
        return run.hash();
    };
    EXPECT_EQ(hash_with(1, 5), hash_with(100, 5));
    EXPECT_NE(hash_with(1, 5), hash_with(1, 6));
}

TEST(Checksum, SeesAScenesFieldsAndTheArgumentsOfOneThatIsStillToCome) {
    TestRun<ScenesFrom<Gate>> first;
    TestRun<ScenesFrom<Gate>> second({}, 1);
    EXPECT_NE(first.hash(), second.hash());
    second->find<Gate>()->number = 0;
    EXPECT_EQ(first.hash(), second.hash());
    first->go<Gate>(1);
    second->go<Gate>(2);
    EXPECT_NE(first.hash(), second.hash());
}

TEST(Draw, ReadsTheSavesInAGameAndInAScene) {
    TestRun<Gate> game;
    TestRun<ScenesFrom<Gate>> scene;
    game.step();
    scene.step();
    EXPECT_EQ(game.frame().at({}), rgb(0xc80000));
    EXPECT_EQ(scene.frame().at({}), rgb(0xc80000));
}

} // namespace troupe::test
