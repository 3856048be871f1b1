// What a page has in place of folders and signals.
#include "platform/folders.hpp"
#include "platform/signals.hpp"

namespace troupe::detail {

// Ordinary files are in memory, and end with the page. Only a `Storage` outlasts it.
std::filesystem::path data_folder(const std::string& name) { return "/troupe/" + name; }

std::filesystem::path program_folder() { return "/"; }

// The page itself sees a crash, and offers the recording.
void say_on_crash(const std::string& /*program*/, const std::string& /*hint*/) {}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop's keeps it
std::unique_ptr<QuitSignals> catch_quit_signals(std::function<void()> /*rescue*/) { return {}; }

} // namespace troupe::detail
