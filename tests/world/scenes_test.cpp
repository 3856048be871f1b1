#include "scene.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <algorithm>

namespace troupe::test {
namespace {

using formats::Node;

std::vector<std::string> scene_names() {
    std::vector<std::string> names;
    for (const auto& entry :
         std::filesystem::directory_iterator(project_file("tests/world/scenes"))) {
        names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

void check(const World& world, const BodyView& body, const Node& wanted) {
    const auto near = [](Vec2 got, Vec2 want) {
        EXPECT_NEAR(got.x, want.x, 0.01);
        EXPECT_NEAR(got.y, want.y, 0.01);
    };
    const Vec2 at = body.position();
    near(at, wanted["at"].pair({wanted["x"].number(at.x), wanted["y"].number(at.y)}));
    near(body.velocity(), wanted["velocity"].pair(body.velocity()));
    EXPECT_EQ(body.crushed(), wanted["crushed"].flag(body.crushed()));
    if (wanted["touched"]) {
        EXPECT_THAT(world.tag_names(body.touched()),
                    testing::UnorderedElementsAreArray(wanted["touched"].texts()));
    }
    if (wanted["sides"]) {
        const auto has = [&](const char* side) {
            return std::ranges::count(wanted["sides"].texts(), side) > 0;
        };
        EXPECT_EQ(body.sides(), (Sides{has("left"), has("right"), has("above"), has("below")}));
    }
}

struct StoredScene : testing::TestWithParam<std::string> {};

} // namespace

TEST_P(StoredScene, GoesAsItExpects) {
    const std::string file = project_file("tests/world/scenes/" + GetParam() + ".json");
    const Node expectations = formats::read_typed_json(file)["expect"];
    tool::Scenario scene(file);
    int checked = 0;
    for (int tick = 1; tick <= scene.ticks(); ++tick) {
        scene.tick();
        for (const Node entry : expectations) {
            const Node when = entry["tick"];
            const Vec2 range = when.is_array() ? when.pair() : Vec2{when.number(), when.number()};
            if (tick < range.x || tick > range.y) continue;
            SCOPED_TRACE(fmt::format("tick {}, {}", tick, entry["body"].text()));
            const auto member = std::ranges::find(scene.members(), entry["body"].text(),
                                                  &tool::Scenario::Member::name);
            check(scene.world(), scene.world()[member->id], entry);
            ++checked;
        }
    }
    EXPECT_GT(checked, 0);
}

INSTANTIATE_TEST_SUITE_P(World, StoredScene, testing::ValuesIn(scene_names()),
                         [](const auto& scene) {
                             std::string name = scene.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

} // namespace troupe::test
