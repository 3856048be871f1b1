#include "core/files.hpp"
#include "pipeline/pack/pack_folder.hpp"
#include "support/aseprite_writer.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/core/random.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

using Packs = Files;

std::shared_ptr<Assets> opened(std::string pack) {
    return std::make_shared<Assets>(pack_loader(std::move(pack)));
}

/// The state and the picture of a level after a second.
std::uint64_t played(const std::shared_ptr<Assets>& assets, const std::string& file,
                     const std::string& level) {
    Context ctx({.assets = assets});
    Stage stage(assets->map(file, level));
    stage.spawn_objects(ctx);
    for (int tick = 0; tick < 60; ++tick) stage.tick(ctx);
    Image frame(ctx.size());
    Canvas canvas(frame);
    stage.draw(canvas);
    return Hasher().add(stage, frame.pixels()).value();
}

std::string random_bytes(std::size_t count, std::uint64_t seed = 1) {
    Random random(seed);
    std::string bytes(count, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random.next());
    return bytes;
}

struct CountingSource : ByteSource {
    CountingSource(std::string pack, std::size_t& counter)
        : bytes(std::move(pack)), count(counter) {}

    std::uint64_t size() const override { return bytes.size(); }
    void read(std::uint64_t offset, std::span<char> into) override {
        count += bytes.copy(into.data(), into.size(), offset);
    }

    std::string bytes;
    std::size_t& count;
};

std::uint64_t digest_of_pixels(const Picture& picture) {
    return picture.size().empty() ? 0 : Hasher().add(picture.image()->pixels()).value();
}

} // namespace

TEST_F(Packs, ReadOnlyTheIndexAndThenWhatIsAskedFor) {
    write("a.bin", random_bytes(50'000));
    write("b.bin", random_bytes(50'000, 2));
    std::size_t read = 0;
    Assets packed(pack_loader(std::make_unique<CountingSource>(pack_of(folder.path()), read)));
    EXPECT_LT(read, 400);
    EXPECT_THAT(packed.sources(), IsEmpty());
    EXPECT_EQ(packed.bytes("b.bin"), random_bytes(50'000, 2));
    EXPECT_LT(read, 50'400);
}

TEST_F(Packs, DamageIsFoundInTheAssetThatHasIt) {
    write("a.bin", random_bytes(5000));
    std::string pack = pack_of(folder.path());
    ++pack[2500];
    EXPECT_EQ(opened(pack)->picture("tiles.png").size().area(), 16);
    EXPECT_REFUSED(opened(pack)->bytes("a.bin"), "a.bin in the pack: is damaged: a checksum");
}

TEST_F(Packs, MapsShareTheirTilesAndPicturesAndKnowTheirSources) {
    write("a.tmx", tmx({1, 1}, csv_layer("", "1")));
    write("b.tmx", tmx({2, 1}, csv_layer("", "2,3")));
    const auto packed = opened(pack_of(folder.path()));
    const auto b = packed->map("b.tmx");
    const auto files = assets();
    files->map("b.tmx");
    EXPECT_EQ(Hasher().add(packed->sources()).value(), Hasher().add(files->sources()).value());
    EXPECT_EQ(packed->map("a.tmx")->tiles.data(), b->tiles.data());
    EXPECT_EQ(packed->picture("tiles.png").image(), b->tiles[1].picture.image());
    Map copy = *b;
    copy.tiles[1].type = "lava";
    EXPECT_EQ(b->tiles[1].type, "");
}

TEST_F(Packs, StoreCopiesOnceAndABackgroundOnceForAllFrames) {
    write("a.bin", random_bytes(50'000));
    write("copy.bin", random_bytes(50'000));
    AsepriteWriter sprite({128, 128});
    sprite.frame().layer({}).layer({}).pixels({}, {128, 128}, random_bytes(65'536));
    for (int i = 0; i < 4; ++i)
        sprite.frame()
            .cel({}, 1, fields({{0, 2}}))
            .pixels({1, {i, 9}}, {2, 2}, random_bytes(16, i));
    write("a.aseprite", sprite.bytes());
    const Folder out;
    std::size_t done = 0;
    const formats::PackReport report = formats::pack_folder(
        folder.path(), out.path("pack"), [&](std::size_t now, std::size_t) { done = now; });
    EXPECT_EQ(done, 4);
    EXPECT_EQ(report.files.at(0).name, "a.aseprite");
    EXPECT_LT(report.packed, 118'000);
    const auto frames =
        Assets(pack_loader(open_file(out.path("pack")))).sprite("a.aseprite")->frames;
    for (std::size_t i = 0; i < 5; ++i) {
        EXPECT_EQ(digest_of_pixels(frames.at(i).picture),
                  digest_of_pixels(assets()->sprite("a.aseprite")->frames[i].picture));
    }
}

TEST_F(Packs, AFailedExportLeavesTheEarlierPack) {
    const Folder out;
    write("z.wav", "no");
    EXPECT_REFUSED(formats::pack_folder(folder.path(), out.write("pack", "earlier")), "z.wav");
    EXPECT_EQ(read_file(out.path("pack")), "earlier");
    EXPECT_FALSE(std::filesystem::exists(out.path("pack.part")));
}

TEST_F(Packs, TheExamplesLevelsPlayAndLookTheSameFromAPack) {
    for (const auto& [game, file, level] :
         {std::array<std::string, 3>{"platformer", "mill.tmx", ""},
          {"dungeon", "keep.ldtk", "Gate"},
          {"dungeon", ".\\keep.ldtk", "Throne"}}) {
        const std::string path = project_file("examples/" + game + "/assets");
        const auto files = std::make_shared<Assets>(file_loader(path));
        const auto packed = opened(pack_of(path));
        EXPECT_EQ(played(packed, file, level), played(files, file, level)) << file;
        EXPECT_TRUE(*packed->sound("jump.wav") == *files->sound("jump.wav"));
        EXPECT_REFUSED(packed->sprite("jump.wav"), "jump.wav: the pack has no sprite of that name");
    }
}

TEST_F(Packs, HoldOtherFilesAndLinkedFoldersButNotHiddenOnes) {
    const Folder other;
    other.write("story.txt", "once");
    std::filesystem::create_directory_symlink(other.path(), folder.path("text"));
    std::filesystem::create_directory_symlink(folder.path(), other.path("back"));
    write(".env", "secret");
    const std::string pack = pack_of(folder.path());
    EXPECT_EQ(opened(pack)->bytes("text/story.txt"), "once");
    EXPECT_THAT(pack, Not(AnyOf(HasSubstr("secret"), HasSubstr(folder.path()))));
    EXPECT_REFUSED(opened(pack.substr(0, pack.size() - 1)), "is cut off");
    EXPECT_REFUSED(opened(std::string(pack).replace(30, 2, "no")), "is damaged");
}

TEST_F(Packs, LoadExactlyWhatLoadsFromTheFiles) {
    const std::string aiff = read_file(project_file("tests/formats/samples/blip.aif"));
    const std::string png = read_file(folder.path("tiles.png"));
    const std::string map = tmx({1, 1}, csv_layer("", "1"));
    const std::vector<std::pair<std::string, std::string>> files{
        {"a.aif", aiff},
        {"a.snd", aiff},
        {"a.PNG", png},
        {"a.sprite", png},
        {"a.tmx", map},
        {"a.level", map},
        {"a.xml", map},
        {"a.ttf", read_file(project_file("tests/formats/samples/box.ttf"))},
        {"a.tsx", R"(<tileset name="a" tilewidth="2" tileheight="2"/>)"},
        {"a.ldtkl", R"({"identifier": "Hall"})"},
        {"a.csv", "\"1,2"},
        {"a.character.json", "{}"},
        {"hero.json", R"({"sprite": "a.PNG"})"},
        {"tiles.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]})"},
        {".hidden/a.txt", "a"}};
    std::vector<std::string> names{
        "missing.png", "./x/../a.aif", folder.path("a.aif"),
        "../" + std::filesystem::path(folder.path()).parent_path().filename().string() + "/a.aif"};
    for (const auto& [name, bytes] : files) write(names.emplace_back(name), bytes);
    const auto loadable = [&](Assets& from) {
        std::string all;
        for (const std::string& name : names) {
            const auto attempt = [&](const char* kind, auto load) {
                if (error_of(load) == error_of([] {})) all += name + ":" + kind + " ";
            };
            attempt("bytes", [&] { from.bytes(name); });
            attempt("sprite", [&] { from.sprite(name); });
            attempt("sound", [&] { from.sound(name); });
            attempt("map", [&] { from.map(name); });
            attempt("character", [&] { from.character(name); });
            attempt("font", [&] { from.font(name, 8); });
            attempt("data", [&] { from.data<SourceFile>(name); });
        }
        return all;
    };
    const auto packed = opened(pack_of(folder.path()));
    EXPECT_EQ(loadable(*packed), loadable(*assets()));
    EXPECT_THAT(loadable(*packed), AllOf(HasSubstr("a.snd:sound"), HasSubstr("a.sprite:sprite"),
                                         HasSubstr("a.level:map"), HasSubstr("hero.json:character"),
                                         HasSubstr("a.ttf:font")));
    EXPECT_EQ(packed->sound("a.aif")->samples.size(), 1000);
}

TEST_F(Packs, HoldAGamesOwnJsonAsItIs) {
    for (const char* text :
         {R"({"type": "map", "name": "Treasure map"})",
          R"({"type": "template", "object": "letter"})", R"({"type": "tileset"})",
          R"({"layers": 3, "tilewidth": 16})", R"({"frames": [1, 2], "meta": {}})"}) {
        write("own.json", text);
        EXPECT_EQ(findings(""), "") << text;
        EXPECT_EQ(opened(pack_of(folder.path()))->bytes("own.json"), text);
    }
}

TEST_F(Packs, ListAFolderAsTheFilesDo) {
    for (const char* name :
         {"a/10.txt", "a/2.TXT", "a/b/1.txt", "a/c.csv", "a/.x", "a/d.ldtkl", "ab/1.txt"})
        write(name, "");
    for (const auto& source : {assets(), opened(pack_of(folder.path()))}) {
        for (const char* spelling : {"a", "a/", "./a", "ab\\..\\a"})
            EXPECT_THAT(source->list(spelling),
                        ElementsAre("a/2.TXT", "a/10.txt", "a/b/1.txt", "a/c.csv"));
        EXPECT_THAT(source->list("", ".txt"),
                    ElementsAre("a/2.TXT", "a/10.txt", "a/b/1.txt", "ab/1.txt"));
        EXPECT_EQ(source->list("."), source->list(""));
        for (const char* none : {"missing", "..", "/a", "tiles.png"})
            EXPECT_THAT(source->list(none), IsEmpty());
    }
}

TEST_F(Packs, TheFirstFormatStillOpens) {
    const auto assets = opened(read_file(project_file("tests/content/stored/version_1.pack")));
    const auto map = assets->map("level.tmx");
    EXPECT_EQ(map->object("hero").at, (Vec2{40, 192}));
    EXPECT_EQ(map->layers.at(1).parallax, (Vec2{0.45, 0.4}));
    EXPECT_EQ(map->tile(map->find_tile("hazard")).collision.at(0).box(), (Rect{2, 12, 12, 4}));
    EXPECT_TRUE(map->layers.at(3).cells.at({0, 12}) && !map->layers.at(3).cells.at({0, 11}));
    const auto hero = assets->find_character("hero");
    EXPECT_EQ(std::get<Platformer>(hero->control).jump_height, 52);
    EXPECT_EQ(hero->sprite->animation("run")->last, 7);
    EXPECT_FALSE(find_color(*hero->sprite->frames.at(0).picture.image(), rgb(0x3fb8a8)).empty());
    EXPECT_EQ(assets->sound("jump.wav")->samples.size(), 3087);
}

} // namespace troupe::test
