// stb unpacks each frame's pixels. Its own animation gets two of the three disposals wrong, so the
// frames are handed to it as still pictures and put together here.
#include "formats/gif.hpp"

#include "core/bytes.hpp"
#include "core/errors.hpp"
#include "formats/frames.hpp"

#include <troupe/gfx/canvas.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace troupe::formats {
namespace {

/// The part of the picture that one frame changes.
struct GifPatch {
    enum class Disposal : std::uint8_t { keep = 1, clear, restore };

    Area area{};
    Disposal disposal = Disposal::keep;
    int milliseconds = 100;
    std::string_view control{}; // the extension before it, if there is one
    std::string_view data{};    // from its flags on
};

class GifFile {
public:
    GifFile(std::string_view bytes, std::size_t most_frames) : in_(bytes) {
        in_.take(6);
        size = {word(), word()};
        flags_ = in_.fixed(1);
        in_.take(2);
        colors_ = take_colors(flags_);
        GifPatch next;
        // Some writers leave out the trailer.
        while (patches.size() < most_frames && !in_.rest().empty() && in_.rest()[0] != ';') {
            const std::string_view start = in_.rest();
            const char kind = in_.take(1)[0];
            if (kind == ',') {
                take_image(next);
                patches.push_back(std::exchange(next, {}));
            } else if (kind == '!') {
                in_.take(1);
                skip_blocks();
                if (start.starts_with("!\xf9\x04")) read_control(since(start), next);
            } else if (kind != '\0') {
                throw Error("the picture is damaged: it has a block of no known kind");
            }
            if (patches.size() > max_sprite_frames)
                throw Error("has more frames than the limit of 65,535");
        }
        if (patches.empty()) throw Error("the picture is cut off");
    }

    Image pixels_of(const GifPatch& patch) const {
        detail::ByteWriter still{"GIF89a"};
        const auto put_size = [&] {
            still.fixed(static_cast<std::uint64_t>(patch.area.width), 2);
            still.fixed(static_cast<std::uint64_t>(patch.area.height), 2);
        };
        put_size();
        still.fixed(flags_, 3);
        still.bytes.append(colors_).append(patch.control).append(",");
        still.fixed(0, 4);
        put_size();
        return decode_image(still.bytes.append(patch.data).append(";"));
    }

    Size size;
    std::vector<GifPatch> patches;

private:
    int word() { return static_cast<int>(in_.fixed(2)); }
    std::string_view since(std::string_view start) const {
        return start.substr(0, start.size() - in_.rest().size());
    }
    std::string_view take_colors(std::uint64_t flags) {
        return in_.take((flags & 0x80) != 0 ? std::size_t{6} << (flags & 7) : 0);
    }
    void skip_blocks() {
        while (const std::uint64_t length = in_.fixed(1)) in_.take(length);
    }

    void take_image(GifPatch& patch) {
        patch.area = {word(), word(), word(), word()};
        const std::string_view start = in_.rest();
        take_colors(in_.fixed(1));
        in_.take(1);
        skip_blocks();
        patch.data = since(start);
    }

    static void read_control(std::string_view extension, GifPatch& patch) {
        detail::ByteReader fields(extension.substr(3));
        patch.control = extension;
        patch.disposal = static_cast<GifPatch::Disposal>(fields.fixed(1) >> 2 & 7);
        // Browsers take 0 and 1 to mean that no time was set.
        if (const auto hundredths = static_cast<int>(fields.fixed(2)); hundredths > 1)
            patch.milliseconds = std::min(10 * hundredths, 65535);
    }

    detail::ByteReader in_;
    std::uint64_t flags_ = 0;
    std::string_view colors_;
};

} // namespace

bool is_gif(std::string_view bytes) {
    return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a");
}

Sprite read_gif(std::string_view bytes, std::size_t most_frames) {
    const GifFile file(bytes, most_frames);
    if (file.size.empty()) throw Error("the header is damaged: the picture is empty");
    check_sprite_size(file.size, std::ssize(file.patches));
    Sprite sprite{.size = file.size};
    Image screen(file.size);
    for (const GifPatch& patch : file.patches) {
        Image shown = screen;
        if (!patch.area.empty()) {
            at_place(fmt::format("frame {}", sprite.frames.size()), [&] {
                check_sprite_size(patch.area.size(), std::ssize(file.patches));
                Canvas(shown).draw(Picture(file.pixels_of(patch)), patch.area.corner());
            });
        }
        if (patch.disposal != GifPatch::Disposal::restore) screen = shown;
        if (patch.disposal == GifPatch::Disposal::clear) {
            const Area area = intersect(patch.area, screen.area());
            for (int y = area.y; !area.empty() && y < area.bottom(); ++y)
                std::fill_n(screen.row(y) + area.x, area.width, to_pixel(transparent));
        }
        sprite.frames.push_back({Picture(std::move(shown)), patch.milliseconds});
    }
    return sprite;
}

} // namespace troupe::formats
