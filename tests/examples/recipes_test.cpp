#include "core/files.hpp"
#include "support/art.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

#include <troupe/gfx/canvas.hpp>

namespace troupe::test {
namespace {

std::vector<std::string> recipe_names() {
    std::vector<std::string> names;
    for (const auto& entry :
         std::filesystem::directory_iterator(project_file("examples/recipes"))) {
        if (entry.path().extension() == ".cpp") names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

struct Recipes : testing::TestWithParam<std::string> {};

} // namespace

TEST_P(Recipes, PassesTheSyncTestAndEndsAsTheManualShowsIt) {
    const Folder folder;
    const std::string& name = GetParam();
    const Outcome outcome = run({program(name), "--headless", "--sync-test", "--input",
                                 project_file("examples/recipes/" + name + ".txt"), "--screenshot",
                                 folder.path("end.png")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("cannot see into")));

    const Image frame = decode_image(read_file(folder.path("end.png")));
    Image large({3 * frame.size().width, 3 * frame.size().height});
    Canvas(large).draw(frame, {}, {.scale = {3, 3}});
    const std::string picture = "images/recipes/" + name + ".png";
    EXPECT_THAT(read_file(project_file("docs/recipes.md")), HasSubstr(picture));
    const std::string stored = project_file("docs/" + picture);
    if (std::filesystem::exists(stored) &&
        std::ranges::equal(decode_image(read_file(stored)).pixels(), large.pixels())) {
        return;
    }
    const std::string actual = project_file("docs/images/recipes/" + name + ".actual.png");
    write_file(actual, encode_png(large));
    ADD_FAILURE() << "it now looks like " << actual << "; rename that to accept it";
}

INSTANTIATE_TEST_SUITE_P(Examples, Recipes, testing::ValuesIn(recipe_names()),
                         [](const auto& recipe) { return recipe.param; });

} // namespace troupe::test
