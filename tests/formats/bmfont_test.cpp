#include "core/bytes.hpp"
#include "pipeline/check.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/gfx/canvas.hpp>

namespace troupe::test {
namespace {

constexpr std::string_view text_fnt =
    "\xef\xbb\xbfinfo face=\"A b\" charset=\"\" unicode=0 padding=0,0,0,0\r\n"
    "common lineHeight=2 base=2 pages=2\r\npage id=0 file=\"a 0.png\"\r\npage id=1 "
    "file=\"a_1.png\"\r\n"
    "chars count=1\r\n"
    "char id=65   x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=0 "
    "letter=\"\"\"\r\n"
    "char id=1046 x=1 y=0 width=1 height=1 xoffset=-1 yoffset=1 xadvance=2.0 page=1 chnl=15 \r\n"
    "kerning first=65 second=1046 amount=-1";
constexpr std::string_view xml_fnt = R"(<?xml version="1.0"?><font><common lineHeight="2" base="2"/>
<pages><page id="0" file="a 0.png"/><page id="1" file="a_1.png"/></pages><chars>
<char id="65" x="0" y="0" width="1" height="1" xadvance="3"/>
<char id="1046" x="1" y="0" width="1" height="1" xoffset="-1" yoffset="1" xadvance="2" page="1"/>
</chars><kernings><kerning first="65" second="1046" amount="-1"/></kernings></font>)";

std::string binary_fnt() {
    using namespace std::string_literals;
    detail::ByteWriter out{"BMF\3"};
    const auto put = [&](int size, std::initializer_list<int> values) {
        for (const int value : values) out.fixed(static_cast<std::uint64_t>(value), size);
    };
    out.bytes += "\2\17\0\0\0\2\0\2\0\2\0\1\0\2\0\0\0\4\4\4"s + "\3\20\0\0\0a 0.png\0a_1.png\0"s +
                 "\4\50\0\0\0"s;
    put(2, {65, 0, 0, 0, 1, 1, 0, 0, 3, 0xf00, 1046, 0, 1, 0, 1, 1, -1, 1, 2, 0xf01});
    out.bytes += "\5\12\0\0\0"s;
    put(2, {65, 0, 1046, 0, -1});
    return out.bytes;
}

std::string sample_in(const Font& font, std::string_view text = "AЖ") {
    Image image({3, 2});
    Canvas(image).text({}, text, {.font = &font});
    return text_of(image);
}

struct BmFonts : testing::Test {
    Folder folder;
    Assets assets{file_loader(folder.path())};

    BmFonts() {
        folder.write("a 0.png", encode_png(image_of("r.")));
        folder.write("a_1.png", encode_png(image_of(".g")));
        folder.write("text.fnt", text_fnt);
    }
};

} // namespace

TEST_F(BmFonts, EachFormGivesTheSameFontFromFilesAndFromAPack) {
    folder.write("font.xml", xml_fnt);
    folder.write("binary.fnt", binary_fnt());
    Assets packed(pack_loader(pack_of(folder.path())));
    for (const char* name : {"text.fnt", "font.xml", "binary.fnt"}) {
        EXPECT_EQ(sample_in(assets.font(name)), "r.. .g.") << name;
        EXPECT_EQ(sample_in(packed.font(name)), "r.. .g.") << name;
    }
}

TEST_F(BmFonts, AreReadAgainWhenAPageChanges) {
    assets.font("text.fnt");
    folder.write("a_1.png", encode_png(image_of(".b")));
    assets.reload();
    EXPECT_EQ(sample_in(assets.font("text.fnt")), "r.. .b.");
}

TEST_F(BmFonts, MayHaveGreyPagesOrAGlyphInEachChannel) {
    using namespace std::string_literals;
    const auto write = [&](int packed, const std::string& tga) {
        folder.write("p.tga", tga);
        folder.write("p.fnt", fmt::format("common lineHeight=2 packed={}\npage id=0 file=p.tga\n"
                                          "char id=65 x=0 y=0 width=1 height=2 xadvance=1 chnl=4\n"
                                          "char id=66 x=0 y=0 width=1 height=2 xadvance=1 chnl=1\n",
                                          packed));
        assets.reload();
    };
    write(0, "\0\0\3\0\0\0\0\0\0\0\0\0\1\0\2\0\10\0\xff\0"s);
    EXPECT_EQ(sample_in(assets.font("p.fnt"), "AB"), "... ww.");
    write(1, "\0\0\12\0\0\0\0\0\0\0\0\0\1\0\2\0\40\40\1\0\0\xff\0\xff\0\0\0"s);
    EXPECT_EQ(sample_in(assets.font("p.fnt"), "AB"), "w.. .w.");
}

TEST_F(BmFonts, AFaultNamesItsPlace) {
    const std::string bad = folder.write("bad.fnt", "common lineHeight=2\nchar id=65 x=0 y=zero");
    EXPECT_THAT(formats::check_assets(bad).at(0).faults,
                ElementsAre(HasSubstr("bad.fnt: line 2: y is")));
    folder.write("cut.fnt", binary_fnt().substr(0, 60));
    EXPECT_REFUSED(assets.font("cut.fnt"), "is cut off");
    EXPECT_REFUSED(assets.font("text.fnt", 16), "has its own size");
    std::filesystem::remove(folder.path("a_1.png"));
    EXPECT_REFUSED(assets.font("text.fnt"), "a_1.png: no such file");
}

} // namespace troupe::test
