#include "support/files.hpp"

#include <troupe/content/pack.hpp>

#include <map>

namespace troupe::test {
namespace {

struct Ware {
    std::string name{};
    int max_price = 7;
    double weight = 0;

    bool operator==(const Ware&) const = default;

    TROUPE_FIELDS(name, max_price, weight)
};

struct Paint {
    Color color;
    TROUPE_FIELDS(color)
};

struct Foe {
    bool flies = false;
    std::optional<std::uint8_t> armour{};
    std::vector<std::string> drops{};
    Vec2 size{};
    std::int64_t id = 0;

    TROUPE_FIELDS(flies, armour, drops, size, id)
};

struct Tables : Files {
    /// The same from the files and from a pack.
    template <class Row = Ware>
    std::vector<Row> rows(const std::string& name, std::string_view text) const {
        write(name, text);
        const std::vector<Row> read = assets()->table<Row>(name);
        Assets packed(pack_loader(pack_of(folder.path())));
        EXPECT_EQ(hash_of(packed.table<Row>(name)), hash_of(read));
        return read;
    }
    std::vector<Ware> wares(const std::string& body) const {
        return rows("a.csv", "name,max_price,weight\n" + body);
    }
};

} // namespace

TEST_F(Tables, CsvAsSpreadsheetsSaveItGivesTheSameRowsAsJson) {
    const std::vector<Ware> wanted{{"Rope, \"long\"", 1200, 1.5}, {"007", 7, -0.25}};
    EXPECT_EQ(
        rows("a.json", R"([{"name": "Rope, \"long\"", "maxPrice": 1200, "weight": 1.5, "note": []},
        {"name": "007", "max_price": null, "weight": -25e-2}] // a comment)"),
        wanted);
    for (const char* text : {
             "name,max_price,weight\n\"Rope, \"\"long\"\"\",1200,1.5\n007,,-0.25",
             "\xef\xbb\xbfName;Max Price;Weight\r\n\"Rope, "
             "\"\"long\"\"\";1.200;1,5\r\n007;;-0,25\r\n",
             "sep=;\nWares, by weight;;\n;;\n\n;weight;note;name;max_price;\n;1.5;x;Rope, "
             "\"long\";1200.0\n;;;\n;-25%;;007\n\n",
             "name\tmax_price\tweight\rRope, \"long\"\t1 200\t1.5\r007\t\t-2.5E-01\r",
             "name, max_price, weight\n \"Rope, \"\"long\"\"\" , \"1,200\", 1.5\n007 , , -.25\n",
         }) {
        EXPECT_EQ(rows("a.csv", text), wanted) << text;
    }
    EXPECT_THAT(wares(""), IsEmpty());
    EXPECT_EQ(wares("\" two\r\nlines\",1,1").at(0).name, " two\nlines");
}

TEST_F(Tables, ACellCanHoldAFlagAListOrAPoint) {
    for (
        const auto& foes :
        {rows<Foe>(
             "a.csv",
             "flies,armour,drops,size,id\nTRUE,3,gem | key,\"4, 5.5\",-9223372036854775808\nno"),
         rows<Foe>(
             "a.json",
             R"([{"flies": true, "armour": 3, "drops": ["gem", "key"], "size": [4, 5.5], "id": -9223372036854775808}, {}])")}) {
        EXPECT_EQ(hash_of(foes),
                  hash_of(std::vector<Foe>{{true, 3, {"gem", "key"}, {4, 5.5}, INT64_MIN}, {}}));
    }
    write("b.json", R"({"7": {"name": "rope"}})");
    EXPECT_EQ((assets()->data<std::map<int, Ware>>("b.json").at(7).name), "rope");
}

TEST_F(Tables, AColourCanBeTypedInHex) {
    write("a.csv", "color\n#ff8000\n255|128|0");
    write("a.json", R"([{"color": "#ff8000"}, {"color": [255, 128, 0]}])");
    const auto all = assets();
    for (const char* name : {"a.csv", "a.json"}) {
        for (const Paint& paint : {all->table<Paint>(name).at(0), all->table<Paint>(name).at(1)})
            EXPECT_EQ(paint.color, rgb(0xff8000)) << name;
    }
    write("b.csv", "color\n#ff800");
    EXPECT_REFUSED(all->table<Paint>("b.csv"), "row 2, column A (\"color\"): is not a colour");
}

TEST_F(Tables, AWrongCellNamesItsFileRowAndColumn) {
    EXPECT_REFUSED(wares("\na,1,1\nb,3o,1"),
                   "a.csv: row 4, column B (\"max_price\"): \"3o\" is not a whole number");
    EXPECT_REFUSED(wares("a,1.5,1"), "\"1.5\" is not a whole number");
    EXPECT_REFUSED(wares("a,3000000000,1"), "is not from -2147483648 to 2147483647");
    EXPECT_REFUSED(wares("a,1,nan"), "column C (\"weight\"): \"nan\" is not a number");
    EXPECT_REFUSED(wares("a,1,\"1,250\""), "could mark thousands or a fraction");
    EXPECT_REFUSED(wares("a,1,1,5"), "row 2, column D: \"5\" is under no heading");
    EXPECT_REFUSED(wares("\"a,1,1\nb,2,2"), "row 2, column A: its opening quote is not closed");
    EXPECT_REFUSED(wares("a,1,1\nTotal,1,1"), "row 3: looks like the table's totals");
    EXPECT_REFUSED(wares("caf\xe9,1,1"), "line 2: is not UTF-8");
    EXPECT_REFUSED(rows("a.csv", "name,max_prise,weight"),
                   "no column is named \"max_price\"; is \"max_prise\"");
    EXPECT_REFUSED(rows("a.csv", "name,Name,max_price,weight"), "column B: a second column");
    EXPECT_REFUSED(rows("a.csv", ""), "has no row that names the columns");
    EXPECT_REFUSED(rows("a.json", "[{},\n{\"max_price\": 1.5\n}]"),
                   "a.json:2: row 2, column \"max_price\": \"1.5\" is not");
    EXPECT_REFUSED(rows("a.json", R"([{"wieght": 1}])"), "did you mean \"weight\"?");
    EXPECT_REFUSED(rows("a.json", R"([{"name": "a", "name": "b"}])"), "stands twice");
    EXPECT_REFUSED(rows("a.json", "{}"), "a.json:1: an object is not a list");
    EXPECT_REFUSED(rows("a.json", "[{},]"), "not valid JSON");
}

TEST_F(Tables, PastALimitAreRefused) {
    EXPECT_REFUSED(wares(std::string(20'000, ',')), "limit of 16,384 columns");
    EXPECT_REFUSED(rows("a.json", std::string(300, '[') + std::string(300, ']')), "limit of 200");
}

TEST_F(Tables, AreReadOnceAndAgainWhenSavedButNotWhenBroken) {
    wares("a,1,1");
    const auto live = assets();
    const std::vector<Ware>& first = live->table<Ware>("a.csv");
    EXPECT_EQ(&live->table<Ware>("a.csv"), &first);
    wares("a,20,1");
    live->files_changed(); // it waits for the file to be still
    EXPECT_TRUE(live->files_changed());
    live->reload();
    EXPECT_EQ(live->table<Ware>("a.csv").at(0).max_price, 20);
    write("a.csv", "name,max_price,weight\na,x,1");
    live->reload();
    EXPECT_EQ(live->table<Ware>("a.csv").at(0).max_price, 20);
    EXPECT_THAT(live->faults(), ElementsAre(HasSubstr("row 2, column B")));
    EXPECT_EQ(first.at(0).max_price, 1);
}

} // namespace troupe::test
