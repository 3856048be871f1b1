#include "core/files.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/gfx/canvas.hpp>

#include <map>

namespace troupe::test {
namespace {

Area ink_of(std::string_view text, Point at, const TextStyle& style) {
    Image image({120, 60});
    Canvas(image).text(at, text, style);
    return find_color(image, style.color);
}

std::string dejavu() { return read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"); }

} // namespace

TEST(BuiltInFont, HasAGlyphOfItsOwnForAllOfLatin1) {
    const Font& font = built_in_font();
    std::map<std::string, char32_t> seen{{text_of(font.glyph(U'語').picture), 0}};
    for (char32_t character = '!'; character <= 0xff; ++character) {
        if (character >= 0x7f && character <= 0xa0) continue;
        const auto [earlier, is_new] =
            seen.emplace(text_of(font.glyph(character).picture), character);
        EXPECT_TRUE(is_new) << fmt::format("{:x} looks like {:x}", unsigned{character},
                                           unsigned{earlier->second});
        EXPECT_NE(font.glyph(character).picture.coverage(), Coverage::none);
    }
}

TEST(Text, IsMeasuredInCharactersAndNotBytes) {
    EXPECT_EQ(measure_text("été"), measure_text("ete"));
    EXPECT_EQ(measure_text("HH\r\nH", {.scale = 2}), (Size{20, 44}));
    EXPECT_EQ(measure_text("\xff\xc3"), measure_text("語語"));
    EXPECT_EQ(measure_text(""), Size{});
}

TEST(Text, WrapsAtSpacesAndInsideAWordOnlyIfItMust) {
    EXPECT_THAT(wrap_text("HH HH  HH\n\n HH", {.width = 25}),
                ElementsAre("HH HH", "HH", "", " HH"));
    EXPECT_THAT(wrap_text("ÉÉÉÉÉ", {.width = 10}), ElementsAre("ÉÉ", "ÉÉ", "É"));
    EXPECT_THAT(wrap_text("HH", {.width = 1}), ElementsAre("H", "H"));
}

TEST(Text, IsAlignedLineByLine) {
    EXPECT_EQ(ink_of("HH", {50, 10}, {}), (Area{50, 12, 9, 7}));
    EXPECT_EQ(ink_of("HH", {50, 10}, {.color = red, .align = Align::center}), (Area{45, 12, 9, 7}));
    EXPECT_EQ(ink_of("H\nHH", {50, 10}, {.align = Align::right, .shadow = black}),
              (Area{40, 12, 9, 18}));
}

TEST(Text, CanBeInATrueTypeFont) {
    const auto font = decode_font(dejavu(), 32);
    const TextStyle style{.font = font.get()};
    // In this font a capital is 1493 of 2048 units high, under an ascent of 1901.
    const Area ink = ink_of("H", {}, style);
    EXPECT_EQ(ink.height, 23);
    EXPECT_EQ(ink.bottom(), 30);
    EXPECT_LT(measure_text("AV", style).width,
              measure_text("A", style).width + measure_text("V", style).width);
    EXPECT_FALSE(ink_of("Ж", {}, style).empty());
    EXPECT_REFUSED(decode_font(dejavu().substr(0, 5000), 32), "cut off");
    EXPECT_REFUSED(decode_font("this is not a font at all", 32), "not a TrueType");
}

} // namespace troupe::test
