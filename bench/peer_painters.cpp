// Each picture is a surface of its own, in the target's pixel format, and of the cheapest kind that
// its alpha allows.
#include "painters.hpp"

#include <troupe/core/trig.hpp>
#include <troupe/gfx/canvas.hpp>

#include <SDL.h>
#include <pixman.h>

#include <algorithm>
#include <cmath>

namespace troupe::bench {
namespace {

class SdlPainter final : public Painter {
public:
    explicit SdlPainter(const Painting& painting)
        : painting_(painting), pixels_(painting.size, backdrop),
          target_(surface_of(pixels_, SDL_PIXELFORMAT_XBGR8888)),
          renderer_(SDL_CreateSoftwareRenderer(target_.get()), SDL_DestroyRenderer) {
        for (const Picture& picture : painting.pictures) add(picture);
    }

    void paint() override {
        const int scale = painting_.scale;
        for (const auto& [picture, at, turn] : painting_.strokes) {
            SDL_Rect place{at.x, at.y, surfaces_[picture]->w * scale,
                           surfaces_[picture]->h * scale};
            if (needs_renderer()) {
                SDL_RenderCopyEx(renderer_.get(), textures_[picture], nullptr, &place,
                                 turn * 180 / pi, nullptr,
                                 painting_.flipped ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
            } else if (scale != 1) {
                SDL_BlitScaled(surfaces_[picture].get(), nullptr, target_.get(), &place);
            } else {
                SDL_BlitSurface(surfaces_[picture].get(), nullptr, target_.get(), &place);
            }
        }
        SDL_RenderFlush(renderer_.get());
    }

    Image result() const override {
        Image opaque = pixels_;
        for (Pixel& pixel : opaque.pixels()) pixel |= 0xff000000;
        return opaque;
    }

private:
    using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

    // The blitter cannot flip or turn, but the software renderer can.
    bool needs_renderer() const { return painting_.flipped || painting_.turned; }

    static Surface surface_of(Image& image, Uint32 format) {
        const auto [width, height] = image.size();
        return {SDL_CreateRGBSurfaceWithFormatFrom(image.pixels().data(), width, height, 32,
                                                   4 * width, format),
                SDL_FreeSurface};
    }

    void add(const Picture& picture) {
        constexpr Pixel key = 0x00ff00ff;
        const bool soft = picture.coverage() == Coverage::soft;
        Image& image = *images_.emplace_back(std::make_unique<Image>(copy_of(picture)));
        for (Pixel& pixel : image.pixels()) { // SDL's alpha is not premultiplied
            const Color color = to_color(pixel);
            pixel = to_pixel(color.with_alpha(255)) & 0xffffff;
            pixel = soft ? pixel | Pixel{color.a} << 24 : color.a == 0 ? key : pixel;
        }
        SDL_Surface* surface = surfaces_
                                   .emplace_back(surface_of(image, soft ? SDL_PIXELFORMAT_ABGR8888
                                                                        : SDL_PIXELFORMAT_XBGR8888))
                                   .get();
        if (picture.coverage() == Coverage::on_or_off) SDL_SetColorKey(surface, SDL_TRUE, key);
        if (needs_renderer())
            textures_.push_back(SDL_CreateTextureFromSurface(renderer_.get(), surface));
        // A scaled blit cannot read runs, and would unpack them.
        if (picture.coverage() != Coverage::opaque && painting_.scale == 1)
            SDL_SetSurfaceRLE(surface, 1);
    }

    const Painting& painting_;
    Image pixels_;
    Surface target_;
    std::vector<std::unique_ptr<Image>> images_;
    std::vector<Surface> surfaces_;
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_;
    std::vector<SDL_Texture*> textures_; // the renderer's
};

class PixmanPainter final : public Painter {
public:
    explicit PixmanPainter(const Painting& painting)
        : painting_(painting), pixels_(painting.size, backdrop), target_(image_of(pixels_)) {
        for (const Picture& picture : painting.pictures) {
            sources_.push_back(
                image_of(*images_.emplace_back(std::make_unique<Image>(copy_of(picture)))));
            if (!painting.flipped && painting.scale == 1) continue;
            const pixman_fixed_t step = pixman_fixed_1 / painting.scale;
            pixman_transform_t transform;
            pixman_transform_init_scale(&transform, painting.flipped ? -step : step, step);
            if (painting.flipped)
                transform.matrix[0][2] = pixman_int_to_fixed(picture.size().width);
            pixman_image_set_transform(sources_.back().get(), &transform);
        }
    }

    void paint() override {
        for (const auto& [index, at, turn] : painting_.strokes) {
            const Picture& picture = painting_.pictures[index];
            const Size size = picture.size();
            Area area{0, 0, size.width * painting_.scale, size.height * painting_.scale};
            if (painting_.turned) area = set_turn(sources_[index].get(), to_vec(size) / 2, turn);
            pixman_image_composite32(picture.coverage() == Coverage::opaque ? PIXMAN_OP_SRC
                                                                            : PIXMAN_OP_OVER,
                                     sources_[index].get(), nullptr, target_.get(), area.x, area.y,
                                     0, 0, at.x + area.x, at.y + area.y, area.width, area.height);
        }
    }

    Image result() const override { return pixels_; }

private:
    using Handle = std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)>;

    // Gives the least area that holds the turned picture. The filter stays the nearest pixel.
    static Area set_turn(pixman_image_t* source, Vec2 middle, double turn) {
        const double c = std::cos(turn);
        const double s = std::sin(turn);
        const auto fixed = [](double value) { return pixman_double_to_fixed(value); };
        const pixman_transform_t transform{
            {{fixed(c), fixed(s), fixed(middle.x - c * middle.x - s * middle.y)},
             {fixed(-s), fixed(c), fixed(middle.y + s * middle.x - c * middle.y)},
             {0, 0, pixman_fixed_1}}};
        pixman_image_set_transform(source, &transform);
        const Vec2 reach{std::abs(c) * middle.x + std::abs(s) * middle.y,
                         std::abs(s) * middle.x + std::abs(c) * middle.y};
        const Point low = rounded(middle - reach);
        const Point high = rounded(middle + reach);
        return {low.x, low.y, high.x - low.x, high.y - low.y};
    }

    // Its most tuned format. Red and blue trade places in name only.
    static Handle image_of(Image& image) {
        const auto [width, height] = image.size();
        return {pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, image.pixels().data(),
                                         4 * width),
                pixman_image_unref};
    }

    const Painting& painting_;
    Image pixels_;
    Handle target_;
    std::vector<std::unique_ptr<Image>> images_;
    std::vector<Handle> sources_;
};

} // namespace

Image copy_of(const Picture& picture) {
    Image image(picture.size());
    Canvas(image).draw(picture, {});
    return image;
}

std::unique_ptr<Painter> sdl_painter(const Painting& painting) {
    return std::make_unique<SdlPainter>(painting);
}
std::unique_ptr<Painter> pixman_painter(const Painting& painting) {
    return std::make_unique<PixmanPainter>(painting);
}

} // namespace troupe::bench
