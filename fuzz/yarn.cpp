#include "fuzz.hpp"

#include <troupe/yarn/runner.hpp>

namespace {

using namespace troupe;

/// Has one script, which it can swap for another version.
struct OneScript final : Loader {
    std::string text;
    std::vector<SourceFile> no_sources;

    bool exists(const std::string& /*name*/) override { return false; }
    Map map(const std::string& /*name*/, const std::string& /*level*/) override { return {}; }
    std::vector<LevelInfo> levels(const std::string& /*name*/) override { return {}; }
    Sprite sprite(const std::string& /*name*/) override { return {}; }
    Character character(const std::string& /*name*/) override { return {}; }
    Sound sound(const std::string& /*name*/) override { return {}; }
    std::string bytes(const std::string& /*name*/) override { return text; }
    JsonValue json(const std::string& /*name*/) override { return {}; }
    std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
    const std::vector<SourceFile>& sources() const override { return no_sources; }
};

} // namespace

// A form feed divides the script from the version that is saved while it runs.
void troupe::fuzz::try_input(std::string_view bytes) {
    static const auto bindings =
        YarnBindings()
            .function("half", [](Context&, double number) { return number / 2; })
            .function("name", [](Context&) { return "a: [b]{0}"; })
            .command("give", [](Context&, const std::string&, int, bool) {})
            .other_commands([](Context&, const YarnCommand&) {});
    auto owned = std::make_unique<OneScript>();
    OneScript& loader = *owned;
    loader.text = bytes.substr(0, bytes.find('\f'));
    Context ctx({.assets = std::make_shared<Assets>(std::move(owned))});
    YarnRunner runner(ctx, "input.yarn", "Start", bindings);
    yarn_strings({"input.yarn", loader.text});
    for (int turn = 0; turn < 40 && !runner.done(); ++turn) {
        if (turn == 3) {
            loader.text = bytes.substr(bytes.find('\f') + 1);
            ctx.assets().reload();
        }
        runner.tick(ctx);
        const auto options = runner.options();
        const int choice = options.empty() ? 0 : turn % static_cast<int>(options.size());
        if (!options.empty() && options[static_cast<std::size_t>(choice)].available) {
            runner.choose(ctx, choice);
        } else {
            runner.advance(ctx);
        }
    }
}
