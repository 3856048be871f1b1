#include "core/files.hpp"
#include "formats/gif.hpp"
#include "support/aseprite_writer.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

/// One frame of a GIF whose colours are r, g, b and nothing. Each pixel follows a clear code.
std::string gif_frame(Area area, std::string_view pixels, int disposal, int hundredths = 0) {
    std::string codes;
    for (const char pixel : pixels)
        codes += {'\x80', static_cast<char>(std::string_view("rgb.").find(pixel))};
    codes += '\x81';
    return "!\xf9\4" + fields({{disposal * 4 + 1, 1}, {hundredths, 2}, {3, 1}, {0, 1}}) + "," +
           fields({{area.x, 2},
                   {area.y, 2},
                   {area.width, 2},
                   {area.height, 2},
                   {0, 1},
                   {7, 1},
                   {std::ssize(codes), 1}}) +
           codes + '\0';
}

std::string gif_of(Size size, const std::string& frames) {
    return "GIF89a" +
           fields({{size.width, 2},
                   {size.height, 2},
                   {0x81, 1},
                   {1, 2},
                   {0xff, 3},
                   {0xff00, 3},
                   {0xff0000, 3},
                   {0, 3}}) +
           frames + ";";
}

std::string all_frames(const Sprite& sprite) {
    std::string text;
    for (const Frame& frame : sprite.frames)
        text += (text.empty() ? "" : "|") + text_of(frame.picture);
    return text;
}

struct OwnSheets : Files {
    std::shared_ptr<const Character> hero(std::string_view text) const {
        write("hero.character.json", text);
        return assets()->character("hero.character.json");
    }
};

} // namespace

TEST(Gif, GivesEachFrameWithItsTime) {
    const Sprite blink =
        formats::read_gif(read_file(project_file("tests/formats/samples/blink.gif")));
    ASSERT_EQ(blink.frames.size(), 3);
    EXPECT_EQ(blink.frames[2].picture.image()->at({3, 3}), blue);
    const Sprite timed = formats::read_gif(
        gif_of({1, 1}, gif_frame({0, 0, 1, 1}, "r", 1, 25) + gif_frame({0, 0, 1, 1}, "g", 1, 0)));
    EXPECT_TRUE(timed.frames[0].milliseconds == 250 && timed.frames[1].milliseconds == 100);
}

TEST(Gif, KeepsClearsOrRestoresWhatAFrameCovered) {
    const std::string bytes =
        gif_of({3, 1}, gif_frame({0, 0, 2, 1}, "rr", 1) + gif_frame({1, 0, 2, 1}, "gg", 3) +
                           gif_frame({0, 0, 1, 1}, "b", 2) + gif_frame({1, 0, 2, 1}, ".b", 1));
    EXPECT_EQ(all_frames(formats::read_gif(bytes)), "rr.|rgg|br.|.rb");
    EXPECT_REFUSED(formats::read_gif(bytes.substr(0, bytes.size() - 4)), "is cut off");
    EXPECT_REFUSED(
        formats::read_gif(gif_of({16384, 16384}, gif_frame({}, "", 1) + gif_frame({}, "", 1))),
        "pass the limit");
}

TEST_F(OwnSheets, EachAnimationPlaysItsStripFolderOrGifFromFilesAndFromAPack) {
    write_png("idle.png", "wk");
    write_png("run/Run10.png", "b");
    write_png("run/run2.png", "g");
    write_png("run/run1.png", "r");
    write("run/notes.txt", "not a frame");
    write("jump.gif", gif_of({1, 1}, gif_frame({0, 0, 1, 1}, "b", 1, 10) +
                                         gif_frame({0, 0, 1, 1}, "r", 1, 10)));
    hero(
        R"({"grid": [1, 1], "states": ["a", "b", "c"], "animations": [{"when": "a", "sprite": "run/"},
        {"when": "b", "sprite": "jump.gif"}, {"when": "c", "sprite": "idle.png", "frames": [1]}, {"sprite": "idle.png"}]})");
    const auto packed = std::make_shared<Assets>(pack_loader(pack_of(folder.path())));
    for (const auto& source : {assets(), packed}) {
        const auto shown = [&](const char* state) {
            Context ctx;
            Stage stage;
            const auto character = source->character("hero.character.json");
            Actor actor = stage.spawn(stage.add_character(*character), {});
            actor.set(state);
            std::string text;
            for (int tick = 0; tick < 18; ++tick) {
                stage.tick(ctx);
                if (tick % 6 == 2)
                    text += text_of(character->sprite->frames.at(actor.frame()).picture);
            }
            return text;
        };
        EXPECT_EQ(shown("a") + " " + shown("b") + " " + shown("c") + " " + shown("alive"),
                  "rgb brb kkk wkw");
    }
}

TEST_F(OwnSheets, ALargerOneStandsOnTheFirstAndLeavesTheBoxInPlace) {
    write_png("idle.png", "r");
    write_png("swing.png", "ggg gbg");
    const std::string start =
        R"({"sprite": "idle.png", "animations": [{"when": "rising", "sprite": "swing.png")";
    const auto centred = hero(start + R"(}, {"frames": [0]}]})");
    EXPECT_EQ(all_frames(*centred->sprite), "... .r.|ggg gbg");
    EXPECT_EQ(centred->box, (Rect{1, 1, 1, 1}));
    const auto placed = hero(start + R"(, "offset": [0, -1]}], "box": [0, 0, 2, 1]})");
    EXPECT_EQ(all_frames(*placed->sprite), "... r..|ggg gbg");
    EXPECT_EQ(placed->box, (Rect{0, 1, 2, 1}));
}

TEST_F(OwnSheets, TagsAndSlicesStayWithTheirOwnSheet) {
    write("a.ase", AsepriteWriter({2, 2}).tags({{"go"}}).slice("hit", {{0, {0, 0, 1, 1}}}).bytes());
    write("b.ase", AsepriteWriter({2, 2}).tags({{"go", 1, 1}}).frame().bytes());
    const auto made = hero(
        R"({"sprite": "a.ase", "animations": [{"when": "rising", "sprite": "b.ase", "play": "go"}, {"play": "go"}]})");
    EXPECT_EQ(made->sprite->animation(made->animations[0].play)->first, 2);
    EXPECT_EQ(made->sprite->animation(made->animations[1].play)->first, 0);
    EXPECT_TRUE(made->sprite->box("hit")->key_at(0) && !made->sprite->box("hit")->key_at(1));
}

TEST_F(OwnSheets, AFaultNamesItsEntry) {
    EXPECT_REFUSED(hero(R"({"animations": [{"sprite": "tile.png"}]})"), "animations[0].sprite: ");
    EXPECT_REFUSED(hero(R"({"animations": [{"sprite": "tiles.png", "frames": [1]}]})"),
                   "frames are 0 to 0");
    EXPECT_REFUSED(hero(R"({"animations": [{"sprite": "tiles.png", "play": "go"}]})"),
                   "unknown animation");
    EXPECT_REFUSED(hero(R"({"animations": [{"frames": [0]}, {"sprite": "tiles.png"}]})"),
                   "animations[0]: there is no sprite");
    write("run/notes.txt", "");
    EXPECT_REFUSED(hero(R"({"sprite": "run"})"), "the folder has no pictures");
}

TEST_F(OwnSheets, AFrameAddedToAFolderIsReloaded) {
    write_png("run/1.png", "r");
    hero(R"({"sprite": "run"})");
    const auto live = assets();
    EXPECT_EQ(all_frames(*live->character("hero.character.json")->sprite), "r");
    write_png("run/2.png", "g");
    live->files_changed(); // it waits for the folder to be still
    EXPECT_TRUE(live->files_changed());
    live->reload();
    EXPECT_EQ(all_frames(*live->character("hero.character.json")->sprite), "r|g");
}

} // namespace troupe::test
