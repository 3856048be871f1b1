#include "support/expect.hpp"

#include <troupe/text/line_breaker.hpp>
#include <troupe/text/utf8.hpp>

#include <linebreak.h>

namespace troupe::test {
namespace {

/// With a bar at each place where a line may break.
std::string our_breaks(std::u32string_view text) {
    LineBreaker breaker;
    std::string marked;
    for (const char32_t c : text) marked += (breaker.may_break_before(c) ? "|" : "") + to_utf8(c);
    return marked;
}

std::string libunibreak_breaks(std::u32string_view text) {
    const std::vector<utf32_t> codes(text.begin(), text.end());
    std::string after(text.size(), 0);
    init_linebreak();
    set_linebreaks_utf32(codes.data(), codes.size(), "", after.data());
    std::string marked;
    for (std::size_t i = 0; i < text.size(); ++i)
        marked += to_utf8(text[i]) + (after[i] == LINEBREAK_ALLOWBREAK ? "|" : "");
    return marked;
}

} // namespace

TEST(LineBreaker, AgreesWithLibunibreakOnSentences) {
    for (const char32_t* text :
         {U"A well-known (and/or \"odd\") price: $1,200.50, or -5%—wait… what?!",
          U"Où ça\u00a0? Cafe\u0301 hy\u00adphen zero\u200bwidth no\u2060break !",
          U"Кто-то сказал: «Привет», — и ушёл.",
          U"北の門は閉じた。人々は、「灯台」へ行け！HP 回復薬",
          U"桥已经断了，请往东走。你有《钥匙》吗？", U"문이 닫혔다. 열쇠를 찾아라!"})
        EXPECT_EQ(our_breaks(text), libunibreak_breaks(text));
}

// The library takes the loose choice that UAX #14 offers, and this the strict default.
TEST(LineBreaker, NoLineBeginsWithASmallKanaOrALongVowel) {
    EXPECT_EQ(our_breaks(U"ちょっとポーション"), "ちょっ|と|ポー|ショ|ン");
}

// Later versions of Unicode than the library's hold more together around an ellipsis and a
// currency.
TEST(LineBreaker, AgreesWithLibunibreakOnEachPairOfClasses) {
    const std::u32string_view samples = U"aя語한7(「」。)\"\u00a0々!？/,$%-–—…\u2060";
    for (const char32_t first : samples) {
        for (const char32_t second : samples) {
            for (const std::u32string& pair :
                 {std::u32string{first, second}, {first, ' ', second}}) {
                const bool is_newer = second == U'…' || second == '$' || second == '%' ||
                                      first == '$' || first == '%';
                if (is_newer && our_breaks(pair).find('|') == std::string::npos) continue;
                EXPECT_EQ(our_breaks(pair), libunibreak_breaks(pair));
            }
        }
    }
}

} // namespace troupe::test
