#include "app/save_changes.hpp"
#include "support/allocations.hpp"
#include "support/expect.hpp"

#include <troupe/core/random.hpp>

namespace troupe::test {

TEST(SaveTable, EachCopyKeepsItsOwnValuesAndTheChangesBetweenTwoLeadFromOneToTheOther) {
    using Model = std::map<std::string, Saves::Stored>;
    std::vector<std::pair<Saves, Model>> copies;
    Saves saves;
    Model model;
    Random random(2);
    for (int i = 0; i < 4000; ++i) {
        const std::string key = std::to_string(random.between(0, 400));
        if (random.chance(0.01)) {
            saves.clear(key);
            std::erase_if(model, [&](const auto& entry) { return entry.first.starts_with(key); });
        } else if (random.chance(i < 3000 ? 0.3 : 0.9)) {
            saves.erase(key);
            model.erase(key);
        } else {
            saves.set(key, i % 3);
            model[key] = std::int64_t{i % 3};
        }
        if (random.chance(0.03)) copies.emplace_back(saves, model);
    }
    for (const auto& [copy, expected] : copies) {
        ASSERT_EQ(copy.all().size(), expected.size());
        ASSERT_TRUE(std::equal(expected.begin(), expected.end(), copy.all().begin()));
        const Saves& other = copies.at(random.next() % copies.size()).first;
        detail::SaveChanges changes;
        changes.add(other, copy);
        ASSERT_TRUE(changes.applied_to(other).all() == copy.all());
    }
}

TEST(SaveTable, OneChangeToACopyOfManyValuesCopiesAndComparesFewOfThem) {
    Saves before;
    for (int i = 0; i < 5000; ++i) before.set(fmt::format("{:04}", i), i);
    const std::size_t start = allocations();
    Saves after = before;
    after.set("1234", -1);
    after.erase("4321");
    after.set("2500 and a half", 0);
    EXPECT_LT(allocations() - start, 60);
    std::vector<std::string> changed;
    after.all().for_each_change(before.all(),
                                [&](const std::string& key, auto) { changed.push_back(key); });
    EXPECT_THAT(changed, ElementsAre("1234", "2500 and a half", "4321"));
}

TEST(SaveTable, CanBeChangedWhileItIsWalked) {
    Saves saves;
    for (const char* key : {"a", "b", "c"}) saves.set(key, 1);
    for (const auto& [key, value] : saves.all()) {
        saves.erase(key);
        saves.put("old " + key, value);
    }
    EXPECT_EQ(saves.all().size(), 3);
    EXPECT_EQ(saves.get("old c", 0), 1);
}

} // namespace troupe::test
