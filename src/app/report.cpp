#include "app/report.hpp"

#include "core/errors.hpp"

namespace troupe::detail {

// Not with fmt::print, which throws once the terminal has been closed.
void warn(const std::string& words) { std::fputs(("note: " + words + "\n").c_str(), stderr); }

int report_failure(const std::string& program) {
    std::fputs((program + ": " + message_of(std::current_exception()) + "\n").c_str(), stderr);
    return 1;
}

} // namespace troupe::detail
