#include "core/files.hpp"
#include "formats/pack_folder.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>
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

} // namespace

TEST_F(Packs, TheExamplesLevelsPlayAndLookTheSameFromAPack) {
    for (const auto& [game, file, level] :
         {std::array<std::string, 3>{"platformer", "mill.tmx", ""},
          {"dungeon", "keep.ldtk", "Gate"},
          {"dungeon", ".\\keep.ldtk", "Throne"}}) {
        const std::string path = project_file("examples/" + game + "/assets");
        const auto files = std::make_shared<Assets>(file_loader(path));
        const auto packed = opened(formats::pack_folder(path));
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
    const std::string pack = formats::pack_folder(folder.path());
    EXPECT_EQ(opened(pack)->bytes("text/story.txt"), "once");
    EXPECT_THAT(pack, Not(AnyOf(HasSubstr("secret"), HasSubstr(folder.path()))));
    EXPECT_REFUSED(opened(pack.substr(0, pack.size() - 1)), "is cut off");
    EXPECT_REFUSED(opened(std::string(pack).replace(30, 2, "no")), "is damaged");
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
