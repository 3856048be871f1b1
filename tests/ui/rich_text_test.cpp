#include "context/viewer.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/context/context.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/ui/prompt.hpp>
#include <troupe/ui/rich_text.hpp>

namespace troupe::test {
namespace {

Image image_of_text(const RichText& text, const RichTextState& state = {}) {
    Image image({160, 60});
    Canvas canvas(image);
    text.draw(canvas, {}, state);
    return image;
}

} // namespace

TEST(RichText, WithNoKnownSpansLooksAsPlainTextDoes) {
    const TextStyle style{.width = 50, .shadow = blue, .outline = red};
    const RichText rich(Context(), markup("One [odd]well-known[/odd] owl"), style);
    Image plain({160, 60});
    Canvas(plain).text({}, "One well-known owl", style);
    EXPECT_EQ(image_of_text(rich), plain);
    EXPECT_EQ(rich.size(), measure_text("One well-known owl", style));
}

TEST(RichText, TheInnermostColourHolds) {
    const Context ctx;
    const std::array own{NamedColor{"sky", blue}};
    const Image image = image_of_text(
        RichText(ctx, markup("[color=ff0000]H[color=sky]H[/color]H[/color]H"), {}, own));
    EXPECT_EQ(find_color(image, red), (Area{0, 2, 14, 7}));
    EXPECT_EQ(find_color(image, blue), (Area{5, 2, 4, 7}));
    EXPECT_REFUSED(RichText(ctx, markup("[color=golt]x[/]")), "gold");
    EXPECT_REFUSED(RichText(ctx, markup("[action=jumb/]")), "jump");
}

TEST(RichText, MotionDependsOnlyOnTheTime) {
    for (const char* pattern :
         {"[wave]Hello[/]", "[shake]Hello[/]", "[shake=3][action=jump/][/]"}) {
        const RichText text(Context(), markup(pattern));
        EXPECT_EQ(image_of_text(text, {.seconds = 1}), image_of_text(text, {.seconds = 1}));
        EXPECT_NE(image_of_text(text, {.seconds = 1}), image_of_text(text, {.seconds = 1.3}))
            << pattern;
    }
}

TEST(RichText, APartOfALongOneLooksAsItDoesInTheWhole) {
    for (const char* line : {"e\u0301 [wave=30]far[/] [shake]off[/]\n\n", "a [action=jump/] b "}) {
        std::string pattern;
        for (int i = 0; i < 40; ++i) pattern += line;
        const RichText text(Context(), markup(pattern), {.width = 120, .scale = 2, .outline = red});
        const RichTextState state{.seconds = 1, .shown = text.length() * 3 / 4};
        Image whole({120, text.size().height});
        Canvas canvas(whole);
        text.draw(canvas, {}, state);
        Image strips(whole.size());
        for (int y = 0; y < whole.size().height; y += 37) {
            Canvas strip = Canvas(strips).clipped({0, y, 120, 37});
            text.draw(strip, {}, state);
        }
        EXPECT_EQ(strips, whole) << line;
        EXPECT_GT(find_color(whole, red).height, 300);
    }
}

TEST(RichText, APictureStandsInTheLineAndMakesRoomForItself) {
    const Folder folder;
    folder.write("gem.png", encode_png(Image({6, 15}, red)));
    const Context ctx({.assets = std::make_shared<Assets>(file_loader(folder.path()))});
    const RichText text(ctx, markup("H[picture=gem.png/]H"));
    EXPECT_EQ(text.size(), (Size{17, 15}));
    EXPECT_EQ(find_color(image_of_text(text), red), (Area{5, 0, 6, 15}));
    EXPECT_EQ(find_color(image_of_text(text), white), (Area{0, 4, 16, 7}));
}

TEST(RichText, WordsCloseUpToAPromptAndKeepWithinTheSize) {
    const RichText text(Context(), markup("[action=jump/][color=ff0000]H[/]"));
    const Devices devices;
    ControlMap controls;
    const detail::Viewer viewer(controls, devices);
    EXPECT_EQ(find_color(image_of_text(text), red).x, prompt("jump").picture.size().width + 1);
    controls.rebind("jump", Key::backspace);
    ASSERT_GT(prompt("jump").picture.size().width, 40);
    EXPECT_LE(find_color(image_of_text(text), red).right(), text.size().width);
}

TEST(RichText, PagesEndWhenFullOrAtAnEmptyLine) {
    const auto pages = RichText(Context(), "a\nb\nc\n\nd").pages(25);
    ASSERT_EQ(pages.size(), 3U);
    EXPECT_EQ(image_of_text(pages[1]), image_of_text(RichText(Context(), "c")));
    EXPECT_NE(hash_of(pages[1]), hash_of(pages[2]));
    EXPECT_NE(hash_of(RichText(Context(), "b")), hash_of(RichText(Context(), "d")));
}

TEST(Typewriter, KeepsToPausesAndSpeedsAndTellsOfMarkers) {
    const Context ctx;
    Typewriter writer(RichText(ctx, markup("aé[pause=50/][bell/][speed=0.5]cd[/]e")), 60);
    std::string ticks;
    while (!writer.done()) {
        writer.tick(ctx);
        for (const TextSpan& span : writer.reached()) ticks += span.name == "bell" ? "!" : "";
        ticks += std::string(writer.typed()) + "|";
    }
    EXPECT_EQ(ticks, "a|é||||!c||d||e|");
}

} // namespace troupe::test
