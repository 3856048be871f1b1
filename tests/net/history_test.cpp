#include "net/history.hpp"

#include "support/expect.hpp"

#include <troupe/core/random.hpp>

#include <tuple>

namespace troupe::detail::net {

TEST(NetHistory, AnyEntriesComeBackAsTheyWereThoughTheyArriveAByteAtATime) {
    using Written = std::tuple<Entry::Kind, int, std::int64_t, std::string>;
    Random random(1);
    History history;
    std::vector<Written> written;
    std::array<std::int64_t, max_seats> ticks{};
    for (int i = 0; i < 5000; ++i) {
        history.confirm(history.confirmed() + (random.chance(0.1) ? 1 : 0));
        const int seat = random.between(0, max_seats - 1);
        std::int64_t& tick = ticks[static_cast<std::size_t>(seat)];
        tick += random.chance(0.8) ? 1 : random.between(0, 5 * seat * seat);
        tick = std::clamp(tick, history.confirmed(), history.confirmed() + max_ticks_ahead);
        const auto kind = static_cast<Entry::Kind>(random.between(1, random.chance(0.9) ? 2 : 6));
        const std::string bytes(static_cast<std::size_t>(random.between(0, 10)),
                                static_cast<char>(i));
        history.add({kind, seat, tick, bytes});
        written.emplace_back(kind, seat, tick, bytes);
    }
    std::vector<Written> read;
    HistoryReader reader;
    for (std::size_t size = 0; size <= history.bytes().size(); ++size) {
        const std::int64_t confirmed = reader.confirmed();
        if (const auto entry = reader.next(history.bytes().substr(0, size))) {
            ASSERT_GE(entry->tick, confirmed);
            read.emplace_back(entry->kind, entry->seat, entry->tick, entry->bytes);
        }
    }
    EXPECT_TRUE(read == written);
}

TEST(NetHistory, AnInputInEveryTickHasAHeadOfOneByteAndTheReaderKeepsUpWithWhatIsConfirmed) {
    History history;
    HistoryReader reader;
    for (std::int64_t tick = 0; tick < 1000; ++tick) {
        history.confirm(tick - 5);
        history.add({Entry::Kind::input, 3, tick, "xy"});
        ASSERT_TRUE(reader.next(history.bytes()));
        ASSERT_GE(reader.confirmed(), history.confirmed() - 32);
    }
    EXPECT_LT(history.bytes().size(), 3100U);
}

TEST(NetHistory, ShortEntriesCannotReachPastTheOpenTicksOrBeforeThem) {
    const auto read_all = [](const std::string& bytes) {
        for (HistoryReader reader; reader.next(bytes);) {
        }
    };
    std::string run;
    for (int i = 0; i < max_ticks_ahead; ++i) run += "\x80x";
    read_all(run);
    EXPECT_REFUSED(read_all(run + "\x80x"), "not open");
    EXPECT_REFUSED(read_all("\x09\x02\x05\x01\x80x"), "not open");
}

} // namespace troupe::detail::net
