// Yarn Spinner's own test plans, where there are any in ../shared.
#include "core/files.hpp"
#include "support/places.hpp"
#include "yarn/play.hpp"

#include <deque>
#include <sstream>
#include <utility>

namespace troupe::test {
namespace {

struct PlanPlayer {
    YarnScript script;
    Context ctx{};
    YarnRunner runner{};
    std::string node = "Start";
    bool begun = false;
    /// Commands do not stop a runner, so they are gathered until the plan asks.
    std::deque<std::string> commands{};
    std::size_t options_seen = 0;
    bool line_seen = false;

    void catch_up() {
        const auto bindings =
            YarnBindings()
                .function("assert",
                          [](Context&, bool holds) { return holds ? true : throw Error("fails"); })
                .function("add_three_operands",
                          [](Context&, int a, int b, int c) { return a + b + c; })
                .function("dummy_number", [](Context&) { return 1; })
                .function("dummy_bool", [](Context&) { return true; })
                .function("dummy_string", [](Context&) { return "string"; })
                .other_commands([](Context& inner, const YarnCommand& command) {
                    inner.game<PlanPlayer>().commands.push_back(command.text);
                });
        if (!std::exchange(begun, true)) runner = YarnRunner(script, node, bindings);
        runner.tick(ctx);
        if (std::exchange(line_seen, false)) runner.advance(ctx);
    }

    void set_up(const std::string& word, std::istream& rest) {
        if (word == "node:") rest >> node;
        if (word == "---" || word == "node:") begun = line_seen = false;
        if (word != "set:") return;
        std::string name;
        std::string value;
        rest >> name >> value >> value;
        ctx.saves().set(name, value == "true" ? 1 : value == "false" ? 0 : std::stoi(value));
    }

    void follow(const std::string& step) {
        std::istringstream words(step);
        std::string word;
        if (!(words >> word) || word.starts_with('#')) return;
        if (word == "---" || word == "set:" || word == "node:") return set_up(word, words);
        catch_up();
        const std::size_t start = step.find('`') + 1;
        const std::string text = step.substr(start, step.rfind('`') - start);
        if (word == "command:") {
            ASSERT_FALSE(commands.empty());
            EXPECT_EQ(commands.front(), text);
            return commands.pop_front();
        }
        ASSERT_THAT(commands, IsEmpty());
        if (word == "line:") {
            EXPECT_EQ(runner.line().whole.plain(), text);
            line_seen = true;
        } else if (word == "option:") {
            ASSERT_LT(options_seen, runner.options().size());
            const YarnLine& option = runner.options()[options_seen++];
            EXPECT_EQ(option.whole.plain(), text);
            EXPECT_EQ(option.available, step.find("` [disabled]") == std::string::npos);
        } else if (int choice = 0; word == "select:" && words >> choice) {
            ASSERT_EQ(std::exchange(options_seen, 0), runner.options().size());
            choice == 0 ? runner.advance(ctx) : runner.choose(ctx, choice - 1);
        } else {
            EXPECT_EQ(word, "stop");
            EXPECT_TRUE(runner.done());
        }
    }
};

TEST(YarnPlans, EachOfYarnSpinnersPasses) {
    const std::string root = project_file("../shared/corpus/yarn");
    if (!std::filesystem::exists(root)) GTEST_SKIP() << "there are no real files in ../shared";
    int plans = 0;
    for (std::filesystem::path file : std::filesystem::directory_iterator(root)) {
        if (file.extension() != ".testplan") continue;
        ++plans;
        std::istringstream plan(read_text_file(file));
        PlanPlayer player{yarn_file(read_file(file.replace_extension(".yarn")))};
        for (std::string step; std::getline(plan, step);) {
            SCOPED_TRACE(file.filename().string() + ": " + step);
            EXPECT_NO_THROW(player.ctx.reaching(player, [&] { player.follow(step); }));
        }
    }
    EXPECT_GE(plans, 13);
}

} // namespace
} // namespace troupe::test
