#include "app/flags.hpp"

#include "core/numbers.hpp"

#include <troupe/core/names.hpp>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <filesystem>

namespace troupe::detail {
namespace {

// CLI11 would read "010" as octal, and wrap "-1" around.
template <class Number>
CLI::Option* add_count(CLI::App& command, const char* name, std::optional<Number>& target,
                       const std::string& help) {
    const auto read = [&target, name](const std::string& text) {
        target = whole_number<Number>(text);
        if (!target || text.starts_with('-'))
            throw CLI::ValidationError(name, quote(text) + " is not a whole number from 0");
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

// Names the first word that was not understood, and the nearest that would have been.
std::optional<std::string> stray_word(const CLI::App& program) {
    const std::vector<std::string> stray = program.remaining(true);
    if (stray.empty()) return {};
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    const CLI::App& command = chosen.empty() ? program : *chosen.front();
    const std::string word = stray.front().substr(0, stray.front().find('='));
    std::vector<std::string> known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) {
            for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
        }
    } else {
        for (const CLI::App* other : command.get_subcommands({}))
            known.push_back(other->get_name());
    }
    if (known.empty()) return "unexpected argument " + quote(word);
    const auto near = near_miss(word, known);
    return fmt::format("unknown {} {}{}", word.starts_with('-') ? "flag" : "command", quote(word),
                       near ? "; did you mean " + quote(*near) + "?" : "");
}

} // namespace

void add_run_flags(CLI::App& command, RunFlags& flags) {
    command.add_flag("--headless", flags.headless, "No window, and as fast as it goes");
    add_count(command, "--ticks", flags.ticks, "Stop after this many ticks");
    const auto add_file = [&](const char* name, std::string& target, const char* help) {
        return command.add_option(name, target, help)->type_name("FILE");
    };
    auto* seed = add_count(command, "--seed", flags.seed, "Seed the random numbers");
    auto* input = add_file("--input", flags.input, "Play lines such as \"30 jump down\"");
    // `troupe run` adds its own --record and --resume after the user's.
    add_file("--record", flags.record, "Keep the run's recording here")->take_last();
    auto* replay = add_file("--replay", flags.replay, "Play a recording, and check its checksums");
    replay->excludes(seed, input);
    add_file("--resume", flags.resume,
             "Skip through a recording, unchecked, and play on from there")
        ->excludes(replay)
        ->take_last();
    command.add_flag("--keep-saves", flags.keep_saves,
                     "With --resume: go on saving, unless it would undo what is saved");
    add_file("--screenshot", flags.screenshot, "Write the last frame as a PNG");
    auto* gif = add_file("--gif", flags.gif, "Write the run as a clip");
    add_count(command, "--gif-from", flags.gif_from, "Begin the clip at this tick")->needs(gif);
    command.add_flag("--hash", flags.hash, "Print a checksum of the final state");
    command.add_flag("--sync-test", flags.sync_test, "Play each tick twice, and compare");
    command.add_flag("--fullscreen", flags.full_screen, "Start in full screen");
}

std::optional<int> parse_command_line(CLI::App& command, int argc, const char* const* argv) {
    try {
        command.parse(argc, argv);
        return {};
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return command.exit(error);
        const std::string why = stray_word(command).value_or(one_line(error.what()));
        fmt::print(stderr, "{}: {}{}\n", command.get_name(), why,
                   why.ends_with('?') ? "" : " (see --help)");
        return 2;
    }
}

std::optional<int> parse_run_flags(RunFlags& flags, const std::string& title, int argc,
                                   const char* const* argv) {
    flags.program = argc > 0 ? std::filesystem::path(argv[0]).filename().string() : title;
    CLI::App command(title, flags.program);
    add_run_flags(command, flags);
    return argc > 0 ? parse_command_line(command, argc, argv) : std::nullopt;
}

} // namespace troupe::detail
