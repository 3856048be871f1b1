#include <troupe/gfx/image.hpp>

#include "core/files.hpp"
#include "gfx/channels.hpp"
#include "gfx/inflate.hpp"
#include "gfx/png.hpp"
#include "gfx/stb.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <memory>

namespace troupe {
namespace {

// stb reads zeros past the end of a file and says nothing, so it is fed through this.
struct Feed {
    std::string_view rest;
    bool ran_dry = false;

    static Feed& of(void* user) { return *static_cast<Feed*>(user); }
};

constexpr stbi_io_callbacks feed_callbacks{
    [](void* user, char* into, int wanted) {
        Feed& feed = Feed::of(user);
        const std::size_t got = feed.rest.copy(into, static_cast<std::size_t>(wanted));
        feed.rest.remove_prefix(got);
        feed.ran_dry = feed.ran_dry || (got == 0 && wanted > 0);
        return static_cast<int>(got);
    },
    [](void* user, int count) {
        std::string_view& rest = Feed::of(user).rest;
        rest.remove_prefix(std::min(static_cast<std::size_t>(count), rest.size()));
    },
    [](void* user) { return Feed::of(user).rest.empty() ? 1 : 0; },
};

// No format here packs more into a byte: deflate's best, at one bit a pixel.
constexpr std::int64_t most_pixels_a_byte = std::int64_t{1032} * 8;

struct DecodedFile {
    Size size;
    std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba;

    Color operator[](std::size_t index) const {
        const stbi_uc* at = rgba.get() + 4 * index;
        return {at[0], at[1], at[2], at[3]};
    }
};

DecodedFile decode_file(std::string_view bytes) {
    Size size;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(std::min<std::uintmax_t>(bytes.size(), max_file_size));
    if (stbi_info_from_memory(data, length, &size.width, &size.height, nullptr) == 0) {
        throw Error("not a PNG, JPEG, BMP or GIF picture, or its header is damaged or names a size "
                    "past the limit of 16384 px a side");
    }
    size.height = std::abs(std::max(size.height, -max_image_side - 1)); // a BMP may run upward
    if (size.empty() || std::max(size.width, size.height) > max_image_side) {
        throw Error(fmt::format("a picture of {}x{} px is outside the limit of {} px a side",
                                size.width, size.height, max_image_side));
    }
    const char* const cut_off = "the picture is cut off";
    if (size.area() > most_pixels_a_byte * length) throw Error(cut_off);

    // Twice the largest need, 16-bit RGBA or the file itself, since buffers grow by doubling.
    detail::decoder_budget = static_cast<std::size_t>(std::min<std::int64_t>(
        2 * (size.area() * 9 + length) + 65536, std::numeric_limits<std::uint32_t>::max()));
    Feed feed{bytes};
    decltype(DecodedFile::rgba) decoded(
        stbi_load_from_callbacks(&feed_callbacks, &feed, &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (feed.ran_dry) throw Error(cut_off);
    if (!decoded) throw Error("the picture is damaged, or holds more data than its size allows");
    return {size, std::move(decoded)};
}

} // namespace

Image decode_image(std::string_view bytes) {
    const DecodedFile file = decode_file(bytes);
    Image image(file.size);
    std::size_t index = 0;
    for (Pixel& pixel : image.pixels()) pixel = to_pixel(file[index++]);
    return image;
}

detail::Channels detail::decode_channels(std::string_view bytes) {
    const DecodedFile file = decode_file(bytes);
    Channels channels{file.size, std::vector<Color>(static_cast<std::size_t>(file.size.area()))};
    std::size_t index = 0;
    for (Color& color : channels.colors) color = file[index++];
    return channels;
}

std::int64_t detail::pixels_in_png(std::string_view png) {
    using namespace std::string_view_literals;
    if (!png.starts_with("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"sv) || png.size() < 24)
        throw Error("has a picture that is not a PNG");
    const auto side = [&](std::size_t at) {
        std::int64_t value = 0;
        for (const char byte : png.substr(at, 4))
            value = value << 8 | static_cast<unsigned char>(byte);
        return std::min<std::int64_t>(value, max_image_side + 1);
    };
    return side(16) * side(20);
}

std::optional<std::string> detail::inflated(std::string_view stream, std::size_t size) {
    if (size / 1032 > stream.size()) return {}; // deflate's best
    std::string bytes(size, '\0');
    const int got = stbi_zlib_decode_buffer(bytes.data(), static_cast<int>(size), stream.data(),
                                            static_cast<int>(stream.size()));
    if (got != static_cast<int>(size)) return {};
    return bytes;
}

std::string encode_png(const Image& image) {
    if (image.size().empty()) throw Error("a PNG cannot be empty");
    std::vector<Color> colors(image.pixels().size());
    std::ranges::transform(image.pixels(), colors.begin(), to_color);
    std::string bytes;
    const auto append = [](void* user, void* data, int size) {
        static_cast<std::string*>(user)->append(static_cast<const char*>(data),
                                                static_cast<std::size_t>(size));
    };
    const auto [width, height] = image.size();
    if (stbi_write_png_to_func(append, &bytes, width, height, 4, colors.data(), 0) == 0) {
        throw Error("there is not enough memory to write the PNG");
    }
    return bytes;
}

void save_png(const Image& image, const std::string& path) { write_file(path, encode_png(image)); }

} // namespace troupe
