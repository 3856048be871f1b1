#include "commands.hpp"

#include "pipeline/check.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace troupe::tool {
namespace {

void print_json(const formats::FileReport& report) {
    const nlohmann::ordered_json line{{"file", report.file.generic_string()},
                                      {"kind", report.kind},
                                      {"ok", report.faults.empty()},
                                      {"levels", report.levels},
                                      {"tiles", report.tiles},
                                      {"objects", report.objects},
                                      {"frames", report.frames},
                                      {"faults", report.faults},
                                      {"notes", report.notes}};
    fmt::print("{}\n", line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace

int check(const std::vector<std::string>& paths, bool as_json) {
    std::size_t files = 0;
    std::size_t faults = 0;
    std::size_t notes = 0;
    for (const std::string& path : paths) {
        for (const formats::FileReport& report : formats::check_assets(path)) {
            for (const std::string& fault : report.faults) fmt::print(stderr, "{}\n", fault);
            for (const std::string& note : report.notes) fmt::print(stderr, "note: {}\n", note);
            if (as_json) print_json(report);
            ++files;
            faults += report.faults.size();
            notes += report.notes.size();
        }
    }
    if (!as_json)
        fmt::print("{}: {}, {}\n", counted(files, "file"), counted(faults, "fault"),
                   counted(notes, "note"));
    return faults == 0 ? 0 : 1;
}

} // namespace troupe::tool
