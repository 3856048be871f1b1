#pragma once

#include "export/web_files.hpp"

namespace troupe::tool {

/// What a page says of its game.
struct PageFacts {
    std::string title;
    std::string icon_png;
    std::string licenses;
};

/// The HTML file that has the engine's page and Emscripten's runtime, and holds or names `files`.
void write_web_page(const std::filesystem::path& out, const PageFacts& facts,
                    std::string_view runtime, const WebFiles& files);

} // namespace troupe::tool
