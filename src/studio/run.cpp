// `run` as a game in development links it.
#include <troupe/app/run.hpp>

#include "app/report.hpp"
#include "studio/workbench.hpp"

namespace troupe::detail {

int run(const Settings& settings, const MakeGame& make, int argc, const char* const* argv) {
    RunFlags flags;
    try {
        if (const auto status = parse_run_flags(flags, settings, argc, argv)) return *status;
        return play(settings, open_assets(settings), make, flags, open_workbench);
    } catch (...) {
        return report_failure(flags.program);
    }
}

} // namespace troupe::detail
