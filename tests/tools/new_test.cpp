#include "core/files.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

#include <set>

namespace troupe::test {

TEST(New, EachTemplateHasSoundAssetsAndItsOwnName) {
    const Folder folder;
    for (const std::string name : {"platformer", "topdown", "blank"}) {
        ASSERT_EQ(run_troupe({"new", folder.path(name + " 2/"), "--template", name}).status, 0);
        EXPECT_THAT(read_file(folder.path(name + " 2/CMakeLists.txt")),
                    HasSubstr("troupe_add_game(" + name + "_2 "));
        EXPECT_THAT(read_file(folder.path(name + " 2/game.hpp")), HasSubstr('"' + name + " 2\""));
        EXPECT_EQ(run_troupe({"check", folder.path(name + " 2")}).status, 0);
    }
    EXPECT_EQ(run_troupe({"new", folder.path("x"), "--template", "racer"}).status, 2);
}

TEST(New, AFoldersNameStaysText) {
    const Folder folder;
    run_troupe({"new", folder.path("a\"); my_game\\\n")});
    EXPECT_THAT(read_file(folder.path("a\"); my_game\\\n/game.hpp")),
                HasSubstr(R"("a\"); my_game\\\012")"));
    run_troupe({"new", folder.path("Test")});
    EXPECT_THAT(read_file(folder.path("Test/CMakeLists.txt")), HasSubstr("project(my_test_game "));
}

TEST(New, NoTwoGamesGetOneId) {
    const Folder folder;
    for (const std::string name : {"platformer", "topdown", "blank", "cart"}) {
        std::set<std::string> ids;
        for (const char* place : {"/Игра", "/遊戲", "/a/hop", "/b/hop"}) {
            const std::string game = folder.path(name + place);
            run_troupe({"new", game, "--template", name});
            const std::string text =
                read_file(game + (name == "cart" ? "/CMakeLists.txt" : "/game.hpp"));
            const std::size_t at = text.find(name == "cart" ? " ID \"" : ".id = \"");
            ids.insert(text.substr(at, text.find('\n', at) - at));
        }
        EXPECT_EQ(ids.size(), 4) << name;
    }
}

TEST(New, NeverOverwritesAFile) {
    const Folder folder;
    folder.write("test.cpp", "mine");
    const Outcome outcome = run_troupe({"new", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("test.cpp is there already"));
    EXPECT_EQ(read_file(folder.path("test.cpp")), "mine");
    EXPECT_FALSE(std::filesystem::exists(folder.path("game.hpp")));
}

TEST(Export, SaysHowToGetEmscriptenAndAProject) {
    const Folder folder;
    EXPECT_THAT(run_troupe({"run", folder.path()}).err,
                HasSubstr("`troupe new DIR` starts a game"));
    run_troupe({"new", folder.path()});
    const Outcome outcome =
        run({program("troupe"), "export", folder.path(), "--web"}, {"PATH=" + folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("emscripten=3.1.58"));
}

TEST(Export, SaysHowToGetMinGW) {
    const Folder folder;
    const Outcome outcome =
        run({program("troupe"), "export", folder.path(), "--windows"}, {"PATH=" + folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("apt install g++-mingw-w64-x86-64-posix"));
}

} // namespace troupe::test
