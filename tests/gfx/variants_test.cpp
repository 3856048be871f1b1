#include "gfx/variants.hpp"
#include "support/expect.hpp"

#include <troupe/gfx/canvas.hpp>

namespace troupe::test {
namespace {

Color drawn_with(const Picture& picture, const Palette& palette) {
    Image image({2, 2});
    Canvas(image).draw(picture, {}, {.palette = &palette});
    return image.at({});
}

} // namespace

TEST(Variants, FollowAPaletteThatIsChangedInPlace) {
    const Picture picture(Image({2, 2}, white));
    Palette palette{{{white, black}}};
    for (std::uint32_t i = 0; i < 600; ++i) {
        palette.swaps[0].to = rgb(i % 300);
        ASSERT_EQ(drawn_with(picture, palette), rgb(i % 300));
    }
}

TEST(Variants, OfAPictureThatIsGoneAreNotTakenForThoseOfANewOne) {
    const Palette palette{{{white, black}}};
    for (std::uint32_t i = 0; i < 300; ++i)
        ASSERT_EQ(drawn_with(Picture(Image({2, 2}, rgb(i))), palette), rgb(i));
}

TEST(Variants, OfALargePictureAreMadeOnlyOnceAsMuchHasBeenDrawn) {
    const Picture picture(Image({40, 10}, white));
    for (int i = 0; i < 3; ++i)
        EXPECT_EQ(detail::variant_of(picture, nullptr, true, {10, 10}), nullptr);
    const Picture* variant = detail::variant_of(picture, nullptr, true, {10, 10});
    ASSERT_NE(variant, nullptr);
    EXPECT_EQ(variant->size(), (Size{10, 40}));
}

TEST(Variants, AreLetGoWhenThereAreTooMany) {
    const Picture picture(Image({512, 512}, white));
    const auto image_for = [&](std::uint32_t color) -> std::weak_ptr<const Image> {
        const Palette palette{{{white, rgb(color)}}};
        return detail::variant_of(picture, &palette, false, picture.size())->image();
    };
    const auto first = image_for(0);
    EXPECT_FALSE(first.expired());
    for (std::uint32_t i = 1; i <= 65; ++i) image_for(i);
    EXPECT_TRUE(first.expired());
}

} // namespace troupe::test
