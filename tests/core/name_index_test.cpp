#include "core/name_index.hpp"
#include "support/expect.hpp"

#include <troupe/core/random.hpp>

#include <map>

namespace troupe::test {

TEST(NameIndex, OffersTheRowsOfANameOldestFirstThroughAnyChanges) {
    using Row = detail::NameIndex::Row;
    detail::NameIndex index;
    std::map<std::string, std::vector<Row>> expected;
    std::vector<std::string> names(300);
    Random random(5);
    for (int i = 0; i < 3000; ++i) {
        const auto row = static_cast<Row>(random.between(0, 299));
        std::erase(expected[names[row]], row);
        names[row] = random.chance(0.3) ? "" : fmt::format("bat {}", random.between(0, i / 20));
        if (names[row].empty()) {
            index.erase(row);
        } else {
            index.set(row, names[row]);
            expected[names[row]].push_back(row);
        }
        const std::string wanted = fmt::format("bat {}", random.between(0, i / 20));
        std::vector<Row> found;
        index.find(wanted, [&](Row each) {
            found.push_back(each);
            return true;
        });
        ASSERT_EQ(found, expected[wanted]) << i;
    }
}

} // namespace troupe::test
