#include "formats/bmfont/bmfont.hpp"

#include "formats/bmfont/descriptor.hpp"
#include "formats/bmfont/tga.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats {
namespace bmfont {
namespace {

using Channel = std::uint8_t Color::*;

/// The channel of an unpacked page that has the glyphs' shapes, or null if it is to be drawn in its
/// own colours. Many tools write the same header whatever their pages hold, so the pixels decide.
Channel shape_channel(const Descriptor& font, const detail::Channels& page) {
    const auto all = [&](auto holds) { return std::ranges::all_of(page.colors, holds); };
    const bool is_grey = all([](Color c) { return c.r == c.g && c.g == c.b; });
    const bool lacks_alpha =
        all([](Color c) { return c.a == 255; }) || all([](Color c) { return c.a == 0; });
    if (lacks_alpha && is_grey) return &Color::r;
    if (lacks_alpha) {
        if (font.alpha != Holding::one && font.alpha != Holding::zero) return nullptr;
        const auto at = std::ranges::find(font.colors, Holding::glyph) - font.colors.begin();
        return std::array<Channel, 4>{&Color::r, &Color::g, &Color::b, nullptr}.at(
            static_cast<std::size_t>(at));
    }
    const bool is_one_shape = all([](Color c) { return c.r == c.a; }) ||
                              all([](Color c) { return c.r == 0 || c.a == 0; });
    const bool is_encoded = font.outlined && font.alpha == Holding::both;
    return is_encoded || (is_grey && is_one_shape) ? &Color::a : nullptr;
}

Channel packed_channel(int bit) {
    switch (bit) {
    case 1: return &Color::b;
    case 2: return &Color::g;
    case 4: return &Color::r;
    case 8: return &Color::a;
    default: return nullptr;
    }
}

/// With an outline in the same channel, the lower half of its range fades that in, and the upper
/// half the glyph over it.
Color shape_color(std::uint8_t value, bool with_outline) {
    if (!with_outline) return white.with_alpha(value);
    if (value < 128) return black.with_alpha(static_cast<std::uint8_t>(2 * value));
    return rgb((2U * value - 255) * 0x010101);
}

/// Makes each page, or each channel of a packed one, into an image when it is first needed.
class Pages {
public:
    Pages(const Descriptor& font, const Path& file, FileSource& files)
        : font_(font), file_(file), files_(files) {}

    Picture picture_of(const Descriptor::Character& character) {
        if (character.area.empty()) return {};
        const int bit =
            font_.packed && packed_channel(character.channel) != nullptr ? character.channel : 0;
        std::shared_ptr<const Image>& image = images_[{character.page, bit}];
        if (!image)
            image = std::make_shared<const Image>(load(character.page, packed_channel(bit)));
        // Padding may reach a little past the edge.
        const Area area = intersect(character.area, image->area());
        if (area.empty() || character.area.x < 0 || character.area.y < 0) {
            throw Error(fmt::format("is outside its page, which is {}x{} px", image->size().width,
                                    image->size().height));
        }
        spend(area.size());
        return {image, area};
    }

private:
    Image load(int id, Channel channel) {
        const auto name = font_.pages.find(id);
        if (name == font_.pages.end())
            throw Error(fmt::format("is on page {}, which is not listed", id));
        const detail::Channels page = read_page(resolve(file_, name->second));
        spend(page.size);
        if (channel == nullptr) channel = shape_channel(font_, page);
        const bool with_outline = font_.outlined && font_.alpha == Holding::both;
        Image image(page.size);
        std::ranges::transform(page.colors, image.pixels().begin(), [&](Color color) {
            return to_pixel(channel != nullptr ? shape_color(color.*channel, with_outline) : color);
        });
        return image;
    }

    detail::Channels read_page(const Path& path) const {
        const std::string bytes = files_.bytes(path);
        return at_place(one_line(path.generic_string()), [&] {
            if (bytes.starts_with("DDS "))
                throw Error("is a DDS texture; export the font with PNG pages");
            return has_ending(path, ".tga") ? read_tga(bytes) : detail::decode_channels(bytes);
        });
    }

    void spend(Size size) {
        pixels_ += size.area();
        if (pixels_ > max_font_pixels)
            throw Error("takes the pages and glyphs past the limit of 268 million pixels");
    }

    const Descriptor& font_;
    const Path& file_;
    FileSource& files_;
    std::map<std::pair<int, int>, std::shared_ptr<const Image>> images_;
    std::int64_t pixels_ = 0;
};

char32_t character_of(int id, Descriptor::Codes codes) {
    constexpr std::u16string_view windows_1252 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    if (id < 0) return replacement_character;
    if (id >= 128 && codes == Descriptor::Codes::other)
        throw Error("is numbered by a Windows code page; export the font with the Unicode charset");
    if (id >= 128 && id < 160 && codes == Descriptor::Codes::windows_1252)
        return windows_1252[static_cast<std::size_t>(id - 128)];
    return static_cast<char32_t>(id);
}

void check_limits(const Descriptor& font) {
    if (font.line_height < 1 || font.line_height > 4096 || std::abs(font.base) > 4096)
        throw Error("needs a \"common\" line with a lineHeight and base of up to 4,096 px");
    if (font.characters.empty()) throw Error("has no characters");
    if (font.characters.size() > max_font_glyphs)
        throw Error("has more than the limit of 262,144 characters");
    if (font.pages.size() > max_font_pages) throw Error("has more than the limit of 1,024 pages");
}

BitmapFont assemble(const Descriptor& font, Pages pages) {
    check_limits(font);
    const auto checked = [](int pixels) {
        if (std::abs(pixels) > max_image_side)
            throw Error("has an offset or advance past the limit of 16384 px");
        return pixels;
    };
    BitmapFont result{font.line_height, font.base};
    for (const Descriptor::Character& each : font.characters) {
        at_place(fmt::format("character {}", each.id), [&] {
            const Point offset{checked(each.offset.x), checked(each.offset.y)};
            result.glyphs.push_back({character_of(each.id, font.codes),
                                     {pages.picture_of(each), offset, checked(each.advance)}});
        });
    }
    for (const auto& [first, second, amount] : font.pairs) {
        result.kernings.push_back(
            {character_of(first, font.codes), character_of(second, font.codes), checked(amount)});
    }
    return result;
}

} // namespace
} // namespace bmfont

BitmapFont read_bmfont(const Path& file, FileSource& files) {
    const std::string bytes = files.bytes(file);
    return at_place(one_line(file.generic_string()), [&] {
        const bmfont::Descriptor font = bmfont::read_descriptor(bytes);
        return bmfont::assemble(font, {font, file, files});
    });
}

} // namespace troupe::formats
