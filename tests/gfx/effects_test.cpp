#include "support/allocations.hpp"
#include "support/expect.hpp"

#include <troupe/core/random.hpp>
#include <troupe/gfx/effects.hpp>

#include <hwy/targets.h>

namespace troupe::test {
namespace {

struct CanvasEffects : testing::Test {
    template <class Effect>
    static Image with(Image image, const Effect& effect) {
        Canvas(image).apply(effect);
        return image;
    }
    static Image speckled(Size size) {
        Random random(7);
        Image image(size);
        for (Pixel& pixel : image.pixels()) {
            const int alpha = random.chance(0.6) ? 255 : std::max(random.between(-255, 255), 0);
            pixel = to_pixel(rgb(static_cast<std::uint32_t>(random.next()))
                                 .with_alpha(static_cast<std::uint8_t>(alpha)));
        }
        return image;
    }
    static Image spot(Color color, Color around) {
        Image image({21, 21}, around);
        image.set({10, 10}, color);
        return image;
    }
    template <class Visit>
    void for_each_effect(Visit visit) const {
        visit(table);
        visit(table.mixed(0.3));
        visit(effects::Blur{5});
        visit(effects::Blur{1'000'000});
        visit(effects::Bloom{.strength = 3});
        visit(effects::Wave{.phase = 0.3, .amplitude = 90});
        visit(effects::Pixelate{3});
        visit(effects::Outline{.color = white});
    }

    const effects::ColorTable table{[](Color c) { return Color{c.g, c.b, c.r}; }};
};

} // namespace

TEST_F(CanvasEffects, EachGivesTheSamePixelsOnEveryTargetAndKeepsToItsArea) {
    const Image before = speckled({83, 12});
    for (const Area area : {Area{3, 2, 71, 9}, Area{80, 11, 9, 9}, Area{-9, 0, 5, 5}}) {
        for_each_effect([&](const auto& effect) {
            const Area inside = intersect(area, before.area());
            Image part(inside.size());
            Canvas(part).draw(before, -inside.corner());
            Canvas(part).seen_from(inside.corner()).apply(effect);
            Image wanted = before;
            Canvas(wanted).clipped(area).clear();
            Canvas(wanted).draw(part, inside.corner());
            for (const auto target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                Image got = before;
                Canvas(got).apply(effect, area);
                EXPECT_TRUE(got == wanted) << hwy::TargetName(target);
            }
            hwy::SetSupportedTargetsForTest(0);
        });
    }
}

TEST_F(CanvasEffects, NoneAllocatesAfterItsFirstFrame) {
    Image image = speckled({40, 20});
    for_each_effect([&](const auto& effect) {
        Canvas(image).apply(effect);
        const std::size_t before = allocations();
        Canvas(image).apply(effect);
        EXPECT_EQ(allocations(), before);
    });
}

TEST_F(CanvasEffects, ABlurSpreadsEvenlyAsFarAsItsRadiusAndLeavesAPlainColourAlone) {
    const Image blurred = with(spot(white, black), effects::Blur{3});
    for (int x = 0; x <= 3; ++x) {
        EXPECT_NEAR(blurred.at({10 + x, 10}).r, 255 * (4 - x) / 64.0, 1);
        EXPECT_EQ(blurred.at({10 + x, 10}), blurred.at({10 - x, 10}));
        EXPECT_NEAR(blurred.at({10, 10 - x}).r, 255 * (4 - x) / 64.0, 1);
    }
    EXPECT_EQ(blurred.at({14, 10}), black);
    const Image plain({9, 9}, rgb(0x3791c5));
    EXPECT_TRUE(with(plain, effects::Blur{20}) == plain);
}

TEST_F(CanvasEffects, OnlyWhatIsBrightBlooms) {
    const Image dim = spot(rgb(0x909090), rgb(0x202020));
    EXPECT_TRUE(with(dim, effects::Bloom{}) == dim);
    const Color beside = with(spot(rgb(0xff9000), black), effects::Bloom{.radius = 1}).at({11, 10});
    EXPECT_EQ(beside, rgb(0x200000));
}

TEST_F(CanvasEffects, ATableChangesColoursAndKeepsAlpha) {
    const auto changed = [](Color color, const effects::ColorTable& by) {
        return with(Image({1, 1}, color), by).at({});
    };
    EXPECT_EQ(changed(rgb(0xff0000), table), rgb(0x0000ff));
    EXPECT_EQ(changed({255, 0, 0, 100}, table), (Color{0, 0, 255, 100}));
    EXPECT_EQ(changed(rgb(0xff0000), table.mixed(0.5)), rgb(0x7f007f));
    EXPECT_EQ(changed(rgb(0x405060), effects::ColorTable::nearest({white, rgb(0x313233)})),
              rgb(0x313233));
    EXPECT_EQ(changed(white, effects::ColorTable::ramp({black, rgb(0x123456)})), rgb(0x123456));

    Image strip({4, 2});
    for (int i = 0; i < 8; ++i)
        strip.set({i % 4, i / 4}, rgb((i & 1) * 0xff0000 + i / 4 * 0xff00 + (i >> 1 & 1) * 0xff));
    EXPECT_EQ(changed(rgb(0x55aaff), effects::ColorTable(Picture(strip))), rgb(0x55aaff));
    EXPECT_REFUSED(effects::ColorTable(Picture(Image({5, 2}))), "such as 256x16");
    EXPECT_REFUSED(effects::ColorTable::ramp({}), "at least one");
}

TEST_F(CanvasEffects, WavesSquaresOutlinesAndRowsLieWhereTheCanvasSays) {
    const Image dot = spot(white, transparent);
    EXPECT_EQ(with(dot, effects::Wave{.amplitude = 3, .length = 40}).at({13, 10}), white);
    EXPECT_EQ(with(dot, effects::Wave{.phase = 0.5, .length = 40}).at({8, 10}), white);
    const Image squares = with(dot, effects::Pixelate{4});
    EXPECT_EQ(std::ranges::count(squares.pixels(), to_pixel(white)), 16);
    EXPECT_TRUE(squares.at({8, 8}) == white && squares.at({11, 11}) == white);
    const Image outlined = with(dot, effects::Outline{});
    EXPECT_EQ(std::ranges::count(outlined.pixels(), to_pixel(black)), 4);
    EXPECT_TRUE(outlined.at({10, 10}) == white && outlined.at({10, 11}) == black);

    Image image({4, 4});
    std::vector<Point> starts;
    Canvas(image).seen_from({10, 20}).apply(
        [&](std::span<Pixel> row, Point at) { starts.insert(starts.end(), row.size(), at); },
        {13, 22, 9, 9});
    EXPECT_EQ(starts, (std::vector<Point>{{13, 22}, {13, 23}}));
}

} // namespace troupe::test
