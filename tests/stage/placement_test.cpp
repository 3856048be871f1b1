// Objects, as they are drawn and as they are spawned.
#include "support/files.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

struct Spawned : Files {
    // No two flips or turns of it are alike.
    Spawned() { write_png("flag.png", "rrgggg rrgggg bbwwww bbwwkk"); }

    Stage with(const std::string& objects, const std::string& tileset = "",
               const std::string& tile = "", const std::string& attributes = "") const {
        return Stage(
            load("a.tmx", fmt::format(R"(<map width="4" height="4" tilewidth="16" tileheight="16">
            <tileset firstgid="1" {}>{}<tile id="0"><image source="flag.png"/>{}</tile></tileset>
            <objectgroup>{}</objectgroup></map>)",
                                      attributes, tileset, tile, objects)));
    }
    Actor spawn(Stage& stage, Character character) {
        character.name = "it";
        stage.add_character(character);
        stage.spawn_objects(ctx);
        return *stage.actors().begin();
    }
    static Image drawn(const Stage& stage) {
        Image image({64, 64});
        Canvas canvas(image);
        stage.draw(canvas);
        return image;
    }
    static std::string object(unsigned flips, int degrees, const std::string& more = "") {
        return fmt::format(R"(<object type="it" gid="{}" x="32" y="30" rotation="{}" {}/>)",
                           flips << 30 | 1, degrees, more);
    }

    Context ctx{{.size = {64, 64}, .assets = assets()}};
};

} // namespace

TEST_F(Spawned, AnActorLooksAsItsObjectDidAtAnyTurnFlipOffsetAndAlignment) {
    const auto sprite = ctx.assets().sprite("flag.png");
    const Rect corner{0, 1, 3, 2};
    const std::vector<Character> characters{
        {},
        {.box = corner},
        {.sprite = sprite},
        {.sprite = sprite, .box = corner},
        {.sprite = sprite, .box = corner, .mirror = "face_left"},
        {.sprite = sprite, .box = corner, .mirror = "face_right"}};
    for (const char* alignment : {"bottomleft", "center", "topright"}) {
        for (unsigned variant = 0; variant < 16; ++variant) {
            const Stage map = with(object(variant % 4, static_cast<int>(variant / 4) * 90),
                                   R"(<tileoffset x="-8" y="6"/>)", "",
                                   fmt::format(R"(objectalignment="{}")", alignment));
            const Image before = drawn(map);
            for (std::size_t i = 0; i < characters.size(); ++i) {
                Stage stage = map;
                spawn(stage, characters[i]);
                ASSERT_TRUE(drawn(stage) == before) << alignment << " " << variant << " " << i;
            }
        }
    }
}

TEST_F(Spawned, ASpikeThatIsTurnedOverOrOffsetHasItsBoxWhereItShows) {
    Stage turned = with(object(0, 180));
    EXPECT_EQ(spawn(turned, {.sprite = ctx.assets().sprite("flag.png")}).box(),
              (Rect{26, 30, 6, 4}));
    Stage offset = with(object(0, 0), R"(<tileoffset x="-8" y="6"/>)");
    EXPECT_EQ(spawn(offset, {}).box(), (Rect{24, 32, 6, 4}));
}

TEST_F(Spawned, ItsOwnBoxOrElseItsTilesShapesFollowScaleFlipAndTurn) {
    const std::string shapes =
        R"(<objectgroup><object width="2" height="1"/><object y="1" width="2" height="1"/>
        <object x="5"><point/></object></objectgroup>)";
    for (unsigned variant = 0; variant < 16; ++variant) {
        const Stage map = with(
            object(variant % 4, static_cast<int>(variant / 4) * 90, R"(width="18" height="8")"),
            R"(<tileoffset x="1" y="2"/>)", shapes);
        const Image before = drawn(map);
        Stage shaped = map;
        Stage boxed = map;
        EXPECT_EQ(spawn(shaped, {}).box(), to_rect(find_color(before, red))) << variant;
        EXPECT_EQ(spawn(boxed, {.box = Rect{0, 2, 2, 2}}).box(), to_rect(find_color(before, blue)));
        EXPECT_TRUE(drawn(shaped) == before && drawn(boxed) == before) << variant;
    }
}

TEST_F(Spawned, AFlippedCharacterWithArtForEachSideOnlyFacesLeft) {
    Stage stage = with(object(2, 0));
    const Actor actor =
        spawn(stage, {.sprite = ctx.assets().sprite("flag.png"),
                      .animations = {{.when = {"face_left"}, .frames = {0}}, {.frames = {0}}}});
    EXPECT_TRUE(actor.is(state::face_left) && actor.look().flip == Flip{});
}

TEST_F(Spawned, TextIsDrawnInItsColourAlignedAndWrappedInItsBox) {
    const auto ink = [&](const std::string& format, const std::string& more = "") {
        return find_color(
            drawn(with(fmt::format(
                R"(<object x="4" y="20" width="56" height="40" {}><text color="#ff0000" {}>Press Z</text></object>)",
                more, format))),
            red);
    };
    Image plain({64, 64});
    Canvas(plain).text({4, 20}, "Press Z", {.color = red});
    const Area words = find_color(plain, red);
    const Size size = measure_text("Press Z");
    EXPECT_EQ(ink(""), words);
    EXPECT_EQ(ink(R"(halign="right" valign="bottom")"),
              words.moved({56 - size.width, 40 - size.height}));
    EXPECT_NEAR(ink(R"(halign="center")").x, words.x + (56 - size.width) / 2.0, 1);
    EXPECT_EQ(ink(R"(pixelsize="20")").height, 2 * words.height);
    EXPECT_EQ(ink(R"(pixelsize="20" wrap="1")").height, 2 * (words.height + size.height));
    EXPECT_EQ(ink("", R"(rotation="-90")").width, words.height);
    EXPECT_TRUE(ink("", R"(visible="0")").empty());
}

} // namespace troupe::test
