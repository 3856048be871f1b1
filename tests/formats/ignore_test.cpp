#include "core/files.hpp"
#include "support/files.hpp"

#include <troupe/content/pack.hpp>

namespace troupe::test {
namespace {

struct IgnoreFiles : Files {
    /// What is left of some files, the same in development and in a pack.
    std::string kept(std::string_view rules) const {
        for (const char* name : {"a.psd", "b1.txt", "art/A.PSD", "art/old/c.txt", "old", "é.txt"})
            write(name, "x");
        write(".troupeignore", rules);
        const std::vector<std::string> names = assets()->list("");
        EXPECT_EQ(Assets(pack_loader(pack_of(folder.path()))).list(""), names) << rules;
        std::string all;
        for (const std::string& name : names) all += name == "tiles.png" ? "" : name + " ";
        return all;
    }
};

} // namespace

TEST_F(IgnoreFiles, PatternsAreAsInGitInAnyLetterCase) {
    EXPECT_EQ(kept("*.psd\n*.txt"), "old ");
    EXPECT_EQ(kept("/*.psd\nold/\n?.txt\nb[0-9].*"), "art/A.PSD old ");
    EXPECT_EQ(kept("*\n!*/\n!art/**/c.txt"), "art/old/c.txt ");
    EXPECT_EQ(kept("art\n!art/A.PSD\n[!a]*"), "a.psd ");
    EXPECT_EQ(kept("art/**\n!art/a.psd\n# a.psd\n*.txt\nold"), "a.psd art/A.PSD ");
    write("art/.troupeignore", "!/A.PSD");
    EXPECT_EQ(kept("*.*\nold"), "art/A.PSD ");
}

TEST_F(IgnoreFiles, MayBeSavedAndTypedAsOnWindows) {
    EXPECT_EQ(kept("\xef\xbb\xbf*.psd \r\n\t.\\art\\old\\\r\n\r\n/*.txt\r"), "old ");
    EXPECT_REFUSED(kept("\xff\xfe*"), ".troupeignore: is UTF-16");
    EXPECT_REFUSED(kept(std::string(1001, '*')), "line 1 passes the limit");
}

TEST_F(IgnoreFiles, ABadFileIsNamedWithTheLineThatLeavesItOut) {
    write("wip/bad[1].png", "no");
    EXPECT_REFUSED(pack_of(folder.path()),
                   "the line /wip/bad[[]1].png in " + folder.path(".troupeignore"));
    EXPECT_NE(findings(""), "");
    write(".troupeignore", "\n/wip/bad[[]1].png");
    EXPECT_THAT(Assets(pack_loader(pack_of(folder.path()))).list("wip"), IsEmpty());
    EXPECT_EQ(findings(""), "");
    EXPECT_EQ(findings("wip"), "");
    EXPECT_REFUSED(assets()->sprite("wip/bad[1].png"), "is left out by line 2 of");
}

TEST_F(IgnoreFiles, WhatAMapRefersToStillComesAlong) {
    write(".troupeignore", "*.png");
    const auto map = load("a.tmx", tmx({1, 1}, csv_layer("", "1")));
    Assets packed(pack_loader(pack_of(folder.path())));
    EXPECT_EQ(rendered(*packed.map("a.tmx")), rendered(*map));
    EXPECT_THAT(packed.list(""), ElementsAre("a.tmx"));
}

} // namespace troupe::test
