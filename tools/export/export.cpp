#include "export/job.hpp"

#include <troupe/core/names.hpp>

namespace troupe::tool {
namespace {

Path export_for_target(const ExportJob& job) {
    if (job.request().web) return export_for_web(job);
    return job.game().is_cart ? export_cart(job) : export_for_linux(job);
}

} // namespace

int export_game(const ExportRequest& request) {
    if (request.web) require_web_tools();
    say("wrote " + one_line(export_for_target(ExportJob(request)).string()));
    return 0;
}

} // namespace troupe::tool
