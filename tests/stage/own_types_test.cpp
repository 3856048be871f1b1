// A stage holds the game's own types, and asks no more of them than that they copy.
#include "support/expect.hpp"

#include <troupe/stage/stage.hpp>

#include <functional>

namespace troupe::test {
namespace {

struct Fixed {
    const int number;
};

struct Unassignable {
    std::vector<Fixed> items;
    std::function<int()> callback{};

    void operator()(Subjects /*bodies*/, double /*dt*/) const {}
};

} // namespace

TEST(OwnTypes, DataAndForcesThatCannotBeAssignedAreCopiedAndSummed) {
    Stage stage;
    const ActorId id = stage.spawn({}).id();
    stage[id].set_data(Unassignable{{{1}}});
    const auto force = stage.world().add_force(Unassignable{{{2}}});
    Stage other = stage;
    stage[id].data<Unassignable>().items.push_back({3});
    stage.world().force(force).items.push_back({4});
    EXPECT_NE(Hasher().add(stage).value(), Hasher().add(other).value());
    other = stage;
    EXPECT_EQ(other[id].data<Unassignable>().items.back().number, 3);
    EXPECT_EQ(other.world().force(force).items.back().number, 4);
    EXPECT_EQ(Hasher().add(stage).value(), Hasher().add(other).value());
}

TEST(OwnTypes, SlotsThatChangeHandsKeepTheirDataApartAndTakeNoMoreRoom) {
    Stage stage;
    std::vector<ActorId> ids(100);
    std::vector<std::size_t> bytes;
    for (int round = 0; round < 30; ++round) {
        // Each slot holds an int twice, then a double twice, and then nothing twice.
        const auto kind = [&](int i) { return (i + round / 2) % 3; };
        for (int i = 0; i < 100; ++i) {
            if (ids[i]) stage[ids[i]].remove();
            const Actor actor = stage.spawn({});
            ids[i] = actor.id();
            if (kind(i) == 0) actor.set_data(i + round);
            if (kind(i) == 1) actor.set_data(0.5 * i + round);
        }
        for (int i = 0; i < 100; ++i) {
            const int* whole = stage[ids[i]].find_data<int>();
            const double* real = stage[ids[i]].find_data<double>();
            ASSERT_EQ(whole != nullptr ? *whole : -1, kind(i) == 0 ? i + round : -1);
            ASSERT_EQ(real != nullptr ? *real : -1, kind(i) == 1 ? 0.5 * i + round : -1);
        }
        bytes.push_back(heap_bytes_of(stage));
    }
    EXPECT_EQ(bytes[29], bytes[17]);
}

} // namespace troupe::test
