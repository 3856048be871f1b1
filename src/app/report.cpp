#include "app/report.hpp"

#include "core/errors.hpp"
#include "platform/console.hpp"

namespace troupe::detail {

// Not with fmt::print, which throws once the terminal has been closed.
void warn(const std::string& words) { std::fputs(("note: " + words + "\n").c_str(), stderr); }

int report_failure(const std::string& program) {
    const std::string why = message_of(std::current_exception());
    std::fputs((program + ": " + why + "\n").c_str(), stderr);
    show_fault(why);
    return 1;
}

} // namespace troupe::detail
