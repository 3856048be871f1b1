#include "support/files.hpp"

#include <troupe/stage/stage.hpp>

namespace troupe::test {
namespace {

struct TiledProject : Files {
    void project(const std::string& types, const std::string& name = "game.tiled-project",
                 const std::string& folders = R"(".")") const {
        write(name, R"({"folders": [)" + folders + R"(], "propertyTypes": [)" + types + "]}");
    }
    static std::string class_of(const std::string& name, const std::string& members,
                                const std::string& uses = R"("property", "object")") {
        return R"({"type": "class", "name": ")" + name + R"(", "useAs": [)" + uses +
               R"(], "members": [)" + members + "]}";
    }
    static std::string number(const std::string& name, int value) {
        return fmt::format(R"({{"name": "{}", "type": "float", "value": {}}})", name, value);
    }
    static std::string holds(const std::string& name, const std::string& type,
                             const std::string& value = "{}") {
        return fmt::format(
            R"({{"name": "{}", "type": "class", "propertyType": "{}", "value": {}}})", name, type,
            value);
    }
    /// Of an object of the class Enemy, in a map at that path.
    double speed_in(const std::string& name) const {
        return load(name, bat)->object("bat").properties.number("speed");
    }

    const std::string enemy = class_of("Enemy", number("speed", 40));
    const std::string bat = R"(<map width="1" height="1" tilewidth="2" tileheight="2">
        <objectgroup><object name="bat" type="Enemy"/></objectgroup></map>)";
};

} // namespace

TEST_F(TiledProject, AClassMakesATileSolidAndGivesAnObjectItsSpeed) {
    project(enemy + "," +
            class_of("Ground", R"({"name": "wall", "type": "bool", "value": true})", R"("tile")"));
    const Stage stage(
        load("a.tmx", tmx({1, 2},
                          csv_layer("Ground", "0,1") +
                              R"(<objectgroup><object name="bat" type="Enemy"/></objectgroup>)",
                          "", R"(<tile id="0" type="Ground"/>)")));
    EXPECT_THAT(stage.world().cells_in({0, 0, 2, 4}, stage.world().solid()),
                ElementsAre(Point{0, 1}));
    EXPECT_EQ(stage.map().object("bat").properties.number("speed"), 40);
}

TEST_F(TiledProject, AClassServesOnlyWhatItIsForAndNamesakesCanDiffer) {
    project(class_of("A", number("n", 1), R"("map")") + "," +
            class_of("A", number("n", 2), R"("layer")") + "," +
            class_of("A", number("n", 3), R"("tileset")"));
    const auto map =
        load("a.tmx", R"(<map class="A" width="1" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" class="A"/>
        <group><properties><property name="n" type="int" value="9"/></properties>
        <objectgroup class="A"><object name="it" type="A"/></objectgroup></group></map>)");
    EXPECT_EQ(map->properties.number("n"), 1);
    EXPECT_EQ(map->layers[0].properties.number("n"), 2);
    EXPECT_EQ(map->tilesets[0].properties.number("n"), 3);
    EXPECT_THAT(map->object("it").properties.all, IsEmpty());
}

TEST_F(TiledProject, AnObjectsOwnValueComesBeforeItsTemplatesItsTilesAndItsClasss) {
    const auto all = [](int value) {
        return number("a", value) + "," + number("b", value) + "," + number("c", value) + "," +
               number("d", value);
    };
    const auto stored = [](std::string_view names, int value) {
        std::string text;
        for (const char name : names)
            text += fmt::format(R"(<property name="{}" type="float" value="{}"/>)", name, value);
        return "<properties>" + text + "</properties>";
    };
    project(class_of("Boss", all(4)) + "," + class_of("Grunt", all(5), R"("tile")"));
    write("boss.tx",
          R"(<template><object type="Boss">)" + stored("ab", 2) + "</object></template>");
    const auto map = load(
        "a.tmx",
        tmx({1, 1},
            R"(<objectgroup><object name="grunt" gid="1"/><object name="boss" gid="1" template="boss.tx">)" +
                stored("a", 1) + "</object></objectgroup>",
            "", R"(<tile id="0" type="Grunt">)" + stored("abc", 3) + "</tile>"));
    const Properties& boss = map->object("boss").properties;
    EXPECT_THAT(
        (std::vector{boss.number("a"), boss.number("b"), boss.number("c"), boss.number("d")}),
        ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(map->object("grunt").properties.number("d"), 5);
}

TEST_F(TiledProject, JsonAndXmlGiveTheSameTypedMembersWithNestedDefaults) {
    project(
        class_of("Light", R"({"name": "tint", "type": "color", "value": ""},
                                 {"name": "target", "type": "object", "value": 0},
                                 {"name": "hum", "type": "file", "value": "sounds/hum.ogg"},)" +
                              holds("pulse", "Pulse", R"({"rate": 3})")) +
        "," +
        class_of("Pulse", number("rate", 1) + "," + number("depth", 2) + "," + number("phase", 0)));
    const auto json =
        load("maps/a.tmj", R"({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "properties": [{"name": "light", "type": "class", "propertytype": "Light",
                        "value": {"pulse": {"phase": 7}, "target": 1, "tint": "#ffff8000"}}]})");
    const auto xml =
        load("maps/a.tmx", R"(<map width="1" height="1" tilewidth="2" tileheight="2"><properties>
        <property name="light" type="class" propertytype="Light"><properties>
        <property name="pulse" type="class" propertytype="Pulse"><properties><property name="phase" type="float" value="7"/></properties></property>
        <property name="target" type="object" value="1"/><property name="tint" type="color" value="#ffff8000"/>
        </properties></property></properties></map>)");
    EXPECT_EQ(hash_of(json->properties), hash_of(xml->properties));
    const Properties light{json->properties.find("light")->items};
    EXPECT_EQ(light.color("tint"), rgb(0xff8000));
    EXPECT_EQ(light.find("target")->kind, Property::Kind::object);
    EXPECT_EQ(light.text("hum"), "../sounds/hum.ogg");
    const Properties pulse{light.find("pulse")->items};
    EXPECT_THAT((std::vector{pulse.number("rate"), pulse.number("depth"), pulse.number("phase")}),
                ElementsAre(3, 2, 7));
}

TEST_F(TiledProject, AMemberSavedBeforeItsTypeChangedStaysAsItWasSaved) {
    project(enemy);
    const auto map = load("a.tmj", R"({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "properties": [{"name": "e", "type": "class", "propertytype": "Enemy", "value": {"speed": "fast"}}]})");
    EXPECT_EQ(map->properties.find("e")->find("speed")->text, "fast");
}

TEST_F(TiledProject, AnEnumGivesItsNamesHoweverItIsSaved) {
    project(R"({"type": "enum", "name": "Way", "values": ["north", "east", "south"]},
               {"type": "enum", "name": "Ways", "values": ["north", "east", "south"], "valuesAsFlags": true})");
    const Properties all = load("a.tmx", tmx({1, 1}, R"(<properties>
        <property name="one" type="int" propertytype="Way" value="1"/>
        <property name="bits" type="int" propertytype="Ways" value="5"/>
        <property name="none" type="int" propertytype="Ways" value="0"/>
        <property name="names" propertytype="Ways" value="north,south"/></properties>)"))
                               ->properties;
    EXPECT_TRUE(all.text("one") == "east" && all.number("one") == 1 &&
                all.text("none", "?").empty());
    for (const char* name : {"bits", "names"}) {
        EXPECT_EQ(all.text(name), "north,south");
        const Properties flags{all.find(name)->items};
        EXPECT_TRUE(flags.flag("south") && !flags.flag("east", true));
    }
}

TEST_F(TiledProject, TheNearestIsFoundAboveTheMapOrInAFolderAsideThatListsIt) {
    project(enemy, "one/game.tiled-project");
    project(class_of("Enemy", number("speed", 7)), "one/mod/mod.tiled-project");
    EXPECT_EQ(speed_in("one/assets/maps/caves/a.tmx"), 40);
    EXPECT_EQ(speed_in("one/mod/a.tmx"), 7);
    project(enemy, "two/editor/game.tiled-project", R"("..\\assets/")");
    EXPECT_EQ(speed_in("two/assets/maps/a.tmx"), 40);
    EXPECT_EQ(speed_in("two/other/a.tmx"), 0);
    write("one/borrowed/.git", "");
    EXPECT_EQ(speed_in("one/borrowed/a.tmx"), 0);
}

TEST_F(TiledProject, OfTwoSideBySideTheOneThatListsTheMapServesAndATieIsRefused) {
    project(enemy, "a.tiled-project", R"("caves", "both")");
    project(enemy, "a copy.tiled-project", R"("caves", "both")");
    project(class_of("Enemy", number("speed", 7)), "b.tiled-project", R"("towns", "both")");
    EXPECT_EQ(speed_in("caves/a.tmx"), 40);
    EXPECT_EQ(speed_in("towns/a.tmx"), 7);
    EXPECT_REFUSED(speed_in("both/a.tmx"),
                   "b.tiled-project both give classes to the maps in \"both\"");
}

TEST_F(TiledProject, SavingItReloadsTheMap) {
    project(enemy);
    write("a.tmx", bat);
    const auto all = assets();
    const auto before = all->map("a.tmx");
    EXPECT_THAT(all->sources(),
                testing::Contains(testing::Field(&SourceFile::name, "game.tiled-project")));
    project(class_of("Enemy", number("speed", 500)));
    all->reload();
    EXPECT_EQ(all->latest(*before)->object("bat").properties.number("speed"), 500);
}

TEST_F(TiledProject, AFaultNamesTheProjectAndClassesThatMultiplyAreRefused) {
    write("game.tiled-project", "{\"propertyTypes\": [");
    EXPECT_REFUSED(speed_in("a.tmx"), "game.tiled-project: not valid JSON");
    project(class_of("Enemy", holds("leader", "Enemy")));
    EXPECT_REFUSED(speed_in("a.tmx"), "the class \"Enemy\" holds itself");
    EXPECT_THAT(findings("game.tiled-project"), HasSubstr("holds itself"));

    std::string types = class_of("Enemy", holds("a", "C0"));
    for (int i = 0; i < 30; ++i) {
        const std::string next = fmt::format("C{}", i + 1);
        types += "," + class_of(fmt::format("C{}", i), holds("a", next) + "," + holds("b", next));
    }
    project(types);
    EXPECT_REFUSED(speed_in("a.tmx"), "or 65536 members");
}

} // namespace troupe::test
