#pragma once

#include "platform/desktop/sdl_owned.hpp"

#include <troupe/gfx/plane.hpp>

namespace troupe::detail {

/// Has the renderer shift, scale and blend a frame's planes.
class SdlPresenter {
public:
    SdlPresenter(SDL_Window* window, Size canvas);

    Size output_size() const;
    void set_vsync(bool on);
    /// When the device has lost them.
    void drop_textures();
    /// `place` is where the canvas goes in the window.
    void present(std::span<const Plane> planes, Area place);

private:
    struct Texture {
        Owned<SDL_Texture> handle{nullptr, SDL_DestroyTexture};
        Size size{};
        bool takes_straight = false;
    };

    /// Makes it anew unless it has that size. True if it did.
    bool resize(Texture& texture, Size size, Uint32 format, int access);
    SDL_Texture* upload(const Plane& plane, std::size_t index);
    void draw(std::span<const Plane> planes, Point corner, int scale);

    Size canvas_;
    Owned<SDL_Renderer> renderer_;
    bool vsync_ = true;
    std::vector<Texture> textures_; // for each plane
    Texture enlarged_;
    std::vector<Pixel> straight_;
};

} // namespace troupe::detail
