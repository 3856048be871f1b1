#include "gfx/kernels.hpp"
#include "gfx/palette.hpp"
#include "support/expect.hpp"

#include <troupe/core/random.hpp>
#include <troupe/core/trig.hpp>
#include <troupe/gfx/canvas.hpp>

#include <hwy/targets.h>

#include <array>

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
        style.tint = random.chance(0.5) ? any_color(random) : any_color(random).with_alpha(255);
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

void compare_piled_with_one_by_one(Random& random) {
    const Size usual{random.between(1, 35), random.between(1, 4)};
    std::array<Picture, 8> pictures;
    std::vector<Placed> placed;
    Point at;
    for (Picture& picture : pictures) {
        const auto coverage = static_cast<Coverage>(random.chance(0.6) ? 2 : random.between(1, 3));
        const bool begins = placed.empty() || random.chance(0.15);
        picture = Picture(noise(random, random.chance(0.9) ? usual : Size{9, 3},
                                begins ? Coverage::opaque : coverage));
        if (begins) at = {random.between(-10, 30), random.between(-2, 3)};
        placed.push_back(
            {random.chance(0.95) ? &picture : nullptr, at, random.chance(0.1), random.chance(0.1)});
    }
    Image got = noise(random, {50, 5}, Coverage::soft);
    Image wanted = got;
    Canvas(got).seen_from({2, -1}).draw(placed);
    for (const Placed& each : placed) Canvas(wanted).seen_from({2, -1}).draw({&each, 1});
    ASSERT_TRUE(got == wanted);
}

void compare_with_plain_sampling(Random& random) {
    Image sheet = noise(random, {24, 24}, static_cast<Coverage>(random.between(1, 3)));
    const Area ink{random.between(0, 6), random.between(0, 6), random.between(8, 24),
                   random.between(8, 24)};
    for (int i = 0; i < 24 * 24; ++i) {
        if (!ink.contains({i % 24, i / 24})) sheet.set({i % 24, i / 24}, transparent);
    }
    const Size size{random.between(1, 22), random.between(1, 22)};
    const Picture picture = Picture(sheet).part(Area::of({2, 2}, size));
    Palette palette;
    for (int i = 0; i < 20; ++i) palette.swaps.push_back({sheet.at({i, i}), any_color(random)});
    const Style style{
        .flip = {random.chance(0.3), random.chance(0.3), random.chance(0.3)},
        .pivot = {random.real(0, 9), random.real(0, 9)},
        .scale = {random.real(0.3, 3) * (random.chance(0.3) ? -1 : 1), random.real(0.3, 3)},
        .turn = random.chance(0.5) ? random.real(-4, 4) : 0,
        .palette = random.chance(0.3) ? &palette : nullptr,
        .flash = random.chance(0.3) ? any_color(random) : transparent,
        .blend = static_cast<Blend>(std::max(random.between(-3, 3), 0))};
    const Image under = noise(random, {37, 35}, Coverage::soft);
    Image got = under;
    const Vec2 at{random.real(0, 37), random.real(0, 35)};
    if (random.chance(0.7)) {
        Canvas(got).draw_exact(picture, at, style);
    } else { // with a clip of one pixel, which is too small for the picture's variant to be made
        for (int i = 0; i < 37 * 35; ++i)
            Canvas(got).clipped({i % 37, i / 37, 1, 1}).draw_exact(picture, at, style);
    }

    for (int i = 0; i < 37 * 35; ++i) {
        const Point to{i % 37, i / 37};
        const Vec2 arm = rotated(to_vec(to) + Vec2{0.5, 0.5} - at, -style.turn);
        Vec2 from = Vec2{arm.x / style.scale.x, arm.y / style.scale.y} + style.pivot;
        const Vec2 flipped = to_vec(style.flip.diagonal ? Size{size.height, size.width} : size);
        if (style.flip.x) from.x = flipped.x - from.x;
        if (style.flip.y) from.y = flipped.y - from.y;
        if (style.flip.diagonal) from = {from.y, from.x};
        const Point cell = rounded(from - Vec2{0.5, 0.5});
        if (cell != rounded(from - Vec2{0.501, 0.501}) ||
            cell != rounded(from - Vec2{0.499, 0.499}))
            continue; // too near an edge to call
        Pixel pixel = Area::of({}, size).contains(cell) ? sheet.row(cell.y + 2)[cell.x + 2] : 0;
        if (style.palette != nullptr) pixel = detail::swapped(pixel, palette);
        ASSERT_EQ(got.row(to.y)[to.x],
                  detail::blended(detail::shaded(pixel, detail::paint_of(style)),
                                  under.row(to.y)[to.x], style.blend));
    }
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
        for (int i = 0; i < 300 && !HasFailure(); ++i) compare_piled_with_one_by_one(random);
        for (int i = 0; i < 150 && !HasFailure(); ++i) compare_with_plain_sampling(random);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Kernels, AClipChangesNoPixelInsideIt) {
    Random random(2);
    const Picture picture(noise(random, {7, 5}, Coverage::soft));
    for (int i = 0; i < 1400; ++i) {
        const auto anywhere = [&] {
            return Point{random.between(-20, 60), random.between(-20, 60)};
        };
        const std::array corners{anywhere(), anywhere(), anywhere()};
        const Point at = corners[0];
        const int size = random.between(1, 20);
        const Style turned{.pivot = to_vec(corners[1]) / 8,
                           .scale = {size / 2.0, 0.7},
                           .turn = i % 3 * pi / 2 + i % 4};
        const auto draw = [&](Canvas canvas) {
            switch (i % 7) {
            case 0: return canvas.line(at, corners[1], white);
            case 1: return canvas.circle(at, size, white);
            case 2: return canvas.fill_polygon(corners, white);
            case 3: return canvas.panel(picture, {2, 1, 3, 2}, Area::of(at, {size, 21 - size}));
            case 4: return canvas.draw(picture, at, turned);
            default:
                canvas.text(at - Point{20, 20}, "Wj#\n|_g",
                            {.scale = 1 + size % 3,
                             .shadow = rgb(0x808080),
                             .outline = i % 2 == 0 ? black : transparent});
            }
        };
        Image wanted({40, 40});
        draw(Canvas(wanted));
        Image got({40, 40});
        for (int part = 0; part < 16; ++part)
            draw(Canvas(got).clipped({part % 4 * 10, part / 4 * 10, 10, 10}));
        ASSERT_TRUE(got == wanted) << i;
    }
}

// A strip of fewer than four pixels is gathered, and a wider one may be drawn by windows.
TEST(Kernels, ALargeTurnedPictureIsTheSameInThinStripsAsWhole) {
    Random random(3);
    const Picture picture(noise(random, {290, 140}, Coverage::soft));
    for (int i = 0; i < 12; ++i) {
        const Style style{.flip = {i % 2 == 0, i % 3 == 0, i % 5 == 0},
                          .pivot = {100, 70},
                          .scale = {random.real(0.6, 2), random.real(0.6, 2)},
                          .turn = i * pi / 4 + (i > 7 ? 0.3 : 0)};
        Image whole({301, 270});
        Canvas(whole).draw(picture, {150, 135}, style);
        Image strips(whole.size());
        for (int x = 0; x < 301; x += 3)
            Canvas(strips).clipped({x, 0, 3, 270}).draw(picture, {150, 135}, style);
        ASSERT_FALSE(whole == Image(whole.size()));
        ASSERT_TRUE(whole == strips) << i;
    }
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
