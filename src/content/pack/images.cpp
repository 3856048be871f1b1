#include "content/pack/images.hpp"

#include "content/pack/format.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr std::int64_t max_packed_pixels = std::int64_t{1} << 28;

class PixelReader {
public:
    PixelReader(PixelForm form, ByteReader& in) : form_(form), in_(in) {
        if (form == PixelForm::palette) palette_.resize(static_cast<std::size_t>(in.count(256)));
        for (Pixel& pixel : palette_) pixel = static_cast<Pixel>(in.fixed(4));
    }

    void fill(std::span<Pixel> pixels) {
        const bool has_palette = form_ == PixelForm::palette;
        const std::string_view bytes = in_.take(pixels.size() * (has_palette ? 1 : 4));
        if (!has_palette) bytes.copy(reinterpret_cast<char*>(pixels.data()), bytes.size());
        if (form_ == PixelForm::difference) {
            for (Pixel& pixel : pixels) pixel = last_ = add_bytewise(pixel, last_, 1);
        }
        for (std::size_t i = 0; has_palette && i < pixels.size(); ++i) {
            const auto index = static_cast<unsigned char>(bytes[i]);
            if (index >= palette_.size()) refuse_pack("a colour is outside its palette");
            pixels[i] = palette_[index];
        }
    }

private:
    PixelForm form_;
    ByteReader& in_;
    std::vector<Pixel> palette_;
    Pixel last_ = 0;
};

} // namespace

std::vector<Image> decode_packed_images(std::string_view blob) {
    std::vector<Image> images;
    ByteReader in(blob);
    const auto form = static_cast<PixelForm>(in.fixed(1));
    if (form > PixelForm::difference) {
        images.push_back(decode_image(blob));
        return images;
    }
    ByteReader runs(in.text());
    PixelReader changes(form, in);
    for (std::int64_t pixels = 0; !runs.rest().empty();) {
        const Size size{static_cast<int>(runs.count(max_image_side)),
                        static_cast<int>(runs.count(max_image_side))};
        pixels += size.area();
        if (pixels > max_packed_pixels) refuse_pack("a picture is too large");
        Image image = !images.empty() && images.back().size() == size ? images.back() : Image(size);
        for (std::span<Pixel> rest = image.pixels(); !rest.empty();) {
            rest = rest.subspan(static_cast<std::size_t>(runs.count(rest.size())));
            const auto changed = static_cast<std::size_t>(runs.count(rest.size()));
            changes.fill(rest.first(changed));
            rest = rest.subspan(changed);
        }
        images.push_back(std::move(image));
    }
    return images;
}

} // namespace troupe::detail
