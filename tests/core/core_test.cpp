#include "core/files.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/core/grid.hpp>
#include <troupe/core/names.hpp>
#include <troupe/core/random.hpp>
#include <troupe/core/trig.hpp>

#include <cmath>
#include <numeric>

namespace troupe::test {

TEST(Geometry, RoundingDoesNotDependOnTheSideOfZero) {
    EXPECT_EQ(rounded(Vec2{2.5, -2.5}), (Point{3, -2}));
    EXPECT_EQ(rounded(Vec2{1e300, std::nan("")}), (Point{1'000'000'000, 0}));
    EXPECT_EQ(floor_div(-1, 16), -1);
    EXPECT_EQ(floor_mod(-1, 16), 15);
}

TEST(Geometry, TouchingEdgesDoNotOverlap) {
    EXPECT_FALSE((Rect{0, 0, 8, 8}.overlaps({8, 0, 8, 8})));
    EXPECT_TRUE((Rect{0, 0, 8, 8}.overlaps({7.9, 0, 8, 8})));
    EXPECT_EQ(intersect({0, 0, 8, 8}, {4, 4, 2'147'483'647, 8}), (Area{4, 4, 4, 4}));
}

TEST(FlagNames, RunningOutListsTheNames) {
    FlagNames names("tag");
    for (int i = 0; i < 64; ++i)
        EXPECT_EQ(names.claim("t" + std::to_string(i)), std::uint64_t{1} << i);
    EXPECT_EQ(names.claim("t5"), 32);
    EXPECT_THAT(error_of([&] { names.claim("extra"); }),
                AllOf(HasSubstr("\"extra\""), HasSubstr("\"t63\"")));
}

TEST(Names, ASlipGetsTheNearestNameAndAnythingElseTheChoices) {
    const std::vector<std::string> names{"speed", "sprite", "states"};
    EXPECT_EQ(suggest("spede", names), "; did you mean \"speed\"?");
    EXPECT_EQ(suggest("SPRITE", names), "; did you mean \"sprite\"?");
    EXPECT_EQ(suggest("colour", names), R"(; the choices are "speed", "sprite", "states")");
    EXPECT_EQ(quote("a\nb\x1b"), R"("a\x0ab\x1b")");
}

TEST(Hasher, TakesValuesAndNotTheirRepresentation) {
    EXPECT_EQ(hash_of(0.0), hash_of(-0.0));
    EXPECT_EQ(hash_of(std::int16_t{-3}), hash_of(std::int64_t{-3}));
    EXPECT_NE(Hasher().add(1, 2).value(), Hasher().add(2, 1).value());
    using Text = std::string;
    EXPECT_NE(Hasher().add(Text("ab"), Text("c")).value(),
              Hasher().add(Text("a"), Text("bc")).value());
}

// The first outputs of SplitMix64 from a state of zero, as its authors publish them.
TEST(Random, IsSplitMix64) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xe220a8397b1dcdaf);
    EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4);
}

TEST(Random, CoversARangeEvenlyWithBothEnds) {
    Random random(7);
    std::array<int, 6> counts{};
    for (int i = 0; i < 60'000; ++i) ++counts.at(random.between(-2, 3) + 2);
    EXPECT_THAT(counts, testing::Each(AllOf(testing::Gt(9'600), testing::Lt(10'400))));
    EXPECT_REFUSED(random.between(1, 0), "lower end first");
}

TEST(Random, ShufflesEverythingAndLosesNothing) {
    std::vector<int> order(50);
    std::iota(order.begin(), order.end(), 0);
    std::vector<int> shuffled = order;
    Random(1).shuffle(shuffled);
    EXPECT_NE(shuffled, order);
    EXPECT_THAT(shuffled, testing::UnorderedElementsAreArray(order));
}

TEST(Trig, AgreesWithTheStandardLibrary) {
    Random random(3);
    for (int i = 0; i < 20'000; ++i) {
        const double angle = random.real(-1, 1) * (i % 2 == 0 ? 7 : 1e6);
        ASSERT_NEAR(sine(angle), std::sin(angle), 1e-15) << angle;
        ASSERT_NEAR(cosine(angle), std::cos(angle), 1e-15) << angle;
        const Vec2 v{random.real(-9, 9), random.real(-9, 9)};
        ASSERT_NEAR(angle_of(v), std::atan2(v.y, v.x), 2e-15) << v;
    }
    EXPECT_EQ(direction(0), (Vec2{1, 0}));
    EXPECT_EQ(angle_of({}), 0);
}

TEST(Grid, ACopyDoesNotSeeLaterEdits) {
    Grid<int> grid({-40, -40, 100, 100});
    grid.set({-40, 59}, 1);
    const Grid<int> copy = grid;
    grid.set({-40, 59}, 2);
    grid.set({0, 0}, 3);
    EXPECT_EQ(copy.at({-40, 59}), 1);
    EXPECT_EQ(copy.at({0, 0}), 0);
    EXPECT_EQ(grid.at({60, 0}), 0);
    std::vector<Point> used;
    grid.for_each([&](Point cell, int) { used.push_back(cell); });
    EXPECT_THAT(used, ElementsAre(Point{0, 0}, Point{-40, 59}));
}

TEST(Grid, EachCopyOfALargeOneKeepsItsCellsAfterTheOthersHaveGone) {
    std::vector<Grid<int>> copies{Grid<int>({0, 0, 400, 400})};
    const auto cell_of = [](int i) { return Point{i * 67 % 400, i * 29 % 400}; };
    for (int i = 1; i < 60; ++i) {
        copies.push_back(copies.back());
        copies.back().set(cell_of(i), i);
    }
    for (int age = 0; Grid<int> & copy : copies) {
        for (int i = 1; i < 60; ++i) ASSERT_EQ(copy.at(cell_of(i)), i <= age ? i : 0);
        copy.set(cell_of(age++), -1);
        copy = {};
    }
}

TEST(Files, EachFailureNamesTheFileAndTheCause) {
    const Folder folder;
    folder.write("Art/Hero.png", "x");
    EXPECT_REFUSED(read_file(folder.path("nothing.png")), "nothing.png: no such file");
    EXPECT_REFUSED(read_file(folder.path("art/hero.png")),
                   "Art/Hero.png\" differs only in letter case");
    EXPECT_REFUSED(read_file(folder.path("Art")), "is a folder");
    EXPECT_REFUSED(read_text_file(folder.write("wide.txt", "\xff\xfe!")), "save it as UTF-8");
    EXPECT_REFUSED(write_file("/dev/full", "x"), "no space left");
    EXPECT_EQ(read_text_file(folder.write("marked.txt", "\xef\xbb\xbfhi")), "hi");
}

} // namespace troupe::test
