#include "online/party.hpp"

#include <climits>
#include <utility>

namespace troupe::test {
namespace {

TEST(OnlineMotion, AnySticksAndMouseComeThroughAChangeBitForBit) {
    Random random(1);
    const auto one_of = [&](const std::vector<int>& values) {
        return values.at(random.next() % values.size());
    };
    PlayerFrame before;
    for (int i = 0; i < 20'000; ++i) {
        PlayerFrame now = before;
        now.settle();
        for (std::int8_t& axis : now.sticks) {
            if (random.chance(0.3))
                axis = static_cast<std::int8_t>(one_of({0, 0, 0, 0, 0, 0, -128, -127, 1, 127}));
        }
        for (int* place : {&now.mouse.x, &now.mouse.y}) {
            if (random.chance(0.5)) *place = one_of({0, 1, 127, 128, -128, INT_MAX, INT_MIN});
        }
        if (random.chance(0.2)) now.held = now.pressed = {random.next() % 512};
        const std::string change = detail::encode_change(before, {now});
        before.settle();
        ASSERT_EQ(change.empty(), now == before);
        if (!change.empty()) before = detail::decode_change(before, change, {}).value().frame;
        ASSERT_TRUE(before == now) << i;
    }
}

TEST(OnlineMotion, AChangeThatIsCutOffInItsMotionIsPassedOver) {
    EXPECT_FALSE(detail::decode_change({}, "", {}));
    EXPECT_FALSE(detail::decode_change({}, "x", {}));
    EXPECT_FALSE(detail::decode_change({.sticks = {1, 0, 0, 1}}, "xyz", {}));
}

/// Counts the ticks in which a player's stick or mouse has moved.
struct Tracer {
    void tick(Context& ctx) {
        for (std::size_t player = 0; player < places.size(); ++player) {
            const PlayerFrame frame = ctx.input().of(static_cast<int>(player));
            const Point at = frame.mouse + Point{frame.sticks[0], frame.sticks[1]};
            if (std::exchange(places[player], at) != at) ++moves;
        }
    }
    void draw(Canvas& /*canvas*/) const {}

    std::array<Point, 4> places{};
    int moves = 0;

    TROUPE_FIELDS(places, moves)
};

TEST(OnlineMotion, FourWhoMoveInEveryTickOnABadLineLoseNoStepAndTakeUnderEightKilobytesASecond) {
    constexpr int moves = 500;
    for (const std::string mover : {"stick", "mouse"}) {
        SCOPED_TRACE(mover);
        Gathering<Tracer> room(moves + 60);
        for (int player = 0; player < 4; ++player) {
            std::string input;
            for (int move = 0; move < moves; ++move)
                input += fmt::format("{} {} {} {}\n", 30 + move, mover, 30 + move * 7 % 40,
                                     30 + player * 10);
            input += fmt::format("{} {} 100 0\n", 30 + moves, mover);
            room.join(
                input,
                {.flags = {"--players", "4"}, .line = {150ms, 30ms, 0.05}, .frames_a_second = 60});
        }
        Machine& first = room.machines().front();
        room.run_to(first, 100);
        first.bytes_sent = first.bytes_received = 0;
        room.run_for(5s);
        EXPECT_LT(first.bytes_sent, 5 * 8000);
        EXPECT_LT(first.bytes_received, 5 * 8000);
        room.expect_one_ending();
        EXPECT_EQ(first.figures().stalls, 0);
        const Point last{mover == "stick" ? 127 : 100, 0};
        EXPECT_THAT(first.game<Tracer>().places, testing::Each(last));
        // A move that misses its deadline shares a tick with the next.
        EXPECT_GT(first.game<Tracer>().moves, 4 * moves * 85 / 100);
    }
}

} // namespace
} // namespace troupe::test
