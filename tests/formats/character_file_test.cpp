#include "support/aseprite_writer.hpp"
#include "support/files.hpp"

namespace troupe::test {
namespace {

struct CharacterFile : Files {
    CharacterFile() {
        write("hero.aseprite", AsepriteWriter({4, 4})
                                   .tags({{"idle"}, {"swing"}})
                                   .slice("body", {{0, {1, 0, 2, 4}}})
                                   .bytes());
    }
    std::string faults(std::string_view text) const {
        write("hero.character.json", text);
        return findings("hero.character.json");
    }
};

} // namespace

TEST_F(CharacterFile, GivesEveryField) {
    EXPECT_EQ(
        faults(
            R"({"sprite": "hero.aseprite", "box": "body", "speed": [90, 0, 5], "acceleration": 900, // a comment
        "deceleration": [1, 2], "z_gravity": 7, "tags": "hero", "solid": [], "heeds": ["coin"], "mass": 2, "gravity_scale": 0,
        "prop": false, "one_way": true, "carries": true, "pushable": true, "states": ["attacking"], "start": "attacking",
        "mirror": "face_left", "control": {"type": "platformer", "jump_height": 48}, "player": 1, "properties": {"hp": 3},
        "animations": [{"when": "attacking", "play": "swing", "loop": false}, {"frames": [0], "milliseconds": 50, "direction": "reverse"}]})"),
        "");
    const auto hero = assets()->character("hero.character.json");
    EXPECT_TRUE(hero->name == "hero" && hero->box == (Rect{1, 0, 2, 4}) && hero->solid->empty() &&
                hero->heeds->at(0) == "coin");
    EXPECT_TRUE(hero->tuning.speed == (Vec3{90, 0, 5}) &&
                hero->tuning.acceleration == (Vec3{900, 900, 0}) && hero->tuning.z_gravity == 7);
    EXPECT_TRUE(hero->mass == 2 && hero->gravity_scale == 0 && !hero->prop && hero->one_way &&
                hero->carries && hero->pushable);
    EXPECT_TRUE(hero->control == Control(Platformer{.jump_height = 48}) && hero->player == 1 &&
                hero->properties.number("hp") == 3);
    EXPECT_TRUE(hero->animations[0].loop == false && hero->animations[1].milliseconds == 50 &&
                hero->animations[1].direction == Direction::reverse);
}

TEST_F(CharacterFile, AMoveIsTrueOrItsSettings) {
    EXPECT_EQ(faults(R"({"control": {"type": "platformer", "wall_jump": true, "climb": false,
        "dash": {"speed": 300, "vertical": false}, "ledge_grab": {}}})"),
              "");
    EXPECT_TRUE(assets()->character("hero.character.json")->control ==
                Control(Platformer{.wall_jump = WallJump{},
                                   .dash = Dash{.speed = 300, .vertical = false},
                                   .ledge_grab = LedgeGrab{}}));
    EXPECT_THAT(faults(R"({"control": {"type": "top_down", "dash": {"sped": 3}}})"),
                HasSubstr("\"speed\""));
    EXPECT_THAT(faults(R"({"control": {"type": "platformer", "air_jump": 2}})"),
                HasSubstr("in braces"));
    EXPECT_THAT(faults(R"({"control": {"type": "platformer", "swim": {"speed": -1}}})"),
                HasSubstr("swim.speed"));
}

TEST_F(CharacterFile, AControlCanBeForNoPlayer) {
    EXPECT_EQ(faults(R"({"control": "platformer", "player": "none"})"), "");
    EXPECT_EQ(assets()->character("hero.character.json")->player, no_player);
    EXPECT_THAT(faults(R"({"player": "nome"})"), HasSubstr("none"));
    EXPECT_THAT(faults(R"({"player": -1})"), HasSubstr("player"));
}

TEST_F(CharacterFile, AControlBringsASpeedUnlessOneIsGiven) {
    const auto speed = [&](std::string_view text) {
        write("hero.character.json", text);
        return assets()->character("hero.character.json")->tuning.speed;
    };
    EXPECT_TRUE(speed(R"({"control": "platformer"})") == (Vec3{90, 0, 0}));
    EXPECT_TRUE(speed(R"({"control": "top_down"})") == (Vec3{90, 90, 0}));
    EXPECT_TRUE(speed(R"({"control": "top_down", "speed": 0})") == Vec3{});
    EXPECT_TRUE(speed(R"({"control": "grid_walker"})") == (Vec3{90, 90, 0}));
    EXPECT_TRUE(speed("{}") == Vec3{});
}

TEST_F(CharacterFile, WhatCouldOnlyBeASlipIsPointedOut) {
    EXPECT_EQ(faults(R"({"prop": true, "solid": ["wall", "walls"]})"), "");
    EXPECT_THAT(faults(R"({"prop": true, "pushable": true})"), HasSubstr("cannot be pushable"));
    EXPECT_THAT(faults(R"({"prop": true, "control": "top_down"})"), HasSubstr("have a control"));
    EXPECT_THAT(faults(R"({"solid": ["walls"]})"), HasSubstr(R"(the tag "wall", not "walls")"));
}

TEST_F(CharacterFile, CutsAPngIntoAGrid) {
    EXPECT_EQ(
        faults(R"({"sprite": "tiles.png", "grid": [2, 2], "animations": [{"frames": [2, 3]}]})"),
        "");
    EXPECT_EQ(text_of(assets()->character("hero.character.json")->sprite->frames.at(2).picture),
              "gg gg");
    EXPECT_EQ(faults(R"({"sprite": "tiles.png", "grid": [2, 2], "animations": [{"frames": [4]}]})"),
              "hero.character.json: animations[0].frames: the sprite's frames are 0 to 3\n");
}

TEST_F(CharacterFile, EveryFaultHasItsPlaceAndTheNearestRightName) {
    EXPECT_EQ(
        faults(
            R"({"sprite": "hero.aseprite", "sped": [1, 1], "mass": "heavy", "states": ["attacking"], "animations": [
        {"when": ["atacking"], "play": "swign"}, {"when": ["alive"], "play": "idle"}, {"when": ["alive", "dying"], "play": "idle"},
        {"wehn": ["dead"], "play": "idle"}, {"play": "idle"}]})"),
        "hero.character.json: mass: must be a number, not \"heavy\"\n"
        "hero.character.json: animations[3]: unknown key \"wehn\"; did you mean \"when\"?\n"
        "hero.character.json: unknown key \"sped\"; did you mean \"speed\"?\n"
        "hero.character.json: animations[0].when: unknown state \"atacking\"; did you mean "
        "\"attacking\"?\n"
        "hero.character.json: animations[0].play: unknown animation \"swign\"; did you mean "
        "\"swing\"?\n"
        "hero.character.json: animations[2]: is hidden by animations[1], which matches whenever it "
        "does; move it above that entry\n");
    EXPECT_REFUSED(assets()->character("hero.character.json"),
                   "hero.character.json: mass: must be a number");
}

TEST_F(CharacterFile, AMissingSpriteIsOneFaultThatNamesTheNearestFile) {
    EXPECT_EQ(
        faults(R"({"sprite": "heor.aseprite", "box": "body", "animations": [{"play": "idle"}]})"),
        "hero.character.json: sprite: heor.aseprite: no such file; did you mean "
        "\"hero.aseprite\"?\n");
}

TEST_F(CharacterFile, WhatIsAmbiguousIsRefused) {
    EXPECT_THAT(faults(R"({"mass": 1, "mass": 2})"), HasSubstr("the key \"mass\" stands twice"));
    EXPECT_THAT(faults("{\n\"mass\": 1,\n}"), HasSubstr("not valid JSON: parse error at line 3"));
    for (const char* text : {R"({"mass": 1,})", R"({"tags": ["a", ]})"}) {
        EXPECT_THAT(faults(text), HasSubstr("a comma after the last item"));
    }
    EXPECT_THAT(faults(R"({"speed": [-1, 0]})"), HasSubstr("speed: must be from 0"));
}

} // namespace troupe::test
