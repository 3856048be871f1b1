#include "support/files.hpp"

#include <zstd.h>

namespace troupe::test {

using TiledLayers = Files;

TEST_F(TiledLayers, EveryEncodingGivesTheSameCells) {
    const std::string raw("\x02\0\0\0\0\0\0\0\x01\0\0\x80", 12);
    std::string zstd(100, '\0');
    zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), raw.data(), raw.size(), 1));
    const auto binary = [](const char* compression, const std::string& bytes) {
        return fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n</data>",
                           compression, to_base64(bytes));
    };
    for (const std::string& data :
         {std::string("<data encoding=\"csv\">\r\n2,0,\r\n2147483649\r\n</data>"),
          std::string(R"(<data><tile gid="2"/><tile/><tile gid="2147483649"/></data>)"),
          binary("", raw), binary("zlib", deflated(raw)), binary("gzip", deflated(raw, true)),
          binary("zstd", zstd)}) {
        EXPECT_EQ(rendered(*load("a.tmx", tmx({3, 1}, "<layer>" + data + "</layer>"))),
                  "rr..gr rr..wb")
            << data;
    }
}

TEST_F(TiledLayers, JsonOldAndNewCanNameAnXmlTileset) {
    write(
        "sets/four.tsx",
        R"(<tileset tilewidth="2" tileheight="2"><image source="../tiles.png" width="999"/></tileset>)");
    for (const char* version : {"1", "\"1.10\""}) {
        const auto map =
            load("a.json",
                 fmt::format(
                     R"({{"version": {}, "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{{"firstgid": 5, "source": "sets/four.tsx"}}],
            "layers": [{{"type": "tilelayer", "width": 2, "height": 1, "data": [8, 5]}}]}})",
                     version));
        EXPECT_EQ(rendered(*map), "bbrg bbbw");
    }
}

TEST_F(TiledLayers, AllFourFlagBitsAreClearedAndTheDiagonalComesFirst) {
    const auto map =
        load("a.tmx", tmx({4, 1}, csv_layer("", fmt::format("{},{},{},{}", 0x40000001U, 0x20000001U,
                                                            0xa0000001U, 0x10000001U))));
    EXPECT_EQ(rendered(*map), "bwrbbrrg rggwwgbw");
}

TEST_F(TiledLayers, ACollectionHasGapsPartsAndTilesThatStandOnTheirCellsCorner) {
    write_png("tall.png", "mwm mrm mgm");
    const auto map =
        load("a.tmx", tmx({2, 2}, R"(<tileset firstgid="10" tilecount="2"><tileoffset x="1" y="0"/>
        <tile id="3"><image source="tall.png" trans="ff00ff"/></tile>
        <tile id="70" x="1" y="1" width="1" height="1"><image source="tall.png"/></tile></tileset>)" +
                                      csv_layer("", "0,80,13,0")));
    EXPECT_EQ(rendered(*map), ".... ..wr ..r. ..g.");
    EXPECT_EQ(rendered(*map, Area{2, 1, 1, 1}), "w"); // its cell is out of view
}

TEST_F(TiledLayers, MarginSpacingAndTheRenderSizeOfASheet) {
    write_png("spaced.png", "kkkkk krkgk kkkkk");
    const auto map = load(
        "a.tmx",
        tmx({2, 1},
            R"(<tileset firstgid="10" tilewidth="1" tileheight="1" margin="1" spacing="1" tilerendersize="grid">
        <image source="spaced.png"/></tileset>)" +
                csv_layer("", "11,10")));
    EXPECT_EQ(rendered(*map), "ggrr ggrr");
}

TEST_F(TiledLayers, TheRenderOrderDecidesWhichOverhangWins) {
    write_png("wide.png", "rrrrgggg rrrrgggg");
    const std::string layers =
        R"(<tileset firstgid="10" tilewidth="4" tileheight="2"><image source="wide.png"/></tileset>)" +
        csv_layer("", "10,11");
    EXPECT_EQ(rendered(*load("a.tmx", tmx({2, 1}, layers))), "rrgg rrgg");
    EXPECT_EQ(rendered(*load("a.tmx", tmx({2, 1}, layers, R"(renderorder="left-up")"))),
              "rrrr rrrr");
}

TEST_F(TiledLayers, AnInfiniteMapCoversTheBlocksThatHoldATile) {
    const auto map = load(
        "a.tmx",
        tmx({5, 5},
            R"(<layer><data encoding="csv"><chunk x="-18" y="-1" width="2" height="1">2,0</chunk>
        <chunk x="1000000" y="0" width="1" height="1">0</chunk></data></layer><layer width="5" height="5"><data encoding="csv"/></layer>)",
            R"(infinite="1")"));
    EXPECT_EQ(map->bounds, (Area{-64, -32, 32, 32}));
    EXPECT_EQ(rendered(*map, Area{-37, -2, 4, 1}), ".rr.");
}

TEST_F(TiledLayers, OtherOrientationsDrawBackToFront) {
    EXPECT_EQ(
        rendered(*load("a.tmx", tmx({2, 1}, csv_layer("", "2,3"), R"(orientation="isometric")"))),
        "rr. rgg .gg");
    EXPECT_EQ(rendered(*load("a.tmx", tmx({1, 2}, csv_layer("", "2,3"),
                                          R"(orientation="staggered" staggerindex="even")"))),
              ".rr ggr gg.");
    EXPECT_EQ(rendered(*load(
                  "a.tmx", tmx({2, 1}, csv_layer("", "2,3"),
                               R"(orientation="hexagonal" staggeraxis="x" staggerindex="even")"))),
              ".gg rrg rr.");
    // Turns of 60 and 120 degrees make a half turn.
    EXPECT_EQ(rendered(*load(
                  "a.tmx", tmx({1, 1}, csv_layer("", "805306369"), R"(orientation="hexagonal")"))),
              "wb gr");
}

TEST_F(TiledLayers, GroupsAddOffsetsAndMultiplyTheRest) {
    const auto map = load(
        "a.tmx",
        tmx({1, 1},
            R"(<group name="far" offsetx="1" opacity="0.5" tintcolor="#80ff00" parallaxx="0.5">)" +
                csv_layer("hills", "2",
                          R"(offsetx="2" opacity="0.5" tintcolor="#ff0080ff" parallaxx="0.5")") +
                R"(</group><group visible="0">)" + csv_layer("", "3") + "</group>"));
    const Layer& hills = map->layers[0];
    EXPECT_TRUE(hills.offset == (Vec2{3, 0}) && hills.opacity == 0.25 &&
                hills.parallax == (Vec2{0.25, 1}) && hills.is_called("far"));
    EXPECT_EQ(hills.tint, (Color{0, 128, 0}));
    EXPECT_EQ(rendered(*map, Area{0, 0, 5, 1}), "...??");
}

TEST_F(TiledLayers, AnImageLayerRepeatsAlongItsAxis) {
    write_png("sky.png", "rg");
    const auto map = load(
        "a.tmx",
        tmx({3, 1},
            R"(<imagelayer offsetx="5" offsety="1" repeatx="1"><image source="sky.png"/></imagelayer><imagelayer/>)"));
    EXPECT_EQ(rendered(*map), "...... grgrgr");
}

TEST_F(TiledLayers, AnAnimatedTileShowsEachFrameForItsTime) {
    const auto map = load(
        "a.tmx",
        tmx({1, 1}, csv_layer("", "1"), "",
            R"(<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation></tile>)"));
    for (const auto& [time, color] : {std::pair(0, "g"), {99, "g"}, {100, "b"}, {150, "g"}}) {
        EXPECT_EQ(rendered(*map, Area{0, 0, 1, 1}, time), color);
    }
}

TEST_F(TiledLayers, WhatCannotBeDrawnLoadsWithANote) {
    write("a.tmx", tmx({1, 1}, csv_layer("glow", "1", R"(mode="overlay")"),
                       R"(orientation="oblique" skewx="1")"));
    EXPECT_EQ(findings("a.tmx"), "note: a.tmx:1: an oblique map is drawn without its skew\n"
                                 "note: a.tmx:3: the layer \"glow\" is drawn as normal, not in the "
                                 "blend mode \"overlay\"\n");
}

TEST_F(TiledLayers, WhatEditingLeavesBehindLoadsWithANote) {
    const auto map =
        load("a.tmx", tmx({2, 1}, R"(<tileset firstgid="10" source=":/automap-tiles.tsx"/>
        <tileset firstgid="20" columns="3" tilewidth="2" tileheight="2"><image source="tiles.png"/>
        <tile id="0"><animation><frame tileid="9" duration="5"/><frame tileid="2" duration="5"/></animation></tile>
        </tileset>)" + csv_layer("", "11,20")));
    EXPECT_EQ(rendered(*map), "..gg ..gg");
    EXPECT_THAT(findings("a.tmx"),
                AllOf(HasSubstr("inside Tiled itself"), HasSubstr("now has 4 columns and not 3"),
                      HasSubstr("no tile 9")));
}

TEST_F(TiledLayers, AWorldListsItsMapsByNameAndByPattern) {
    for (const char* name : {"home.tmx", "cave_0_0.tmx", "cave_1_0.tmx"})
        write(name, tmx({1, 1}, csv_layer("", name[5] == '1' ? "3" : "2")));
    write("all.world",
          R"({"maps": [{"fileName": "home.tmx", "x": 0, "y": -2, "width": 2, "height": 2}],
        "patterns": [{"regexp": "cave_(\\d+)_(\\d+)\\.tmx", "multiplierX": 2, "multiplierY": 2}]})");
    const auto all = assets();
    const std::vector<LevelInfo>& levels = all->levels("all.world");
    ASSERT_EQ(levels.size(), 3);
    EXPECT_EQ(levels[2].area, (Area{2, 0, 2, 2}));
    EXPECT_TRUE(levels[0].neighbours.at(0).id == "cave_0_0.tmx" &&
                levels[0].neighbours[0].direction == "s");
    EXPECT_EQ(rendered(*all->map("all.world", "cave_1_0")), "gg gg");
    EXPECT_REFUSED(all->map("all.world", "hoem"), "did you mean \"home\"?");
}

TEST_F(TiledLayers, AWorldsPatternCannotOverflowOrSearchForEver) {
    write(std::string(60, 'a') + "-b.tmx", "");
    write("count.world", R"x({"patterns": [{"regexp": "(a{11111111111111111111})(b)"}]})x");
    EXPECT_REFUSED(assets()->levels("count.world"), "is not a regular expression");
    write("slow.world", R"x({"patterns": [{"regexp": "(a|aa)+(b)"}]})x");
    EXPECT_REFUSED(assets()->levels("slow.world"), "regexp: takes too many steps");
}

} // namespace troupe::test
