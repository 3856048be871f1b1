#pragma once

#include <string>

namespace troupe::tool {

/// What a page says of its game.
struct PageFacts {
    std::string title;
    std::string icon_png;
    std::string licenses;
};

/// One HTML file that holds the engine's page, Emscripten's runtime, the program and its assets.
std::string web_page(const PageFacts& facts, std::string_view runtime, std::string_view program,
                     std::string_view pack);

} // namespace troupe::tool
