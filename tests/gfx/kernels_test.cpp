#include "gfx/kernels.hpp"
#include "support/expect.hpp"

#include <troupe/core/random.hpp>
#include <troupe/gfx/canvas.hpp>

#include <hwy/targets.h>

namespace troupe::test {
namespace {

Image noise(Random& random, Size size, Coverage coverage) {
    Image image(size);
    for (Pixel& pixel : image.pixels()) {
        int alpha = random.chance(0.4) ? 0 : 255;
        if (coverage == Coverage::soft && random.chance(0.7)) alpha = random.between(0, 255);
        if (coverage == Coverage::opaque) alpha = 255;
        pixel = to_pixel(rgb(static_cast<std::uint32_t>(random.next()))
                             .with_alpha(static_cast<std::uint8_t>(alpha)));
    }
    return image;
}

Color any_color(Random& random) {
    return rgb(static_cast<std::uint32_t>(random.next()))
        .with_alpha(static_cast<std::uint8_t>(random.between(0, 255)));
}

void compare_with_plain_code(Random& random) {
    const Image source = noise(random, {random.between(1, 45), random.between(1, 4)},
                               static_cast<Coverage>(random.between(1, 3)));
    Image got = noise(random, {50, 4}, Coverage::soft);
    Image wanted = got;
    const Point at{random.between(-10, 20), random.between(-1, 2)};
    Style style{.flip = {random.chance(0.5), random.chance(0.5)}};
    if (random.chance(0.5)) {
        style.tint = any_color(random);
        style.flash = random.chance(0.5) ? any_color(random) : transparent;
        style.blend = static_cast<Blend>(random.between(0, 3));
    }
    const bool fill = random.chance(0.2);
    if (fill) {
        Canvas(got).fill_rect(Area::of(at, source.size()), style.tint, style.blend);
    } else {
        Canvas(got).draw(Picture(source), at, style);
    }

    const auto [width, height] = source.size();
    const Area shown = intersect(Area::of(at, source.size()), wanted.area());
    for (int y = shown.y; y < shown.bottom(); ++y) {
        for (int x = shown.x; x < shown.right(); ++x) {
            const Point from = Point{x, y} - at;
            const Pixel pixel =
                source.row(style.flip.y ? height - 1 - from.y
                                        : from.y)[style.flip.x ? width - 1 - from.x : from.x];
            const Pixel color =
                fill ? to_pixel(style.tint) : detail::shaded(pixel, detail::paint_of(style));
            wanted.row(y)[x] = detail::blended(color, wanted.row(y)[x], style.blend);
        }
    }
    ASSERT_TRUE(got == wanted);
}

} // namespace

TEST(Kernels, EachTargetGivesThePixelsOfThePlainCode) {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    EXPECT_FALSE(targets.empty());
    for (const auto target : targets) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        Random random(1);
        for (int i = 0; i < 1500 && !HasFailure(); ++i) compare_with_plain_code(random);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Kernels, ThePlainCodeRoundsToNearestAndLosesNothingOnTheWayToAFile) {
    for (unsigned a = 0; a < 256; ++a) {
        for (unsigned b = 0; b < 256; ++b) {
            ASSERT_EQ(multiply(a, b), (a * b + 127) / 255);
            const Pixel pixel = to_pixel(rgb(b).with_alpha(static_cast<std::uint8_t>(a)));
            ASSERT_EQ(to_pixel(to_color(pixel)), pixel);
        }
    }
}

} // namespace troupe::test
