#include "app/online/waiting_room.hpp"
#include "online/party.hpp"

namespace troupe::test {
namespace {

TEST(WaitingRoom, AllWhoWaitAreToldHowManyOfTheOpenersNumberHaveCome) {
    Gathering<Party> room(100);
    Machine& opener = room.join("", {.flags = {"--players", "3"}});
    room.run_for(500ms);
    EXPECT_EQ(detail::waiting_heading(opener.status()), "Waiting for players: 1 of 3");
    const Image alone = opener.app().draw(1);
    room.join();
    room.join("", {.flags = {"--watch"}});
    room.run_for(500ms);
    for (Machine& machine : room.machines())
        EXPECT_EQ(detail::waiting_heading(machine.status()), "Waiting for players: 2 of 3");
    EXPECT_FALSE(std::ranges::equal(opener.app().draw(1).pixels(), alone.pixels()));
}

TEST(WaitingRoom, AHostsCodeIsTheAddressThatItListensOn) {
    const std::string address = detail::net::open_host("127.0.0.1:0", 1)->address();
    Gathering<Party> room(100);
    EXPECT_EQ(room.add({.flags = {"--host", address}, .joins = false}).status().code, address);
}

} // namespace
} // namespace troupe::test
