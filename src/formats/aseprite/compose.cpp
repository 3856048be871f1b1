#include "formats/aseprite/aseprite.hpp"

#include "formats/aseprite/blend.hpp"
#include "formats/aseprite/file.hpp"
#include "formats/compression.hpp"
#include "formats/frames.hpp"
#include "formats/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::formats {
namespace {

using aseprite::Cel;
using Colors = std::vector<Color>;

class Composer {
public:
    explicit Composer(const aseprite::File& file) : file_(file) {}

    /// Frames must be asked for in order, since a palette builds on the one before.
    Image compose(std::size_t frame) {
        for (const auto& [index, color] : file_.frames[frame].palette) palette_[index] = color;
        members_.clear();
        for (const auto& [layer, cel] : file_.frames[frame].cels) enrol(cel);
        const Colors colors = compose_group(-1);
        Image image(file_.size);
        std::ranges::transform(colors, image.pixels().begin(), to_pixel);
        return image;
    }

private:
    /// A cel, or a group with cels in it, at its place in the drawing order.
    struct Member {
        int order = 0;
        int z_index = 0;
        int layer = 0;
        const Cel* cel = nullptr;

        bool operator<(const Member& other) const {
            return std::tie(order, z_index) < std::tie(other.order, other.z_index);
        }
    };

    const aseprite::Layer& layer_at(int index) const {
        return file_.layers[static_cast<std::size_t>(index)];
    }

    void enrol(const Cel& cel) {
        const aseprite::Layer& layer = layer_at(cel.layer);
        if (!layer.shown || layer.kind == aseprite::Layer::Kind::group) return;
        int group = file_.separate_groups ? layer.group : -1;
        members_[group].insert({cel.layer + cel.z_index, cel.z_index, cel.layer, &cel});
        for (; group >= 0; group = layer_at(group).group) {
            members_[layer_at(group).group].insert({group, 0, group, nullptr});
        }
    }

    // Recursion is safe: the parser bounds how deep groups nest.
    Colors compose_group(int group) {
        spend(file_.size.area());
        Colors canvas; // empty until a cel has unpacked, so that a damaged one costs no memory
        for (const Member& member : members_[group]) {
            const aseprite::Layer& layer = layer_at(member.layer);
            if (member.cel != nullptr) {
                draw_cel(canvas, source_of(*member.cel), layer);
                continue;
            }
            const Colors inner = compose_group(member.layer);
            stamp(canvas, Area::of({}, file_.size), layer, layer.opacity,
                  [&](Point p) { return inner[index_in(file_.size, p)]; });
        }
        canvas.resize(static_cast<std::size_t>(file_.size.area()), transparent);
        return canvas;
    }

    // A link shares the picture, the place and the opacity of an earlier cel.
    const Cel& source_of(const Cel& cel) const {
        const Cel* source = &cel;
        for (int before = static_cast<int>(file_.frames.size()), links = 0;
             source->kind == Cel::Kind::linked; ++links) {
            const int frame = source->linked_frame;
            if (frame >= before || links > 64 ||
                !file_.frames[static_cast<std::size_t>(frame)].cels.contains(cel.layer)) {
                throw Error("a linked cel refers to a cel that is not there");
            }
            source = &file_.frames[static_cast<std::size_t>(frame)].cels.at(cel.layer);
            before = frame;
        }
        return *source;
    }

    static std::size_t index_in(Size size, Point p) {
        return static_cast<std::size_t>(std::int64_t{p.y} * size.width + p.x);
    }

    // Bounds the work of a small file that asks for much, such as one huge cel linked many times.
    void spend(std::int64_t pixels) {
        spent_ += pixels;
        if (pixels > max_sprite_pixels || spent_ > 8 * max_sprite_pixels) {
            throw Error(
                fmt::format("its cels pass the limit of {} pixels each, or 8 times that in all",
                            max_sprite_pixels));
        }
    }

    std::string unpacked(const Cel& cel, int bytes_each) {
        spend(cel.size.area());
        const auto size = static_cast<std::size_t>(cel.size.area() * bytes_each);
        if (cel.kind != Cel::Kind::raw) return inflate_exactly(cel.data, size);
        if (cel.data.size() < size) throw Error("a cel is cut off");
        return std::string(cel.data.substr(0, size));
    }

    Color color_at(std::string_view pixels, std::size_t index, const aseprite::Layer& layer) const {
        const auto byte = [&](std::size_t i) {
            return static_cast<std::uint8_t>(
                pixels[index * static_cast<std::size_t>(file_.pixel_bytes) + i]);
        };
        if (file_.pixel_bytes == 4) return {byte(0), byte(1), byte(2), byte(3)};
        if (file_.pixel_bytes == 2) return {byte(0), byte(0), byte(0), byte(1)};
        return byte(0) == file_.transparent_index && !layer.background ? transparent
                                                                       : palette_[byte(0)];
    }

    template <class ColorAt>
    void stamp(Colors& canvas, Area area, const aseprite::Layer& layer, int opacity,
               ColorAt source) {
        const auto mode = static_cast<aseprite::Mode>(layer.blend <= 18 ? layer.blend : 0);
        const Area shown = intersect(area, Area::of({}, file_.size));
        spend(shown.size().area());
        canvas.resize(static_cast<std::size_t>(file_.size.area()), transparent);
        for (int y = shown.y; y < shown.bottom(); ++y) {
            for (int x = shown.x; x < shown.right(); ++x) {
                Color& below = canvas[index_in(file_.size, {x, y})];
                below = aseprite::blend(below, source(Point{x, y} - area.corner()), mode, opacity);
            }
        }
    }

    void draw_cel(Colors& canvas, const Cel& cel, const aseprite::Layer& layer) {
        if (cel.size.empty()) return;
        const int opacity =
            multiply(static_cast<unsigned>(cel.opacity), static_cast<unsigned>(layer.opacity));
        if (cel.kind == Cel::Kind::tilemap) return draw_tilemap(canvas, cel, layer, opacity);
        const std::string pixels = unpacked(cel, file_.pixel_bytes);
        stamp(canvas, Area::of(cel.at, cel.size), layer, opacity,
              [&](Point p) { return color_at(pixels, index_in(cel.size, p), layer); });
    }

    void draw_tilemap(Colors& canvas, const Cel& cel, const aseprite::Layer& layer, int opacity) {
        const auto found = file_.tilesets.find(layer.tileset);
        if (found == file_.tilesets.end() || found->second.data.empty() ||
            found->second.tile.empty()) {
            throw Error("a tilemap's tileset is not in the file");
        }
        const aseprite::Tileset& set = found->second;
        const Size tile = set.tile;
        std::string& pixels = tile_pixels_[layer.tileset];
        if (pixels.empty()) {
            spend(tile.area());
            spend(tile.area() * set.count);
            pixels = inflate_exactly(
                set.data, static_cast<std::size_t>(tile.area() * set.count * file_.pixel_bytes));
        }
        const std::string cells = unpacked(cel, cel.tile_bytes);
        const Size size{rounded(1.0 * cel.size.width * tile.width),
                        rounded(1.0 * cel.size.height * tile.height)};
        stamp(canvas, Area::of(cel.at, size), layer, opacity, [&](Point p) {
            const auto bytes = static_cast<std::size_t>(cel.tile_bytes);
            const std::size_t at =
                index_in(cel.size, {p.x / tile.width, p.y / tile.height}) * bytes;
            std::uint32_t bits = 0;
            for (std::size_t i = bytes; i-- > 0;)
                bits = bits << 8 | static_cast<std::uint8_t>(cells[at + i]);
            Point in{p.x % tile.width, p.y % tile.height};
            if ((bits & cel.x_flip_mask) != 0) in.x = tile.width - 1 - in.x;
            if ((bits & cel.y_flip_mask) != 0) in.y = tile.height - 1 - in.y;
            if ((bits & cel.diagonal_mask) != 0) in = {in.y, in.x};
            const std::uint32_t id = bits & cel.id_mask;
            if (id >= set.count || !Area::of({}, tile).contains(in)) return transparent;
            return color_at(pixels, id * static_cast<std::size_t>(tile.area()) + index_in(tile, in),
                            layer);
        });
    }

    const aseprite::File& file_;
    std::array<Color, 256> palette_{};
    std::map<int, std::set<Member>> members_; // by group; -1 is the top
    std::map<std::uint32_t, std::string> tile_pixels_;
    std::int64_t spent_ = 0;
};

Image stretched(Image image, Size pixel) {
    if (pixel == Size{1, 1}) return image;
    Image large({image.size().width * pixel.width, image.size().height * pixel.height});
    for (int y = 0; y < large.size().height; ++y) {
        for (int x = 0; x < large.size().width; ++x)
            large.row(y)[x] = image.row(y / pixel.height)[x / pixel.width];
    }
    return large;
}

void stretch(SpriteBox::Key& key, Size pixel) {
    const auto point = [&](Point p) {
        return rounded(Vec2{1.0 * p.x * pixel.width, 1.0 * p.y * pixel.height});
    };
    const auto area = [&](Area a) {
        const Point size = point({a.width, a.height});
        return Area::of(point(a.corner()), {size.x, size.y});
    };
    key.area = area(key.area);
    if (key.center) key.center = area(*key.center);
    if (key.pivot) key.pivot = point(*key.pivot);
}

} // namespace

bool is_aseprite(std::string_view bytes) {
    return bytes.size() >= 6 && bytes.substr(4, 2) == "\xe0\xa5";
}

Sprite read_aseprite(std::string_view bytes) {
    if (!is_aseprite(bytes)) throw Error("not an Aseprite file");
    aseprite::File file = aseprite::parse(bytes);
    Sprite sprite{
        .size = {file.size.width * file.pixel.width, file.size.height * file.pixel.height},
        .animations = std::move(file.animations),
        .boxes = std::move(file.boxes)};
    check_sprite_size(sprite.size, std::ssize(file.frames));
    Composer composer(file);
    for (std::size_t i = 0; i < file.frames.size(); ++i) {
        Image image = at_place(fmt::format("frame {}", i), [&] { return composer.compose(i); });
        sprite.frames.push_back(
            {Picture(stretched(std::move(image), file.pixel)), file.frames[i].milliseconds});
    }
    for (SpriteBox& box : sprite.boxes) {
        for (SpriteBox::Key& key : box.keys) stretch(key, file.pixel);
    }
    return sprite;
}

Image read_aseprite_image(std::string_view bytes) {
    const aseprite::File file = aseprite::parse(bytes);
    check_sprite_size(file.size, 1);
    return at_place("frame 0", [&] { return Composer(file).compose(0); });
}

} // namespace troupe::formats
