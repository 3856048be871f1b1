#include "core/files.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/gfx/font.hpp>

namespace troupe::test {

TEST(TrueTypeFonts, MayHaveOnlyASymbolOrAMacTableOfCharacters) {
    std::string bytes = read_file(project_file("tests/formats/samples/box.ttf"));
    const auto symbol = decode_font(bytes, 16);
    EXPECT_EQ(symbol->glyph('A').picture.size(), (Size{10, 14}));
    EXPECT_FALSE(symbol->has('B'));
    EXPECT_NE(symbol->glyph('B').picture.coverage(), Coverage::none);

    bytes[0x193] = 1;        // only the Mac table is left,
    bytes[0x1aa + 0x8e] = 1; // and has the box at its code for an e with an acute accent
    const auto mac = decode_font(bytes, 16);
    EXPECT_EQ(mac->glyph('A').picture.size(), (Size{10, 14}));
    EXPECT_EQ(mac->glyph(0xe9).picture.size(), (Size{10, 14}));
    EXPECT_FALSE(mac->has(0x8e));

    bytes[0x193] = 0;
    EXPECT_REFUSED(decode_font(bytes, 16), "has no Unicode, Symbol or Mac Roman table");
}

} // namespace troupe::test
