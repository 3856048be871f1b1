#include "platform/desktop/sdl_icon.hpp"

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/notes.hpp"
#include "platform/desktop/sdl_owned.hpp"
#include "platform/icon.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {

void set_window_icon(SDL_Window* window, const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return;
    constexpr int side = 128;
    try {
        const std::string bytes = read_file(file);
        const Image icon =
            icon_of(at_place(one_line(file.string()), [&] { return decode_image(bytes); }), side);
        std::vector<Color> colors(icon.pixels().size());
        std::ranges::transform(icon.pixels(), colors.begin(), to_color);
        const auto surface =
            own(SDL_CreateRGBSurfaceWithFormatFrom(colors.data(), side, side, 32, 4 * side,
                                                   SDL_PIXELFORMAT_RGBA32),
                SDL_FreeSurface);
        SDL_SetWindowIcon(window, surface.get());
    } catch (const Error& error) {
        note_once(std::string(error.what()) + ", so the window has no icon");
    }
}

} // namespace troupe::detail
