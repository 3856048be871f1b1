#include "core/files.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/formats/file_loader.hpp>

#include <set>

namespace troupe::test {
namespace {

std::uint64_t digest_in(const std::filesystem::path& folder) {
    return Assets(file_loader(folder.string())).digest();
}

std::uint64_t digest_when_packed(const std::filesystem::path& folder) {
    return Assets(pack_loader(pack_of(folder.string()))).digest();
}

struct AssetDigests : Files {
    std::uint64_t digest() { return digest_in(root); }

    const std::filesystem::path root = folder.path();
};

} // namespace

TEST_F(AssetDigests, OfEachExampleIsThatOfItsPack) {
    std::set<std::uint64_t> digests;
    for (const char* example : {"cart", "dungeon", "horde", "platformer"}) {
        const std::string path = project_file(fmt::format("examples/{}/assets", example));
        EXPECT_EQ(digest_in(path), digest_when_packed(path)) << example;
        digests.insert(digest_in(path));
    }
    EXPECT_EQ(digests.size(), 4);
}

TEST_F(AssetDigests, OfNothingIsZeroHoweverItIsKept) {
    std::filesystem::remove(root / "tiles.png");
    EXPECT_EQ(Assets().digest(), 0);
    EXPECT_EQ(digest(), 0);
    EXPECT_EQ(digest_in(root / "missing"), 0);
    EXPECT_EQ(digest_when_packed(folder.path()), 0);
    EXPECT_EQ(digest_when_packed({}), 0);
}

TEST_F(AssetDigests, ChangesWithOneByteOrAName) {
    write("a.txt", "one");
    const std::uint64_t first = digest();
    write("a.txt", "onf");
    EXPECT_NE(digest(), first);
    write("a.txt", "one");
    EXPECT_EQ(digest(), first);
    std::filesystem::rename(root / "a.txt", root / "b.txt");
    EXPECT_NE(digest(), first);
}

TEST_F(AssetDigests, IsTheSameWhereverTheFolderIsAndHoweverItIsSpelt) {
    for (const char* name : {"one/a.txt", "one/b/c.txt", "two/b/c.txt", "two/a.txt"})
        write(name, "text");
    for (const char* other : {"two", "two/", "two/.", "one/../two"})
        EXPECT_EQ(digest_in(root / other), digest_in(root / "one")) << other;
    EXPECT_EQ(digest_in(std::filesystem::relative(folder.path())), digest());
}

TEST_F(AssetDigests, LeavesOutLitterAndWhatAnExportDoes) {
    write("a.txt", "one");
    const std::uint64_t clean = digest();
    write(".troupeignore", "*.psd");
    for (const char* name : {"a.psd", ".DS_Store", "b/Thumbs.db", "desktop.ini", "a.txt~",
                             "#a.txt#", "a.txt.bak", "game.tiled-session"})
        write(name, "litter");
    EXPECT_EQ(digest(), clean);
    EXPECT_EQ(digest_when_packed(folder.path()), clean);
}

TEST_F(AssetDigests, LineEndsCountOnlyInBinaryFiles) {
    write("a.csv", "a\nb\n");
    write("b.bin", std::string("\0\n", 2));
    const std::uint64_t first = digest();
    write("a.csv", "a\r\nb\r\n");
    EXPECT_EQ(digest(), first);
    write("b.bin", std::string("\0\r\n", 3));
    EXPECT_NE(digest(), first);
}

TEST_F(AssetDigests, CoversAFileElsewhereThatAMapRefersTo) {
    const auto write_tileset = [&](const std::string& name) {
        write("art/set.tsx", "<tileset name='" + name + "' tilewidth='8' tileheight='8'/>");
    };
    write_tileset("one");
    write("assets/a.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
                          "tileheight='8'><tileset firstgid='1' source='../art/set.tsx'/></map>");
    const auto path = root / "assets";
    const std::uint64_t first = digest_in(path);
    EXPECT_EQ(digest_when_packed(path), first);
    write("art/unused.txt", "text");
    EXPECT_EQ(digest_in(path), first);
    write_tileset("two");
    EXPECT_NE(digest_in(path), first);
}

TEST_F(AssetDigests, OfAPackIsTheFoldersWhoeverFirstReadWhatItsMapsShare) {
    const auto map_of = [](const std::string& picture) {
        return "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
               "<imagelayer name='a'><image source='" +
               picture + "'/></imagelayer></map>";
    };
    write("old.png", read_file(root / "tiles.png"));
    write("game.tiled-project", "{}");
    write("assets/a.tmx.bak", map_of("../tiles.png"));
    write("assets/a2.tmx.bak", map_of("../old.png"));
    for (const char* name : {"assets/b.tmx", "assets/c.tmx"}) write(name, map_of("../tiles.png"));
    const auto path = root / "assets";
    const std::uint64_t first = digest_in(path);
    EXPECT_EQ(digest_when_packed(path), first);
    EXPECT_EQ(digest_when_packed(std::filesystem::relative(path)), first);
    write("game.tiled-project", "{ }");
    EXPECT_NE(digest_in(path), first);
    EXPECT_EQ(digest_when_packed(path), digest_in(path));
}

TEST_F(AssetDigests, AddsNoSourceBearsABrokenFileAndIsMadeAgainAfterAReload) {
    write("broken.tmx", "<map");
    Assets loaded(file_loader(folder.path()));
    const std::uint64_t first = loaded.digest();
    EXPECT_THAT(loaded.sources(), IsEmpty());
    write("broken.tmx", "<mop");
    EXPECT_EQ(loaded.digest(), first);
    loaded.reload();
    EXPECT_NE(loaded.digest(), first);
}

TEST_F(AssetDigests, OfAVersion1PackIsStable) {
    const std::string pack = read_file(project_file("tests/content/stored/version_1.pack"));
    EXPECT_EQ(Assets(pack_loader(pack)).digest(), 5629741340125767504U);
}

} // namespace troupe::test
