#pragma once

#include <string>

namespace troupe::tool {

/// One HTML file that holds the engine's page, Emscripten's runtime, the program and its assets.
std::string web_page(const std::string& name, std::string_view runtime, std::string_view program,
                     std::string_view pack);

} // namespace troupe::tool
