#include "support/expect.hpp"

#include <troupe/text/utf8.hpp>

namespace troupe::test {

TEST(Utf8, CharactersOfEachLengthAreReadFromEitherEnd) {
    for (const char32_t character : std::u32string(U"a\u007f\u0080\u07ff\u0800\ufffd\U0010ffff")) {
        const std::string twice = to_utf8(character) + to_utf8(character);
        std::string_view rest = twice;
        EXPECT_EQ(take_last_character(rest), character);
        EXPECT_EQ(take_character(rest), character);
        EXPECT_THAT(rest, IsEmpty());
        EXPECT_EQ(valid_utf8_length(twice), twice.size());
    }
    EXPECT_EQ(to_utf8(U'語'), "語");
}

TEST(Utf8, EachByteOfABadSequenceIsAReplacementCharacter) {
    for (const std::string bad :
         {"\x80", "\xc0\xaf", "\xe8\xaa", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
        const std::string text = "é" + bad;
        EXPECT_EQ(to_utf32(text), U"é" + std::u32string(bad.size(), replacement_character));
        EXPECT_EQ(valid_utf8_length(text), 2U);
        std::string_view rest = text;
        EXPECT_EQ(take_last_character(rest), replacement_character);
        EXPECT_EQ(rest.size(), text.size() - 1);
    }
    EXPECT_EQ(to_utf8(0xd800), to_utf8(replacement_character));
}

} // namespace troupe::test
