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
    /// What messages call it.
    std::string program = "troupe";
    bool headless = false;
    std::optional<std::int64_t> ticks{};
    std::optional<std::uint64_t> seed{};
    std::string input{};
    std::string record{};
    std::string replay{};
    std::string resume{};
    std::string screenshot{};
    std::string gif{};
    std::optional<std::int64_t> gif_from{};
    /// A resumed run may become the player's own, as under `troupe run`.
    bool keep_saves = false;
    bool hash = false;
    bool sync_test = false;
    bool full_screen = false;
};

void add_run_flags(CLI::App& command, RunFlags& flags);

/// Empty if the program is to go on. Otherwise its exit status, with help or a fault printed.
std::optional<int> parse_command_line(CLI::App& command, int argc, const char* const* argv);
/// The same for a game's own command line.
std::optional<int> parse_run_flags(RunFlags& flags, const std::string& title, int argc,
                                   const char* const* argv);

} // namespace troupe::detail
