#include "core/files.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/gfx/bitmap_font.hpp>
#include <troupe/gfx/canvas.hpp>
#include <troupe/text/utf8.hpp>

namespace troupe::test {
namespace {

std::string lettered(std::string_view text, const TextStyle& style = {}, Size size = {90, 24},
                     Point at = {}) {
    Image image(size);
    Canvas(image).text(at, text, style);
    return text_of(image);
}

std::shared_ptr<const Font> unifont() {
    return decode_font(read_file("/usr/share/fonts/opentype/unifont/unifont_jp.otf"), 16);
}

} // namespace

TEST(BuiltInFont, HasLatinExtendedACyrillicAndPunctuation) {
    std::string all = "ҐґȘșȚț‚„‹›•†№™ʼ";
    for (char32_t c = 0x100; c < 0x180; ++c) all += to_utf8(c);
    for (char32_t c = 0x400; c < 0x460; ++c) all += to_utf8(c);
    EXPECT_EQ(missing_glyphs(all + "語\n\u200b語", built_in_font()), U"語");
}

TEST(Text, DecomposedLettersLookAsComposedOnesDo) {
    EXPECT_EQ(lettered("e\u0301и\u0306Z\u030ca\u0328І\u0308"), lettered("éйŽąЇ"));
    const auto font = unifont();
    EXPECT_EQ(lettered("か\u3099\u1112\u1161\u11abe\u0302\u0323", {.font = font.get()}),
              lettered("が한ệ", {.font = font.get()}));
}

TEST(Text, InvisibleCharactersDrawNothing) {
    EXPECT_EQ(lettered("\ufeffa\u200bb\u00adc\u200dd♥\ufe0f\u2060\x01"), lettered("abcd♥"));
    EXPECT_EQ(lettered("a\u202fb\u2009c"), lettered("a b c"));
}

TEST(Text, ASoftHyphenShowsWhereALineBreaksAtIt) {
    EXPECT_EQ(lettered("HH\u00adHHH", {.width = 20}), lettered("HH-\nHHH"));
}

TEST(Text, JapaneseWrapsInARealFontWithNoStopAtTheStartOfALine) {
    const auto font = unifont();
    EXPECT_THAT(wrap_text("北の門は閉じた。鍵を探して、「灯台」へ行け！",
                          {.width = 112, .font = font.get()}),
                ElementsAre("北の門は閉じ", "た。鍵を探し", "て、「灯台」へ", "行け！"));
    EXPECT_EQ(wrap_text("HP 回復薬を三個", {.width = 72, .font = font.get()}).at(0), "HP 回復薬");
}

TEST(Text, AnOutlineGoesAllRoundAndCoversNoNeighbour) {
    const auto font = make_font({1, 1, {{'x', {picture_of("w"), {}, 1}}}});
    EXPECT_EQ(lettered("xx", {.shadow = blue, .outline = red, .font = font.get()}, {5, 4}, {1, 1}),
              "rrrr. rwwrb rrrrb .bbbb");
}

TEST(GlyphGrids, AreFixedOrProportionalOnAnyBackground) {
    const Picture sheet = picture_of("mkmkkk mkmmmm mmmmmm");
    const auto fixed = make_font(cut_into_glyphs(sheet, {.cell = {3, 3}, .first = 'A'}));
    EXPECT_EQ(lettered("BA", {.font = fixed.get()}, {6, 2}), "www.w. ....w.");
    EXPECT_EQ(fixed->baseline(), 2);
    EXPECT_FALSE(fixed->has('C'));
    EXPECT_NE(fixed->glyph('C').picture.coverage(), Coverage::none);
    const auto tight = make_font(
        cut_into_glyphs(sheet, {.cell = {3, 3}, .characters = "я語", .proportional = true}));
    EXPECT_EQ(lettered("я語", {.font = tight.get()}, {6, 2}), "w.www. w.....");
    EXPECT_REFUSED(cut_into_glyphs(sheet, {.cell = {3, 3}, .characters = "abc"}), "too few");
    EXPECT_REFUSED(cut_into_glyphs(sheet, {.cell = {0, 3}}), "does not fit");
}

TEST(FontChains, ShareABaselineAndEndInTheBuiltInFont) {
    const auto small = make_font({3, 2, {{'a', {picture_of("r r"), {}, 1}}}});
    const auto tall = make_font({12, 12, {{'a', {}}, {'b', {picture_of("g"), {0, 11}, 1}}}});
    const auto chain = make_font_chain({small.get(), tall.get()});
    EXPECT_EQ(chain->line_height(), 13);
    EXPECT_EQ(lettered("ab.", {.font = chain.get()}, {3, 3}, {0, -10}), "r.. rgw ...");
    EXPECT_EQ(missing_glyphs("abЖ語", *chain), U"語");
}

} // namespace troupe::test
