#include "export/web_files.hpp"

#include "formats/compression.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/hasher.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <fstream>

namespace troupe::tool {
namespace {

// A browser holds a part's text several times over as it parses it, and paints between parts.
constexpr std::size_t web_part_size = std::size_t{1} << 19;

template <class Take>
void for_each_part(const std::filesystem::path& file, Take take) {
    std::ifstream in(file, std::ios::binary);
    std::string part(web_part_size, '\0');
    while (in.read(part.data(), std::ssize(part)) || in.gcount() > 0)
        take(std::string_view(part.data(), static_cast<std::size_t>(in.gcount())));
    if (!in.eof()) throw Error(one_line(file.string()) + ": cannot be read");
}

// The address changes with the contents, so that no cache pairs a new page with an old file.
std::string address_of(const std::filesystem::path& file) {
    Hasher hasher;
    for_each_part(file, [&](std::string_view part) { hasher.add(formats::crc_of(part)); });
    return fmt::format("{}?{:016x}", file.filename().string(), hasher.value());
}

} // namespace

std::string WebFiles::list() const {
    const auto entry = [&](const std::filesystem::path& file) {
        return fmt::format(R"({{"size": {}{}}})", std::filesystem::file_size(file),
                           are_in_page ? "" : R"(, "url": ")" + address_of(file) + '"');
    };
    return "[" + entry(program) + ", " + entry(pack) + "]";
}

void WebFiles::write_parts(std::ostream& page) const {
    if (!are_in_page) return;
    for (const std::filesystem::path& file : {program, pack}) {
        const bool gzips = file == program; // a pack is compressed already
        for_each_part(file, [&](std::string_view part) {
            page << fmt::format(R"(<script type="application/octet-stream">{}</script>)"
                                "<script>page.loader.takePart({})</script>\n",
                                formats::to_base64(gzips ? formats::deflated(part, true) : part),
                                gzips);
        });
    }
}

} // namespace troupe::tool
