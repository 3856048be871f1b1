#include "app/flags.hpp"

#include "app/play.hpp"
#include "app/session.hpp"

#include <troupe/app/run.hpp>
#include <troupe/core/names.hpp>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>
#include <filesystem>

namespace troupe::detail {
namespace {

// CLI11 would read "010" as octal, and wrap "-1" around.
template <class Number>
void add_count(CLI::App& command, const char* name, std::optional<Number>& target,
               const std::string& help) {
    const auto read = [&target, name](const std::string& text) {
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || text.starts_with('-')) {
            throw CLI::ValidationError(name, quote(text) + " is not a whole number from 0");
        }
        target = value;
    };
    command.add_option_function<std::string>(name, read, help)->type_name("N");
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
    add_count(command, "--seed", flags.seed, "Seed the random numbers");
    command
        .add_option("--input", flags.input,
                    "Play an input file, with lines such as \"30 jump down\"")
        ->type_name("FILE");
    command.add_option("--screenshot", flags.screenshot, "Write the last frame")
        ->type_name("FILE.png");
    command.add_flag("--hash", flags.hash, "Print a checksum of the final state");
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

int report_failure(const std::string& program) {
    std::string why = "an exception that is not a std::exception";
    try {
        throw;
    } catch (const std::bad_alloc&) {
        why = "out of memory";
    } catch (const std::exception& error) {
        why = error.what();
    } catch (...) { // NOLINT(bugprone-empty-catch): reported below
    }
    fmt::print(stderr, "{}: {}\n", program, why);
    return 1;
}

int run(const Settings& settings, const MakeGame& make, int argc, const char* const* argv) {
    const std::string program =
        argc > 0 ? std::filesystem::path(argv[0]).filename().string() : settings.title;
    CLI::App command(settings.title, program);
    RunFlags flags;
    add_run_flags(command, flags);
    if (const auto status = argc > 0 ? parse_command_line(command, argc, argv) : std::nullopt)
        return *status;
    try {
        play(settings, open_assets(settings), make, flags);
        return 0;
    } catch (...) {
        return report_failure(program);
    }
}

} // namespace troupe::detail
