// Zooms, clips and filters change where a stage is drawn, and not how.
#include "stage/cast.hpp"

#include <troupe/core/trig.hpp>

namespace troupe::test {
namespace {

using Compositing = Cast;

Image noise(Size size, Random& random, bool opaque) {
    Image image(size);
    const auto byte = [&] { return static_cast<std::uint8_t>(random.real(0, 256)); };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            image.set({x, y}, {byte(), byte(), byte(), opaque ? std::uint8_t{255} : byte()});
    }
    return image;
}

} // namespace

TEST_F(Compositing, EveryBlendMeetsWhatIsUnderItAtEveryZoom) {
    Random random(1);
    const Image under = noise({48, 48}, random, true);
    const Picture floor(noise({8, 8}, random, true));
    const Picture light(noise({8, 8}, random, false));
    stage.spawn({.at = {0, 0}, .picture = floor});
    const Actor actor = stage.spawn({.at = {4, 4}, .picture = light});
    actor.hooks().render = [](ActorView self, Canvas& canvas, Point at) {
        defaults::render(self, canvas, at);
        canvas.fill_rect({12, 0, 4, 4}, {200, 90, 40, 128}, self.look().blend);
    };
    for (const Blend blend : {Blend::normal, Blend::add, Blend::multiply, Blend::erase}) {
        for (const double zoom : {0.5, 1.0, 1.5, 2.0, 3.0}) {
            const Flip flip{.x = zoom > 1, .diagonal = zoom > 2};
            actor.look() = {.flip = flip, .blend = blend};
            stage.camera().zoom = zoom;
            Image frame = under;
            Canvas canvas(frame);
            stage.draw(canvas);

            Image expected = under;
            Canvas by_hand(expected);
            const int four = rounded(4 * zoom);
            by_hand.draw(floor, {}, {.scale = {zoom, zoom}});
            by_hand.draw(light, {four, four},
                         {.flip = flip, .scale = {zoom, zoom}, .blend = blend});
            by_hand.fill_rect({3 * four, 0, four, four}, {200, 90, 40, 128}, blend);
            EXPECT_TRUE(frame == expected) << static_cast<int>(blend) << " at " << zoom;
        }
    }
}

TEST_F(Compositing, AClipChangesNoPixelOfAZoomedViewport) {
    Random random(2);
    for (int i = 0; i < 20; ++i) {
        const Actor actor = stage.spawn({.at = {random.real(0, 30), random.real(0, 30)},
                                         .picture = Picture(noise({7, 5}, random, false))});
        actor.look() = {.turn = random.real(0, 7), .blend = static_cast<Blend>(i % 4)};
    }
    for (const double zoom : {0.7, 1.0, 2.3}) {
        stage.camera().zoom = zoom;
        Image whole({40, 40}, blue);
        Image pieces = whole;
        Canvas canvas = Canvas(whole).seen_from({-3, 2});
        const Viewport view{stage.camera(), whole.area()};
        stage.draw(canvas, view);
        for (int i = 0; i < 16; ++i) {
            Canvas piece =
                Canvas(pieces).clipped({i % 4 * 10, i / 4 * 10, 10, 10}).seen_from({-3, 2});
            stage.draw(piece, view);
        }
        EXPECT_TRUE(whole == pieces) << zoom;
    }
}

TEST_F(Compositing, ZoomedOutItShowsThePixelUnderEachCentre) {
    Random random(3);
    for (int i = 0; i < 60; ++i) {
        const Actor actor = stage.spawn({.at = {random.real(0, 120), random.real(0, 120)},
                                         .picture = Picture(noise({17, 13}, random, i % 2 == 0))});
        if (i % 3 == 0)
            actor.look() = {.scale = {2, 1.5}, .turn = 0.7 * (i % 4), .flip = {.x = true}};
    }
    for (const int step : {2, 4, 16}) {
        stage.camera().zoom = 1;
        Image whole({128, 128});
        Canvas large(whole);
        stage.draw(large);
        stage.camera().zoom = 1.0 / step;
        Image got({128 / step, 128 / step});
        Image wanted = got;
        Canvas small(got);
        stage.draw(small);
        Canvas(wanted).draw(whole, {}, {.scale = {1.0 / step, 1.0 / step}});
        EXPECT_TRUE(got == wanted) << step;
        EXPECT_FALSE(got == Image(got.size()));
    }
}

TEST(Clipping, ChangesNoPixelOfAPictureUnderAnyTransform) {
    Random random(3);
    const Picture picture(noise({40, 30}, random, true));
    for (int i = 0; i < 40; ++i) {
        // At 130 degrees and five times the size, some centres fall all but between two pixels.
        const bool close = i % 2 == 0;
        const Style style{.flip = {random.chance(0.5), random.chance(0.5), random.chance(0.5)},
                          .pivot = {20, 15},
                          .scale =
                              close ? Vec2{5, 5} : Vec2{random.real(-12, 12), random.real(3, 12)},
                          .turn = close ? radians(130) : random.real(0, 7)};
        const Vec2 at{150, close ? 150 : random.real(100, 200)};
        Image whole({300, 300});
        Image pieces = whole;
        Canvas(whole).draw_exact(picture, at, style);
        const Point cut = rounded(Vec2{random.real(0, 300), random.real(0, 300)});
        for (const Area clip :
             {Area{0, 0, cut.x, 300}, Area{cut.x, 0, 300, cut.y}, Area{cut.x, cut.y, 300, 300}})
            Canvas(pieces).clipped(clip).draw_exact(picture, at, style);
        ASSERT_TRUE(whole == pieces) << i;
    }
}

TEST_F(Compositing, LayerByLayerIsTheSamePictureAsAllAtOnce) {
    stage.particles().emit(ctx, {16, 8}, {.count = 9, .color = red.with_alpha(100), .speed = 0});
    for (const int actors : {0, 1, 2, 3}) {
        if (actors > 0)
            stage.spawn({.at = {actors == 3 ? 900.0 : 0, 0},
                         .layer = actors - 1,
                         .picture = picture_of("gb")});
        Image layered(ctx.size());
        Canvas canvas(layered);
        for (int layer = 0; layer < 5; ++layer) stage.draw(canvas, 1, {.layer = layer});
        EXPECT_TRUE(layered == drawn()) << actors;
    }
}

TEST_F(Compositing, AllTagsInAFilterMatchAnActorWithNone) {
    stage.spawn({.picture = picture_of("g")});
    EXPECT_FALSE(find_color(drawn(1, {.only = Tags::all()}), green).empty());
    EXPECT_TRUE(find_color(drawn(1, {.except = Tags::all()}), green).empty());
}

} // namespace troupe::test
