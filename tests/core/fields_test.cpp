// One description of a type, and those that read it.
#include "support/expect.hpp"

#include <troupe/core/encoding.hpp>
#include <troupe/world/world.hpp>

#include <bitset>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <unordered_map>

namespace troupe::test {
namespace {

enum class Season : std::uint8_t { spring, summer };

struct Plot {
    int water = 0;
    std::optional<std::string> crop{};
    std::vector<Vec2> stones{};

    bool operator==(const Plot&) const = default;
    TROUPE_FIELDS(water, crop, stones)
};

struct Farm {
    int gold = 0;
    std::vector<Plot> plots;
    std::map<std::string, std::vector<int>> prices;
    std::optional<Season> season;
    std::vector<std::map<int, Plot>> history;

    bool operator==(const Farm&) const = default;
    TROUPE_FIELDS(gold, plots, prices, season, history)
};

Farm some_farm() {
    Farm farm{.gold = -7, .plots = {}, .prices = {{"leek", {3, 4}}}, .season = {}, .history = {}};
    for (int i = 0; i < 13; ++i) farm.plots.push_back({i % 9, "kale", {{0.5, 1.0 * i}}});
    farm.history = {{{3, farm.plots[2]}}};
    farm.season = Season::summer;
    return farm;
}

template <class T>
std::string difference(const T& a, const T& b) {
    return first_difference(Value::of(a), Value::of(b), name_of(typeid(T))).value_or("none");
}

template <class T>
std::vector<std::string> unseen_in(const T& value) {
    Hasher::Survey survey;
    Hasher(&survey).add(value);
    std::vector<std::string> names;
    names.reserve(survey.unseen.size());
    for (const std::type_info* type : survey.unseen) names.push_back(name_of(*type));
    return names;
}

class Closed {
public:
    explicit Closed(int number = 0) : number_(number) {}
    int number() const { return number_; }

private:
    int number_;
};

} // namespace

TEST(Fields, ADifferenceIsNamedByItsPath) {
    const Farm farm = some_farm();
    const auto after = [&](auto change) {
        Farm other = farm;
        change(other);
        return difference(farm, other);
    };
    EXPECT_EQ(after([](Farm&) {}), "none");
    EXPECT_EQ(after([](Farm& f) { f.plots[12].water = 4; }), "test::Farm.plots[12].water: 3 and 4");
    EXPECT_EQ(after([](Farm& f) { f.plots[1].stones[0].x = 0.1; }),
              "test::Farm.plots[1].stones[0].x: 0.5 and 0.1");
    EXPECT_EQ(after([](Farm& f) { f.plots[0].crop.reset(); }),
              "test::Farm.plots[0].crop: \"kale\" and nothing");
    EXPECT_EQ(after([](Farm& f) { f.prices["leek"].push_back(-1); }),
              "test::Farm.prices[\"leek\"][2]: nothing and -1");
    EXPECT_EQ(after([](Farm& f) { f.prices["bean"] = {1}; }),
              "test::Farm.prices[\"bean\"]: nothing and [1]");
}

TEST(Fields, ABodyAndAForceAreNamedByTheirPaths) {
    struct Magnet {
        double pull = 1;
        void operator()(Subjects /*bodies*/, double /*dt*/) const {}
    };
    World world;
    world.spawn({});
    const BodyId id = world.spawn({.size = {4, 4}});
    const auto wind = world.add_force(Wind{});
    const auto magnet = world.add_force(Magnet{});
    World other = world;
    other[id].set_velocity({0, 2.5});
    EXPECT_EQ(difference(world, other), "World.bodies[1].velocity.y: 0 and 2.5");
    other.force(magnet).pull = 2;
    EXPECT_EQ(difference(world, other), "World.forces[1][0]: 1 and 2");
    other.force(wind).gust = 3;
    EXPECT_EQ(difference(world, other), "World.forces[0].gust: 0 and 3");
}

TEST(Fields, EveryMemberOfAPlainAggregateIsSummed) {
    struct Inner {
        bool flag = false;
        int bits : 4 = 0;
    };
    struct Plain {
        int cooldowns[3]{}; // NOLINT(*-c-arrays): as users write them
        std::optional<int> target;
        Random random{1};
        std::string name;
        Inner inner;
        std::variant<int, Vec2> goal;
        std::array<double, 2> pair{};
        void (*callback)() = nullptr;
    };
    const std::vector<std::function<void(Plain&)>> changes{[](Plain&) {},
                                                           [](Plain& p) { p.cooldowns[2] = 1; },
                                                           [](Plain& p) { p.target = 0; },
                                                           [](Plain& p) { p.random.next(); },
                                                           [](Plain& p) { p.name = "a"; },
                                                           [](Plain& p) { p.inner.flag = true; },
                                                           [](Plain& p) { p.inner.bits = 1; },
                                                           [](Plain& p) { p.goal = Vec2{}; },
                                                           [](Plain& p) { p.pair[1] = 1; }};
    std::set<std::uint64_t> sums;
    for (const auto& change : changes) {
        Plain plain;
        change(plain);
        sums.insert(Hasher().add(plain).value());
    }
    EXPECT_EQ(sums.size(), changes.size());
    EXPECT_THAT(unseen_in(Plain{}), testing::IsEmpty());
}

TEST(Fields, WhatCannotBeSeenIntoStillCompilesAndIsNamed) {
    struct WithUnion {
        int kind;
        union {
            int whole;
            double real;
        };
    };
    struct Derived : Closed {
        int more = 0;
    };
    struct Holder {
        std::vector<Closed> closed{Closed(1), Closed(2)};
        std::shared_ptr<const Closed> asset;
        int* pointer = nullptr;
        std::filesystem::path path = "a/b";
    };
    EXPECT_THAT(unseen_in(Holder{}),
                testing::ElementsAre("test::Closed", "int*", HasSubstr("path")));
    EXPECT_THAT(unseen_in(WithUnion{}), testing::SizeIs(1));
    EXPECT_THAT(unseen_in(Derived{Closed(), 1}), testing::SizeIs(1));
}

TEST(Fields, TheOrderOfAnUnorderedContainerIsNoPartOfItsChecksum) {
    std::unordered_map<int, int> a;
    std::unordered_map<int, int> b(1000);
    for (int i = 0; i < 50; ++i) {
        a[i] = i;
        b[49 - i] = 49 - i;
    }
    EXPECT_EQ(Hasher().add(a).value(), Hasher().add(b).value());
    std::swap(b[1], b[2]);
    EXPECT_NE(Hasher().add(a).value(), Hasher().add(b).value());
}

TEST(Fields, TheMeasureOfAValueIsWhatItsCopyAllocates) {
    Farm farm;
    farm.plots.assign(100, {.stones = std::vector<Vec2>(10)});
    EXPECT_EQ(heap_bytes_of(farm), 100 * (sizeof(Plot) + 10 * sizeof(Vec2)));
    World world;
    for (int i = 0; i < 10'000; ++i) world.spawn({});
    EXPECT_NEAR(static_cast<double>(heap_bytes_of(world)), 10'000 * 120, 10'000);
}

TEST(Fields, AnOutlineOpensWhatDoesNotFitOnALine) {
    const Plot plot{2, "kale", {{1, 2}, {3, 4}, {5, 6}}};
    EXPECT_THAT(outline(Value::of(plot), 9, 24),
                testing::ElementsAre("water: 2", "crop: \"kale\"", "stones", " [0]: {x: 1, y: 2}",
                                     " [1]: {x: 3, y: 4}", " [2]: {x: 5, y: 6}"));
    EXPECT_THAT(outline(Value::of(plot), 4, 24),
                testing::ElementsAre("water: 2", "crop: \"kale\"", "stones: [{x: 1, y: 2}..."));
}

TEST(Encoding, EveryKindOfFieldComesBackAsItWas) {
    struct All {
        std::uint64_t big = 0;
        std::int64_t low = 0;
        char letter = 0;
        float small = 0;
        std::array<bool, 2> flags{};
        std::vector<bool> bits;
        std::bitset<70> seen;
        std::set<std::string> names;
        std::deque<std::pair<int, Color>> pairs;
        std::queue<int> queue;
        std::unordered_map<std::string, std::optional<int>> maybe;
        std::variant<std::monostate, int, Plot> either;
        Random random;
        Farm farm;

        bool operator==(const All&) const = default;
        TROUPE_FIELDS(big, low, letter, small, flags, bits, seen, names, pairs, queue, maybe,
                      either, random, farm)
    };
    All all{~0ULL,
            std::numeric_limits<std::int64_t>::min(),
            '\xe9',
            0.25F,
            {false, true},
            {true, false},
            5,
            {"é", ""},
            {{1, white}},
            {},
            {{"a", 1}, {"b", {}}},
            Plot{4},
            Random(9),
            some_farm()};
    all.queue.push(3);
    all.queue.push(4);
    EXPECT_TRUE(decode<All>(encode(all), "all") == all);
}

TEST(Encoding, ALaterTypeMayGainLoseAndReorderFields) {
    struct LaterPlot {
        std::vector<Vec2> stones;
        int weeds = 5;
        double water = 0;
        TROUPE_FIELDS(stones, weeds, water)
    };
    struct LaterFarm {
        std::optional<Season> season;
        std::string name = "Low Acre";
        std::vector<LaterPlot> plots;
        std::optional<int> gold;
        TROUPE_FIELDS(season, name, plots, gold)
    };
    const auto later = decode<LaterFarm>(encode(some_farm()), "farm");
    EXPECT_EQ(later.gold, -7);
    EXPECT_EQ(later.name, "Low Acre");
    EXPECT_EQ(later.season, Season::summer);
    ASSERT_EQ(later.plots.size(), 13U);
    EXPECT_EQ(later.plots[12].water, 3);
    EXPECT_EQ(later.plots[12].weeds, 5);
    EXPECT_THAT(later.plots[12].stones, testing::ElementsAre(Vec2{0.5, 12}));
}

TEST(Encoding, AFieldOfAnotherTypeIsRefusedWithItsPath) {
    struct WrongPlot {
        std::string water;
        TROUPE_FIELDS(water)
    };
    struct WrongFarm {
        std::vector<WrongPlot> plots;
        TROUPE_FIELDS(plots)
    };
    struct NarrowFarm {
        std::map<std::string, std::vector<bool>> prices;
        TROUPE_FIELDS(prices)
    };
    const std::string bytes = encode(some_farm());
    EXPECT_THAT(
        [&] { decode<WrongFarm>(bytes, "farm"); },
        testing::ThrowsMessage<Error>("farm.plots[0].water: holds a whole number, not text"));
    EXPECT_THAT([&] { decode<NarrowFarm>(bytes, "farm"); },
                testing::ThrowsMessage<Error>(
                    "farm.prices[\"leek\"][0]: holds 3, which its type has no room for"));
}

TEST(Encoding, DamagedBytesGiveAnErrorWithAPathOrAValueAndNothingElse) {
    const std::string bytes = encode(some_farm());
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_THAT([&] { decode<Farm>(bytes.substr(0, length), "farm"); },
                    testing::ThrowsMessage<Error>(testing::StartsWith("farm")));
    }
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::string damaged = bytes;
        damaged[random.next() % bytes.size()] = static_cast<char>(random.next());
        try {
            decode<Farm>(damaged, "farm");
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

} // namespace troupe::test
