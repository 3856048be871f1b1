#include "platform/desktop/sdl_presenter.hpp"

#include <utility>

namespace troupe::detail {
namespace {

SDL_Rect sdl_rect(Area area) { return {area.x, area.y, area.width, area.height}; }

SDL_BlendMode premultiplied_blend() {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                      SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

} // namespace

SdlPresenter::SdlPresenter(SDL_Window* window, Size canvas)
    : canvas_(canvas), renderer_(own(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC),
                                     SDL_DestroyRenderer)) {}

Size SdlPresenter::output_size() const {
    Size size;
    SDL_GetRendererOutputSize(renderer_.get(), &size.width, &size.height);
    return size;
}

void SdlPresenter::set_vsync(bool on) {
    if (std::exchange(vsync_, on) != on) SDL_RenderSetVSync(renderer_.get(), on ? 1 : 0);
}

void SdlPresenter::drop_textures() {
    textures_.clear();
    enlarged_ = {};
}

bool SdlPresenter::resize(Texture& texture, Size size, Uint32 format, int access) {
    if (texture.size == size) return false;
    texture = {own(SDL_CreateTexture(renderer_.get(), format, access, size.width, size.height),
                   SDL_DestroyTexture),
               size};
    return true;
}

SDL_Texture* SdlPresenter::upload(const Plane& plane, std::size_t index) {
    if (index >= textures_.size()) textures_.resize(index + 1);
    Texture& texture = textures_[index];
    // Red is in the low byte. The lowest plane's alpha is ignored: premultiplied, it is as on
    // black.
    const Uint32 format = index == 0 ? SDL_PIXELFORMAT_XBGR8888 : SDL_PIXELFORMAT_ABGR8888;
    if (resize(texture, plane.image->size(), format, SDL_TEXTUREACCESS_STREAMING) && index > 0) {
        // The software renderer has only SDL's own few blends.
        texture.takes_straight =
            SDL_SetTextureBlendMode(texture.handle.get(), premultiplied_blend()) != 0;
        if (texture.takes_straight)
            SDL_SetTextureBlendMode(texture.handle.get(), SDL_BLENDMODE_BLEND);
    }
    // A filter reads a pixel past the ink.
    const Area ink = plane.ink;
    const Area area =
        intersect({ink.x - 1, ink.y - 1, ink.width + 2, ink.height + 2}, plane.image->area());
    const SDL_Rect rect = sdl_rect(area);
    constexpr int bytes = sizeof(Pixel);
    if (texture.takes_straight) {
        plane.copy_straight(area, straight_);
        SDL_UpdateTexture(texture.handle.get(), &rect, straight_.data(), area.width * bytes);
    } else {
        SDL_UpdateTexture(texture.handle.get(), &rect, plane.image->row(area.y) + area.x,
                          texture.size.width * bytes);
    }
    return texture.handle.get();
}

void SdlPresenter::draw(std::span<const Plane> planes, Point corner, int scale) {
    SDL_RenderClear(renderer_.get());
    for (std::size_t i = 0; i < planes.size(); ++i) {
        SDL_Texture* texture = upload(planes[i], i);
        SDL_SetTextureScaleMode(texture, planes[i].needs_filter(scale) ? SDL_ScaleModeLinear
                                                                       : SDL_ScaleModeNearest);
        for (const Plane::Piece& piece : planes[i].pieces(scale)) {
            const SDL_Rect from = sdl_rect(piece.from);
            const SDL_Rect to = sdl_rect(piece.to.moved(corner));
            SDL_RenderCopy(renderer_.get(), texture, &from, &to);
        }
    }
}

void SdlPresenter::present(std::span<const Plane> planes, Area place) {
    SDL_Renderer* renderer = renderer_.get();
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    const int scale = (place.width + canvas_.width - 1) / canvas_.width;
    const Size whole{canvas_.width * scale, canvas_.height * scale};
    if (whole == place.size()) {
        draw(planes, place.corner(), scale);
    } else {
        // Filtered down from the next whole scale, pixels look equal and stay sharp.
        resize(enlarged_, whole, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_TARGET);
        SDL_SetTextureScaleMode(enlarged_.handle.get(), SDL_ScaleModeLinear);
        SDL_SetRenderTarget(renderer, enlarged_.handle.get());
        draw(planes, {}, scale);
        SDL_SetRenderTarget(renderer, nullptr);
        SDL_RenderClear(renderer);
        const SDL_Rect to = sdl_rect(place);
        SDL_RenderCopy(renderer, enlarged_.handle.get(), nullptr, &to);
    }
    SDL_RenderPresent(renderer);
}

} // namespace troupe::detail
