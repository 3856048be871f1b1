#include "export/packing.hpp"

#include "pipeline/pack/pack_folder.hpp"
#include "platform/pack_source.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <span>

namespace troupe::tool {
namespace {

std::string size_in_words(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

void report_sizes(const formats::PackReport& report) {
    if (report.files.empty()) return;
    say(fmt::format("the pack is {}, from {} in {} {}. The largest:", size_in_words(report.packed),
                    size_in_words(report.source), report.files.size(),
                    report.files.size() == 1 ? "file" : "files"));
    for (const auto& file :
         std::span(report.files).first(std::min<std::size_t>(report.files.size(), 10))) {
        const bool has_grown = file.packed > 2 * file.source;
        fmt::print(stderr, "  {:>9}  {}{}\n", size_in_words(file.packed), one_line(file.name),
                   has_grown ? " (from " + size_in_words(file.source) + ")" : "");
    }
}

} // namespace

void write_pack(const Path& assets, const Path& pack) {
    using Clock = std::chrono::steady_clock;
    say("packing the assets");
    Clock::time_point last_said = Clock::now();
    report_sizes(formats::pack_folder(assets, pack, [&](std::size_t done, std::size_t files) {
        if (Clock::now() - last_said < std::chrono::seconds(1)) return;
        last_said = Clock::now();
        say(fmt::format("packed {} of {} files", done, files));
    }));
}

void place_pack(const Path& pack, const Path& folder) {
    namespace fs = std::filesystem;
    const Path file = folder / detail::pack_name;
    const Path unfinished = file.string() + ".part";
    fs::create_directories(folder);
    fs::copy_file(pack, unfinished, fs::copy_options::overwrite_existing);
    fs::rename(unfinished, file);
}

} // namespace troupe::tool
