#include "formats/aseprite/aseprite.hpp"
#include "formats/aseprite/blend.hpp"
#include "support/aseprite_writer.hpp"
#include "support/files.hpp"

namespace troupe::test {
namespace {

using Aseprite = Files;

std::string frame_of(const AsepriteWriter& file, std::size_t frame = 0) {
    return text_of(formats::read_aseprite(file.bytes()).frames.at(frame).picture);
}

} // namespace

TEST_F(Aseprite, CelsSortByLayerPlusZIndexAndThenByZIndex) {
    AsepriteWriter file({2, 1});
    file.layer({}).layer({}).art({0}, "rr").art({1, {1, 0}}, "ggg");
    file.frame().art({.layer = 0, .z_index = 1}, "rr").art({1, {-1, 0}}, "ggg");
    EXPECT_EQ(frame_of(file, 0), "rg");
    EXPECT_EQ(frame_of(file, 1), "rr");
}

TEST_F(Aseprite, AHiddenGroupHidesItsChildrenAndAReferenceLayerIsNeverDrawn) {
    AsepriteWriter file({3, 1});
    file.layer({.flags = 0, .kind = 1}).layer({.level = 1}).layer({}).layer({.flags = 65});
    EXPECT_EQ(frame_of(file.art({1}, "rrr").art({2, {1, 0}}, "g").art({3}, "bbb")), ".g.");
}

TEST_F(Aseprite, OpacitiesMultiplyAndAComposedGroupFadesAsOne) {
    const auto alpha = [](int flags) {
        AsepriteWriter file({1, 1}, 32, flags);
        file.layer({.kind = 1, .opacity = 128})
            .layer({.level = 1, .opacity = 51})
            .art({.layer = 1, .opacity = 200}, "r");
        return formats::read_aseprite(file.bytes()).frames[0].picture.image()->at({}).a;
    };
    EXPECT_THAT((std::array{alpha(0), alpha(1), alpha(3)}), ElementsAre(200, 40, 20));
}

TEST_F(Aseprite, ALinkedCelShowsAnEarlierOne) {
    AsepriteWriter file({2, 1});
    file.layer({}).art({0, {1, 0}}, "b").frame().frame().cel({0, {1, 0}}, 1, fields({{0, 2}}));
    EXPECT_EQ(frame_of(file, 1) + frame_of(file, 2), "...b");
    EXPECT_REFUSED(frame_of(file.frame().cel({}, 1, fields({{3, 2}}))), "frame 3: a linked cel");
}

TEST_F(Aseprite, TheTransparentIndexNeedNotBeZeroAndSparesTheBackground) {
    const std::string old_palette = fields({{1, 2}, {0, 1}, {2, 1}, {0xff, 3}, {0xff00, 3}});
    for (const auto& [flags, wanted] : {std::pair(1, "r."), {9, "rg"}}) {
        AsepriteWriter file({2, 1}, 8, 1, 1);
        EXPECT_EQ(frame_of(file.chunk(4, old_palette)
                               .layer({.flags = flags})
                               .pixels({}, {2, 1}, fields({{0, 1}, {1, 1}}))),
                  wanted);
    }
    AsepriteWriter grey({2, 1}, 16);
    EXPECT_EQ(
        frame_of(grey.layer({}).cel({}, 0, fields({{2, 2}, {1, 2}, {0xffff, 2}, {0xff00, 2}}))),
        "wk");
}

TEST_F(Aseprite, ATilemapFlipsItsTiles) {
    AsepriteWriter file({8, 2});
    const std::string tiles = deflated(rgba_of(".. .. rg bw"));
    file.chunk(
            0x2023,
            fields({{0, 4}, {6, 4}, {2, 4}, {2, 2}, {2, 2}, {1, 16}, {0, 2}, {tiles.size(), 4}}) +
                tiles)
        .layer({.kind = 2});
    file.cel({}, 3,
             fields({{4, 2},
                     {1, 2},
                     {32, 2},
                     {0x1fffffff, 4},
                     {0x80000000, 4},
                     {0x40000000, 4},
                     {0x20000000, 14}}) +
                 deflated(fields({{1, 4}, {0, 4}, {0x80000001, 4}, {0x20000001, 4}})));
    EXPECT_EQ(frame_of(file), "rg..grrb bw..wbgw");
}

// Worked out from the formulas of the W3C's Compositing and Blending, to within rounding.
TEST_F(Aseprite, EveryBlendModeMixesAsItsFormulaSays) {
    const std::array<Color, 19> wanted{{{60, 140, 220},
                                        {47, 55, 43},
                                        {213, 185, 227},
                                        {171, 110, 86},
                                        {60, 100, 50},
                                        {200, 140, 220},
                                        {255, 222, 255},
                                        {21, 0, 17},
                                        {94, 115, 199},
                                        {177, 106, 96},
                                        {140, 40, 170},
                                        {166, 130, 184},
                                        {64, 139, 214},
                                        {205, 98, 45},
                                        {60, 140, 220},
                                        {200, 100, 50},
                                        {255, 240, 255},
                                        {140, 0, 0},
                                        {255, 182, 58}}};
    using formats::aseprite::blend;
    for (std::size_t number = 0; number < wanted.size(); ++number) {
        const auto mode = static_cast<formats::aseprite::Mode>(number);
        const Color got = blend({200, 100, 50}, {60, 140, 220}, mode, 255);
        EXPECT_LE(std::max({std::abs(got.r - wanted[number].r), std::abs(got.g - wanted[number].g),
                            std::abs(got.b - wanted[number].b)}),
                  1)
            << number << got;
        EXPECT_EQ(blend(transparent, green, mode, 255), green);
    }
}

TEST_F(Aseprite, TagsAndSlicesKeepTheirOwnUserData) {
    AsepriteWriter file({4, 4});
    file.frame(70)
        .tags({{"a", 0, 1, Direction::ping_pong_reverse, 3}, {"b", 2, 9}})
        .user_data("of a")
        .user_data("of b");
    file.slice("hit", {{1, {1, 2, 3, 4}, Point{1, 1}}, {3, {}}})
        .user_data("of hit")
        .frame(0)
        .frame()
        .frame();
    const Sprite sprite = formats::read_aseprite(file.bytes());
    EXPECT_TRUE(sprite.frames[0].milliseconds == 70 && sprite.frames[1].milliseconds == 100);
    EXPECT_TRUE(sprite.animation("a")->repeat == 3 &&
                sprite.animation("a")->direction == Direction::ping_pong_reverse);
    EXPECT_TRUE(sprite.animation("b")->user_data == "of b" && sprite.animation("b")->last == 3 &&
                sprite.box("hit")->user_data == "of hit");
    const SpriteBox& hit = *sprite.box("hit");
    EXPECT_TRUE(hit.key_at(0) == nullptr && hit.key_at(3) == nullptr);
    EXPECT_TRUE(hit.key_at(2)->area == (Area{1, 2, 3, 4}) && hit.key_at(2)->pivot == (Point{1, 1}));
}

TEST_F(Aseprite, PingPongsOfOneTwoAndFiveFramesDoNotDoubleTheirEnds) {
    EXPECT_THAT(cycle_of({1}, Direction::ping_pong), ElementsAre(1));
    EXPECT_THAT(cycle_of({1, 2}, Direction::ping_pong), ElementsAre(1, 2));
    EXPECT_THAT(cycle_of({1, 2, 3, 4, 5}, Direction::ping_pong),
                ElementsAre(1, 2, 3, 4, 5, 4, 3, 2));
    EXPECT_THAT(cycle_of({1, 2, 3}, Direction::ping_pong_reverse), ElementsAre(3, 2, 1, 2));
}

TEST_F(Aseprite, ExportedJsonKeepsItsOrderAndUndoesTrimming) {
    const std::string trimmed =
        R"({"frame": {"x": 6, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 2, "h": 2}, "duration": 40})";
    const std::string whole = R"({"frame": {"x": 0, "y": 0, "w": 2, "h": 2}})";
    for (const std::string& frames :
         {fmt::format(R"({{"hero 9": {}, "hero 10": {}}})", trimmed, whole),
          fmt::format("[{}, {}]", trimmed, whole)}) {
        write("hero.json",
              fmt::format(R"({{"frames": {}, "meta": {{"image": "C:\\Users\\art\\tiles.png",
            "frameTags": [{{"name": "go", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}}],
            "slices": [{{"name": "hit", "keys": [{{"frame": 0, "bounds": {{"x": 0, "y": 0, "w": 1, "h": 2}}, "pivot": {{"x": 1, "y": 0}}}}]}}]}}}})",
                          frames));
        const auto sprite = assets()->sprite("hero.json");
        EXPECT_EQ(text_of(sprite->frames[0].picture) + "|" + text_of(sprite->frames[1].picture),
                  ".. .b|rg bw");
        EXPECT_TRUE(sprite->frames[0].milliseconds == 40 && sprite->animation("go")->repeat == 2 &&
                    sprite->box("hit")->key_at(1)->pivot->x == 1);
    }
}

TEST_F(Aseprite, ExportedJsonLosesItsInnerPaddingAndTagsOfOtherFrames) {
    write_png("hero.png", ".... .rg. .bw. ....");
    write("hero.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 2, "h": 2}}],
        "meta": {"app": "aseprite", "frameTags": [{"name": "in", "from": 0, "to": 0},
            {"name": "out", "from": 1, "to": 2}, {"name": "empty", "from": 0, "to": -1}]}})");
    const auto sprite = assets()->sprite("hero.json");
    EXPECT_EQ(text_of(sprite->frames[0].picture), "rg bw");
    EXPECT_TRUE(sprite->animations.size() == 1 && sprite->animation("in") != nullptr);
    EXPECT_THAT(findings("hero.json"), HasSubstr("the tag \"out\" is left out"));

    write("twins.json", R"({"frames": {"a": {}, "a": {}}})");
    EXPECT_REFUSED(assets()->sprite("twins.json"), "export the sheet's JSON as an array");
}

TEST_F(Aseprite, APixelRatioStretchesFramesAndSlices) {
    std::string bytes =
        AsepriteWriter({2, 1}).layer({}).art({}, "rg").slice("hit", {{0, {1, 0, 1, 1}}}).bytes();
    const Sprite sprite = formats::read_aseprite(bytes.replace(34, 2, "\2\1"));
    EXPECT_EQ(text_of(sprite.frames[0].picture), "rrgg");
    EXPECT_EQ(sprite.box("hit")->keys[0].area, (Area{2, 0, 2, 1}));
    EXPECT_EQ(
        formats::read_aseprite(read_file(project_file("tests/formats/samples/wide.aseprite"))).size,
        (Size{4, 2}));
}

TEST_F(Aseprite, CanBeTheSheetOfATileset) {
    write("tiles.png", AsepriteWriter({2, 2}).layer({}).art({}, "wg gw").bytes());
    EXPECT_EQ(rendered(*load("a.tmx", tmx({1, 1}, csv_layer("", "1")))), "wg gw");
}

} // namespace troupe::test
