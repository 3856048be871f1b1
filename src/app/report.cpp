#include "app/report.hpp"

#include "core/errors.hpp"

namespace troupe::detail {

int report_failure(const std::string& program) {
    fmt::print(stderr, "{}: {}\n", program, message_of(std::current_exception()));
    return 1;
}

} // namespace troupe::detail
