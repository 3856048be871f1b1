#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/core/trig.hpp>
#include <troupe/gfx/canvas.hpp>

#include <cmath>

namespace troupe::test {
namespace {

template <class Draw>
std::string drawn(Size size, Draw draw) {
    Image image(size);
    Canvas canvas(image);
    draw(canvas);
    return text_of(image);
}

std::string styled(std::string_view rows, Size size, const Style& style, Point at = {}) {
    return drawn(size, [&](Canvas& canvas) { canvas.draw(picture_of(rows), at, style); });
}

Color over(Color under, Color source, const Style& style) {
    Image image({1, 1}, under);
    Canvas(image).draw(Image({1, 1}, source), {}, style);
    return image.at({});
}

} // namespace

TEST(Canvas, FlipsTheDiagonalFirst) {
    EXPECT_EQ(styled("rgb w..", {3, 2}, {.flip = {.x = true}}), "bgr ..w");
    EXPECT_EQ(styled("... rgb", {3, 2}, {.flip = {.y = true}}), "rgb ...");
    EXPECT_EQ(styled("rgb w..", {2, 3}, {.flip = {.diagonal = true}}), "rw g. b.");
    EXPECT_EQ(styled("rgb w..", {2, 3}, {.flip = {.x = true, .diagonal = true}}), "wr .g .b");
}

TEST(Canvas, ScalesAndTurnsAboutThePivot) {
    EXPECT_EQ(styled("rg", {5, 2}, {.scale = {2, 2}}), "rrgg. rrgg.");
    EXPECT_EQ(styled("rg", {4, 1}, {.pivot = {2, 0}, .scale = {2, 1}}, {3, 0}), "rgg.");
    EXPECT_EQ(styled("rgb w..", {2, 3}, {.turn = pi / 2}, {2, 0}), "wr .g .b");
    EXPECT_EQ(styled("rg", {2, 1}, {.scale = {-1, 1}}, {2, 0}), "gr");
}

TEST(Canvas, ColoursAPicture) {
    EXPECT_EQ(over(black, {200, 100, 50}, {.tint = {255, 128, 0}}), (Color{200, 50, 0}));
    EXPECT_EQ(over(black, red, {.flash = white.with_alpha(51)}), (Color{255, 51, 51}));
    EXPECT_EQ(over(blue, transparent, {.flash = white}), blue);
    EXPECT_EQ(over(blue, red, {.alpha = 0.2}), (Color{51, 0, 204}));
    EXPECT_EQ(over({200, 10, 0}, {100, 10, 5}, {.blend = Blend::add}), (Color{255, 20, 5}));
    EXPECT_EQ(over({200, 100, 0}, {255, 51, 9}, {.blend = Blend::multiply}), (Color{200, 20, 0}));
    EXPECT_EQ(over(black, white.with_alpha(204), {.blend = Blend::erase}), black.with_alpha(51));
}

TEST(Canvas, SwapsAPaletteAllAtOnceAndCanHideAColour) {
    const Palette palette{{{red, green}, {green, red}, {blue, transparent}}};
    EXPECT_EQ(styled("rgbw", {4, 1}, {.palette = &palette}), "gr.w");
    EXPECT_EQ(over(transparent, red.with_alpha(100), {.palette = &palette}), green.with_alpha(100));
    Image keyed = image_of("mr");
    keyed.make_transparent({255, 0, 255});
    EXPECT_EQ(text_of(keyed), ".r");
}

TEST(Canvas, HasACameraAndAClipThatNest) {
    EXPECT_EQ(drawn({4, 2},
                    [](Canvas& canvas) {
                        Canvas inner =
                            canvas.seen_from({10, 20}).clipped({11, 20, 2, 9}).seen_from({-1, 0});
                        EXPECT_EQ(inner.visible(), (Area{10, 20, 2, 2}));
                        inner.clear(blue);
                        inner.draw(picture_of("rgw"), {9, 21});
                    }),
              ".bb. .gw.");
}

TEST(Canvas, DrawsShapes) {
    EXPECT_EQ(drawn({5, 3}, [](Canvas& c) { c.line({4, 2}, {0, 0}, red); }), "r.... .rr.. ...rr");
    EXPECT_EQ(drawn({4, 3}, [](Canvas& c) { c.rect({0, 0, 4, 3}, red); }), "rrrr r..r rrrr");
    EXPECT_EQ(drawn({5, 5}, [](Canvas& c) { c.circle({2, 2}, 2, red); }),
              ".rrr. r...r r...r r...r .rrr.");
    EXPECT_EQ(drawn({5, 5}, [](Canvas& c) { c.fill_circle({2, 2}, 2, red); }),
              ".rrr. rrrrr rrrrr rrrrr .rrr.");
    EXPECT_EQ(
        drawn({3, 3},
              [](Canvas& c) { c.polygon(std::array<Point, 3>{{{0, 0}, {2, 0}, {0, 2}}}, red); }),
        "rrr rr. r..");
}

TEST(Canvas, PolygonsThatShareAnEdgeNeitherGapNorOverlap) {
    Image image({13, 7});
    Canvas canvas(image);
    const Color glass = red.with_alpha(100);
    canvas.fill_polygon(std::array<Point, 3>{{{0, 0}, {13, 0}, {0, 7}}}, glass);
    EXPECT_TRUE(image.at({0, 0}) == glass && image.at({12, 6}) == transparent);
    canvas.fill_polygon(std::array<Point, 3>{{{13, 7}, {13, 0}, {0, 7}}}, glass);
    EXPECT_TRUE(image == Image({13, 7}, glass));
}

TEST(Canvas, ASeeThroughOutlineIsEven) {
    Image image({80, 24});
    Canvas canvas(image);
    const Color glass = red.with_alpha(100);
    canvas.circle({11, 11}, 10, glass);
    canvas.rect({25, 2, 9, 9}, glass);
    canvas.polygon(std::array<Point, 4>{{{50, 0}, {60, 10}, {50, 20}, {40, 10}}}, glass);
    EXPECT_THAT(image.pixels(), testing::Each(testing::AnyOf(0U, to_pixel(glass))));
}

TEST(Canvas, DrawsANineSlicePanelOfAnySize) {
    const auto panel = [](Size size) {
        return drawn(size, [&](Canvas& c) {
            c.panel(picture_of("rgwr bkkb rggr"), {1, 1, 2, 1}, Area::of({}, size));
        });
    };
    EXPECT_EQ(panel({7, 4}), "rgwgwgr bkkkkkb bkkkkkb rgggggr");
    EXPECT_EQ(panel({2, 2}), "rr rr");
}

TEST(Canvas, DarknessWithALightIsAnImageDrawnIntoAndThenDrawn) {
    Image darkness({5, 1}, black);
    Canvas(darkness).fill_circle({2, 0}, 1, white, Blend::erase);
    EXPECT_EQ(drawn({5, 1},
                    [&](Canvas& canvas) {
                        canvas.clear(green);
                        canvas.draw(darkness, {});
                    }),
              "kgggk");
}

TEST(Canvas, NeverFailsHoweverWildTheNumbers) {
    constexpr int most = std::numeric_limits<int>::max();
    const Picture picture = picture_of("rg bw");
    Image image({8, 8});
    for (const int far : {most, -most - 1}) {
        for (Canvas canvas : {Canvas(image), Canvas(image).seen_from({far, far})}) {
            canvas.draw(picture, {far, 0});
            canvas.line({far, -most}, {most, far}, red);
            canvas.rect({far, far, most, most}, red);
            canvas.circle({far, 0}, most, red);
            canvas.fill_polygon(std::array<Point, 3>{{{far, 0}, {most, most}, {-most, far}}}, red);
            canvas.panel(picture, {1, 1, 1, 1}, {far, far, most, most});
            canvas.text({far, far}, "x\n\xff", {.align = Align::right, .scale = far});
            for (const double wild : {1e300, 0.0, 1e-300, std::nan(""), 1e6}) {
                canvas.draw(picture, {far, 4},
                            {.pivot = {wild, 0}, .scale = {wild, 1}, .turn = wild, .alpha = wild});
            }
        }
    }
    Canvas(image).fill_circle({4, 4}, most, blue);
    EXPECT_TRUE(image == Image({8, 8}, blue));
}

TEST(Picture, KnowsWhatItsAlphaNeeds) {
    using enum Coverage;
    const Picture sheet = picture_of("rr.r..");
    EXPECT_THAT(
        (std::array{sheet.cells({2, 1}, {0, 0}).coverage(), sheet.cells({2, 1}, {1, 0}).coverage(),
                    sheet.cells({2, 1}, {2, 0}).coverage(),
                    Picture(Image({1, 1}, red.with_alpha(254))).coverage()}),
        ElementsAre(opaque, on_or_off, none, soft));
    EXPECT_EQ(sheet.part({5, 0, 9, 9}).size(), (Size{1, 1}));
}

TEST(Image, APngMayBeginWithAnEmptyChunkOfData) {
    Image image({2, 1});
    image.set({1, 0}, rgb(0x123456));
    std::string png = encode_png(image);
    png.insert(png.find("IDAT") - 4, std::string("\0\0\0\0IDAT\x35\xaf\x06\x1e", 12));
    EXPECT_EQ(decode_image(png), image);
}

TEST(Repeating, ASmallPictureGivesThePixelsOfDrawingItOverAndOver) {
    for (const Size size : {Size{1, 1}, {3, 2}, {7, 20}, {20, 5}}) {
        Image art(size);
        for (std::uint32_t i = 0; Pixel & pixel : art.pixels())
            pixel = to_pixel(rgb(++i).with_alpha(200));
        const Picture picture(art);
        const Area area{-4, -3, 150, 41};
        Image got({160, 45}, white);
        Image wanted = got;
        Canvas(got).repeat(picture, area);
        for (int y = area.y; y < area.bottom(); y += size.height) {
            for (int x = area.x; x < area.right(); x += size.width)
                Canvas(wanted).clipped(area).draw(picture, {x, y});
        }
        EXPECT_TRUE(got == wanted) << size.width;
    }
}

} // namespace troupe::test
