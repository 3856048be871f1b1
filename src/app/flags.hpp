#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace troupe::detail {

/// How one run of a game is to go.
struct RunFlags {
    bool headless = false;
    std::optional<std::int64_t> ticks;
    std::optional<std::uint64_t> seed;
    std::string input;
    std::string screenshot;
    bool hash = false;
    bool full_screen = false;
};

void add_run_flags(CLI::App& command, RunFlags& flags);

/// Empty if the program is to go on. Otherwise its exit status, with help or a fault printed.
std::optional<int> parse_command_line(CLI::App& command, int argc, const char* const* argv);

/// Prints the exception being handled as one line, and gives the exit status for it.
int report_failure(const std::string& program);

} // namespace troupe::detail
