#include "pipeline/check_script_markup.hpp"

#include "formats/reading.hpp"
#include "text/marker_checks.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

namespace troupe::formats {
namespace {

// Any folder around the script may be that of the game's assets.
void check_script_picture(const Path& script, std::string_view name) {
    std::error_code ignored;
    for (Path at = std::filesystem::absolute(script, ignored); at.has_relative_path();
         at = at.parent_path()) {
        if (std::filesystem::exists(resolve(at, std::string(name)), ignored)) return;
    }
    throw Error("[picture]: the assets have no " + quote(name));
}

void check_script_marker(const Path& script, const detail::Marker& marker) {
    // Only the game knows the script's language, and one that has "many" may do without "other".
    detail::check_choice_forms(marker, marker.find("many") ? "ru" : "en");
    const auto value = marker.find(marker.name);
    if (!value || value->find_first_of("{\\") != std::string_view::npos) return;
    if (detail::is_timing_marker(marker.name)) detail::check_marker_number(marker.name, *value);
    if (marker.name == "picture") check_script_picture(script, *value);
}

} // namespace

std::vector<YarnFinding> check_script_markup(const YarnFile& script) {
    std::vector<YarnString> strings;
    Findings(Findings::Mode::collect).attempt([&] { strings = yarn_strings(script); });
    std::vector<YarnFinding> faults;
    for (const YarnString& string : strings) {
        if (faults.size() == max_yarn_findings) break;
        try {
            for (const detail::Marker& marker : detail::markers_in(string.pattern))
                check_script_marker(script.name, marker);
        } catch (const Error& error) {
            faults.push_back({script.name, string.line, error.what()});
        }
    }
    return faults;
}

} // namespace troupe::formats
