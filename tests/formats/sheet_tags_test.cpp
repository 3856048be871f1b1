#include "support/files.hpp"

namespace troupe::test {
namespace {

struct SheetTags : Files {
    using Names = std::vector<std::string>;

    /// Each animation's places in the sheet, which must be the same as a hash and as an array.
    std::string played(const Names& names, const std::vector<Animation>& tags,
                       const std::string& meta = R"("version": "1.3.7")") const {
        const std::string frame = R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1}})";
        std::string hash;
        std::string array;
        std::string listed;
        for (const std::string& name : names) {
            hash += fmt::format(R"(,"{}": {{{})", name, frame);
            array += fmt::format(R"(,{{"filename": "{}", {})", name, frame);
        }
        for (const Animation& tag : tags) {
            listed += fmt::format(R"(,{{"name": "{}", "from": {}, "to": {}}})", tag.name, tag.first,
                                  tag.last);
        }
        const auto read = [&](const std::string& frames) {
            write(
                "a.json",
                fmt::format(
                    R"({{"frames": {}, "meta": {{"image": "tiles.png", {}, "frameTags": [{}]}}}})",
                    frames, meta, listed.substr(1)));
            std::string text;
            const auto sprite = assets()->sprite("a.json");
            for (const Animation& each : sprite->animations)
                text += fmt::format("{}{}={}-{}", text.empty() ? "" : " ", each.name, each.first,
                                    each.last);
            return text;
        };
        const std::string from_hash = read("{" + hash.substr(1) + "}");
        EXPECT_EQ(read("[" + array.substr(1) + "]"), from_hash);
        return from_hash;
    }

    static Names numbered(const char* pattern, std::initializer_list<int> numbers,
                          Names before = {}) {
        for (const int number : numbers)
            before.push_back(fmt::format(fmt::runtime(pattern), number));
        return before;
    }
};

} // namespace

TEST_F(SheetTags, FollowTheArtistsNumbersPastEmptyFrames) {
    const std::vector<Animation> tags{{"blink", 0, 2}, {"walk", 3, 4}};
    for (const char* pattern : {"imp {}.aseprite", "imp2 (Layer 1) {}.ase", "{}", "imp_{:03}.png",
                                "walk {}.aseprite", "{}-imp"}) {
        EXPECT_EQ(played(numbered(pattern, {0, 2, 3, 4, 5, 6}), tags), "blink=0-1 walk=2-3")
            << pattern;
    }
    EXPECT_EQ(played(numbered("imp {}.aseprite", {1, 2, 3, 4, 5}), tags), "blink=0-1 walk=2-3");
    EXPECT_EQ(played(numbered("imp{}", {1, 2, 3, 4}), tags), "blink=0-1 walk=2-3");
    EXPECT_EQ(played(numbered("imp {}.aseprite", {0, 1, 2, 3}), tags), "blink=0-2 walk=3-3");
    EXPECT_THAT(findings("a.json"), HasSubstr("the tag \"walk\" plays without"));
}

TEST_F(SheetTags, MayCountFromOne) {
    const std::vector<Animation> tags{{"blink", 0, 2}, {"walk", 3, 4}};
    EXPECT_EQ(played(numbered("imp{:03}", {1, 2, 3, 4, 5}), tags), "blink=0-2 walk=3-4");
    EXPECT_EQ(played(numbered("imp {}.aseprite", {1, 2, 3, 4, 5}), tags), "blink=0-1 walk=2-3");
    EXPECT_EQ(played(numbered("imp{}", {1, 3, 4, 5}), tags), "blink=0-1 walk=2-3");
    EXPECT_EQ(played({"blink1", "blink3", "walk1", "walk2"}, tags), "blink=0-1 walk=2-3");
}

TEST_F(SheetTags, AreAlreadyPlacesInTheVersionsThatRenumberThem) {
    EXPECT_EQ(played(numbered("imp {}.aseprite", {0, 2, 3, 4}), {{"blink", 0, 1}, {"walk", 2, 3}},
                     R"("version": "1.2.25-x64")"),
              "blink=0-1 walk=2-3");
}

TEST_F(SheetTags, FollowTheirNamesInTheFramesNames) {
    EXPECT_EQ(played({"blink 0", "blink 1", "walk 0", "walk 1", "fly 0", "fly 1"},
                     {{"blink", 0, 1}, {"walk", 0, 1}, {"fly", 0, 1}}),
              "blink=0-1 walk=2-3 fly=4-5");
    const std::vector<Animation> tags{{"run", 2, 3}, {"run2", 5, 5}, {"run fast", 7, 8}};
    const std::string places = "run=0-1 run2=2-2 run fast=3-4";
    EXPECT_EQ(played({"a #run 0.ase", "a #run 1.ase", "a #run2.ase", "a #run fast 0.ase",
                      "a #run fast 1.ase"},
                     tags),
              places);
    EXPECT_EQ(
        played({"a--run--2", "a--run--3", "a--run2--5", "a--run fast--7", "a--run fast--8"}, tags),
        places);
    EXPECT_EQ(played({"0:run", "1:run", "0:run2", "0:run fast", "1:run fast"}, tags), places);
    EXPECT_EQ(played({"a #walk 0.ase", "a #walk 1.ase"}, {{"idle", 0, 1}, {"walk", 2, 3}}),
              "walk=0-1");
    EXPECT_EQ(played({"a 0", "c 0"}, {{"a", 0, 0}, {"empty", 0, 0}, {"c", 0, 0}}), "a=0-0 c=1-1");
}

TEST_F(SheetTags, MayLieInsideOneAnother) {
    const std::vector<Animation> tags{{"jump", 0, 3}, {"up", 0, 1}, {"down", 2, 3}};
    EXPECT_EQ(played({"up 0", "up 1", "down 0", "down 1"}, tags), "jump=0-3 up=0-1 down=2-3");
    EXPECT_EQ(played(numbered("a #jump {}.ase", {0, 1, 2, 3}), tags), "jump=0-3 up=0-1 down=2-3");
    EXPECT_EQ(
        played(numbered("a #down {}.ase", {0, 1},
                        numbered("a #up {}.ase", {0, 1}, numbered("a #jump {}.ase", {0, 1, 2, 3}))),
               tags),
        "jump=0-3 up=4-5 down=6-7");
}

TEST_F(SheetTags, OfSeveralSpritesGoEachToItsOwn) {
    const Names names =
        numbered("bat {}.ase", {0, 1, 2},
                 numbered("rock {}.ase", {0}, numbered("imp {}.ase", {0, 1, 2, 3})));
    EXPECT_EQ(played(names, {{"idle", 0, 1}, {"walk", 2, 3}, {"idle", 0, 0}, {"fly", 1, 2}}),
              "idle=0-1 walk=2-3 idle=5-5 fly=6-7 imp/idle=0-1 bat/idle=5-5");
    EXPECT_EQ(played({"imp-idle-0", "imp-idle-1", "bat-idle-0"}, {{"idle", 0, 1}, {"idle", 0, 0}}),
              "idle=0-1 idle=2-2 imp/idle=0-1 bat/idle=2-2");
    EXPECT_EQ(played({"a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"}, {{"walk", 0, 1}}), "");
    EXPECT_THAT(findings("a.json"),
                HasSubstr("\"walk\" is left out, since it could be of several"));
}

TEST_F(SheetTags, OfSplitLayersAreNamedForEach) {
    EXPECT_EQ(played(numbered("a (hat) {}.ase", {2}, numbered("a (body) {}.ase", {0, 1, 2})),
                     {{"idle", 0, 0}, {"walk", 1, 2}}),
              "idle=0-0 walk=1-2 body/walk=1-2 hat/walk=3-3");
    EXPECT_EQ(played({"body_walk_0", "body_walk_1", "hat_walk_0"}, {{"walk", 4, 5}},
                     R"("layers": [{"name": "body"}, {"name": "hat"}])"),
              "walk=0-1 body/walk=0-1 hat/walk=2-2");
}

TEST_F(SheetTags, ArePlacesWhereTheNamesSayNothing) {
    EXPECT_EQ(played({"north", "south", "east"}, {{"a", 0, 0}, {"b", 1, 2}}), "a=0-0 b=1-2");
}

TEST_F(SheetTags, SlicesFollowTheSameNumbers) {
    played(numbered("imp {}.ase", {0, 2, 3}), {{"all", 0, 3}},
           R"("slices": [{"name": "hit", "keys": [
        {"frame": 1, "bounds": {"x": 1, "y": 0, "w": 1, "h": 1}}, {"frame": 3, "bounds": {"x": 3, "y": 0, "w": 1, "h": 1}}]}])");
    const auto sprite = assets()->sprite("a.json");
    EXPECT_EQ(sprite->box("hit")->key_at(0), nullptr);
    EXPECT_EQ(sprite->box("hit")->key_at(1)->area.x, 1);
    EXPECT_EQ(sprite->box("hit")->key_at(2)->area.x, 3);
}

TEST_F(SheetTags, AHashWhoseKeysWereSortedKeepsTheOrderOfItsNumbers) {
    std::string frames;
    for (const int number : {0, 1, 10, 2}) {
        frames += fmt::format(
            R"(,"a {}.ase": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, "duration": {}}})",
            number, number + 1);
    }
    write("tiles.json", R"({"meta": {}, "frames": {)" + frames.substr(1) + "}}");
    EXPECT_EQ(assets()->sprite("tiles.json")->frames.back().milliseconds, 11);
}

} // namespace troupe::test
