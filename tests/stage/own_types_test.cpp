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

} // namespace troupe::test
