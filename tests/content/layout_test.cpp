#include "support/expect.hpp"

#include <troupe/content/layout.hpp>

namespace troupe::test {

TEST(Layout, PutsCellsWhereTiledDoes) {
    const Layout isometric{.orientation = Orientation::isometric, .tile = {64, 32}, .rows = 10};
    EXPECT_EQ(isometric.corner_of({3, 1}), (Point{352, 64}));
    EXPECT_EQ(isometric.pixels_of({0, 0, 4, 10}), (Area{0, 0, 448, 224}));
    const Layout staggered{.orientation = Orientation::staggered, .tile = {65, 33}};
    EXPECT_EQ(staggered.corner_of({2, -1}), (Point{160, -16}));
    const Layout hexagonal{.orientation = Orientation::hexagonal,
                           .tile = {32, 28},
                           .stagger_x = true,
                           .stagger_even = true,
                           .hex_side = 16};
    EXPECT_EQ(hexagonal.corner_of({2, 1}), (Point{48, 42}));
    EXPECT_EQ(hexagonal.pixels_of({0, 0, 3, 2}), (Area{0, 0, 80, 70}));
}

TEST(Layout, FindsTheCellOfEveryPointInsideItsShape) {
    for (int variant = 0; variant < 16; ++variant) {
        const Layout layout{.orientation = static_cast<Orientation>(variant / 4),
                            .tile = {32, 24},
                            .rows = 5,
                            .stagger_x = variant % 2 == 1,
                            .stagger_even = variant % 4 >= 2,
                            .hex_side = 12};
        for (int y = -3; y < 4; ++y) {
            for (int x = -3; x < 4; ++x) {
                // Just inside the four points of the diamond that every shape contains.
                for (const Vec2 step :
                     {Vec2{}, {15, 0}, {-15, 0}, {0, 11}, {0, -11}, {7, 5}, {-7, -5}}) {
                    ASSERT_EQ(layout.cell_at(layout.center_of({x, y}) + step), (Point{x, y}))
                        << variant << step;
                }
            }
        }
    }
}

TEST(Layout, AHexagonOfOddWidthKeepsItIfItsSideIsOddToo) {
    const Layout layout{
        .orientation = Orientation::hexagonal, .tile = {15, 16}, .stagger_x = true, .hex_side = 7};
    EXPECT_EQ(layout.corner_of({2, 0}), (Point{22, 0}));
    EXPECT_EQ(layout.pixels_of({0, 0, 5, 1}).width, 59);
}

} // namespace troupe::test
