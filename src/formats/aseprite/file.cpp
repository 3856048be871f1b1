#include "formats/aseprite/file.hpp"

#include "formats/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace troupe::formats::aseprite {
namespace {

/// Reads little-endian fields, and never past the end.
class Bytes {
public:
    explicit Bytes(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) throw Error("the file is cut off or damaged");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::string_view rest() { return take(rest_.size()); }
    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    int word() {
        const int low = byte();
        return low | byte() << 8;
    }
    int short_int() { return static_cast<std::int16_t>(word()); }
    std::uint32_t dword() {
        const auto low = static_cast<std::uint32_t>(word());
        return low | static_cast<std::uint32_t>(word()) << 16;
    }
    int long_int() { return std::clamp(static_cast<std::int32_t>(dword()), -(1 << 24), 1 << 24); }
    std::string text() { return std::string(take(static_cast<std::size_t>(word()))); }
    /// A block that begins with its own length.
    Bytes block() { return Bytes(take(std::max(dword(), 4U) - 4)); }

private:
    std::string_view rest_;
};

enum ChunkType : std::uint16_t {
    old_palette = 0x0004,
    six_bit_palette = 0x0011,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    tags_chunk = 0x2018,
    palette_chunk = 0x2019,
    user_data_chunk = 0x2020,
    slice_chunk = 0x2022,
    tileset_chunk = 0x2023,
};

constexpr std::size_t deepest_group = 64;

class Parser {
public:
    File parse(Bytes in) {
        Bytes header(in.take(128));
        header.take(6);
        const int frames = header.word();
        file_.size = {header.word(), header.word()};
        const int depth = header.word();
        const std::uint32_t flags = header.dword();
        const int old_speed = header.word();
        header.take(8);
        file_.transparent_index = header.byte();
        header.take(5);
        if (const Size pixel{header.byte(), header.byte()}; !pixel.empty()) {
            const int common = std::gcd(pixel.width, pixel.height);
            file_.pixel = {pixel.width / common, pixel.height / common};
        }
        file_.pixel_bytes = depth / 8;
        file_.separate_groups = (flags & 2) != 0;
        layer_opacity_counts_ = (flags & 1) != 0;
        if (depth != 8 && depth != 16 && depth != 32) {
            throw Error(fmt::format("the header is damaged: a colour depth of {} bits", depth));
        }
        if (frames == 0 || file_.size.empty())
            throw Error("the header is damaged: the sprite is empty");
        for (int i = 0; i < frames; ++i) {
            at_place(fmt::format("frame {}", i), [&] { frame(in.block(), old_speed); });
        }
        // The editor leaves a tag in place when the frames at its end are deleted.
        for (Animation& tag : file_.animations) {
            tag.last = std::min(tag.last, frames - 1);
            tag.first = std::min(tag.first, tag.last);
        }
        return std::move(file_);
    }

private:
    void frame(Bytes in, int old_speed) {
        if (in.word() != 0xf1fa) throw Error("the frame's header is damaged");
        const auto old_count = static_cast<std::uint32_t>(in.word());
        const int duration = in.word();
        in.take(2);
        const std::uint32_t count = in.dword();
        file_.frames.emplace_back().milliseconds = std::max(duration > 0 ? duration : old_speed, 1);
        for (std::uint32_t i = 0; i < (count != 0 ? count : old_count); ++i) chunk(in.block());
    }

    void chunk(Bytes in) {
        const int type = in.word();
        if (type == user_data_chunk) return user_data(in);
        awaiting_.clear();
        switch (type) {
        case old_palette: return packets(in, false);
        case six_bit_palette: return packets(in, true);
        case palette_chunk: return palette(in);
        case layer_chunk: return layer(in);
        case cel_chunk: return cel(in);
        case tags_chunk: return tags(in);
        case slice_chunk: return slice(in);
        case tileset_chunk: return tileset(in);
        default: return;
        }
    }

    void packets(Bytes& in, bool six_bits) {
        if (has_new_palette_) return;
        const auto channel = [&] {
            const int value = in.byte();
            return static_cast<std::uint8_t>(six_bits ? value << 2 | value >> 4 : value);
        };
        int index = 0;
        for (int left = in.word(); left > 0; --left) {
            index += in.byte();
            const int count = in.byte();
            for (int i = 0; i < (count == 0 ? 256 : count); ++i)
                set_color(index++, {channel(), channel(), channel()});
        }
    }

    void palette(Bytes& in) {
        has_new_palette_ = true;
        in.dword();
        const std::int64_t first = in.dword();
        const std::int64_t last = in.dword();
        in.take(8);
        for (std::int64_t index = first; index <= last; ++index) {
            const bool named = (in.word() & 1) != 0;
            set_color(index, {in.byte(), in.byte(), in.byte(), in.byte()});
            if (named) in.text();
        }
    }

    void set_color(std::int64_t index, Color color) {
        if (index < 256) file_.frames.back().palette.emplace_back(index, color);
    }

    void layer(Bytes& in) {
        const int flags = in.word();
        const int kind = in.word();
        const auto level = static_cast<std::size_t>(in.word());
        in.take(4);
        Layer layer{.kind = static_cast<Layer::Kind>(kind),
                    .shown = (flags & 1) != 0 && (flags & 64) == 0,
                    .background = (flags & 8) != 0,
                    .blend = in.word(),
                    .opacity = in.byte()};
        in.take(3);
        in.text();
        if (kind > 2 || level > open_groups_.size()) throw Error("a layer is damaged");
        if (level > deepest_group) throw Error("groups nest deeper than the limit of 64");
        if (layer.kind == Layer::Kind::tilemap) layer.tileset = in.dword();
        if (!layer_opacity_counts_ || layer.background) layer.opacity = 255;
        if (layer.background) layer.blend = 0;
        open_groups_.resize(level);
        if (level > 0) {
            layer.group = open_groups_.back();
            layer.shown = layer.shown && file_.layers[static_cast<std::size_t>(layer.group)].shown;
        }
        if (layer.kind == Layer::Kind::group)
            open_groups_.push_back(static_cast<int>(file_.layers.size()));
        file_.layers.push_back(layer);
    }

    void cel(Bytes& in) {
        Cel cel;
        cel.layer = in.word();
        cel.at = {in.short_int(), in.short_int()};
        cel.opacity = in.byte();
        const int kind = in.word();
        cel.z_index = in.short_int();
        in.take(5);
        if (kind > 3 || cel.layer >= std::ssize(file_.layers)) throw Error("a cel is damaged");
        cel.kind = static_cast<Cel::Kind>(kind);
        if (cel.kind == Cel::Kind::linked) {
            cel.linked_frame = in.word();
        } else {
            cel.size = {in.word(), in.word()};
        }
        if (cel.kind == Cel::Kind::tilemap) {
            const int bits = in.word();
            if (bits != 8 && bits != 16 && bits != 32) throw Error("a tilemap is damaged");
            cel.tile_bytes = bits / 8;
            for (auto* mask :
                 {&cel.id_mask, &cel.x_flip_mask, &cel.y_flip_mask, &cel.diagonal_mask})
                *mask = in.dword();
            in.take(10);
        }
        cel.data = in.rest();
        file_.frames.back().cels[cel.layer] = cel;
    }

    void tags(Bytes& in) {
        const int count = in.word();
        in.take(8);
        for (int i = 0; i < count; ++i) {
            Animation& tag = file_.animations.emplace_back();
            tag.first = in.word();
            tag.last = in.word();
            const int direction = in.byte();
            tag.direction = static_cast<Direction>(direction <= 3 ? direction : 0);
            tag.repeat = in.word();
            in.take(10);
            tag.name = in.text();
        }
        // One user data chunk follows for each tag, in order.
        for (int i = 1; i <= count; ++i) awaiting_.push_back(&file_.animations.end()[-i].user_data);
    }

    void slice(Bytes& in) {
        const std::uint32_t count = in.dword();
        const std::uint32_t flags = in.dword();
        in.take(4);
        SpriteBox& box = file_.boxes.emplace_back();
        box.name = in.text();
        const auto area = [&] {
            return Area{in.long_int(), in.long_int(), in.long_int(), in.long_int()};
        };
        for (std::uint32_t i = 0; i < count; ++i) {
            SpriteBox::Key key{.frame = in.long_int(), .area = area()};
            if ((flags & 1) != 0) key.center = area();
            if ((flags & 2) != 0) key.pivot = Point{in.long_int(), in.long_int()};
            box.keys.push_back(key);
        }
        std::ranges::stable_sort(box.keys, {}, &SpriteBox::Key::frame);
        awaiting_.push_back(&box.user_data);
    }

    void tileset(Bytes& in) {
        Tileset& set = file_.tilesets[in.dword()];
        const std::uint32_t flags = in.dword();
        set.count = in.dword();
        set.tile = {in.word(), in.word()};
        in.take(16);
        in.text();
        if ((flags & 1) != 0) in.take(8);
        if ((flags & 2) != 0) set.data = in.take(in.dword());
    }

    void user_data(Bytes& in) {
        if (awaiting_.empty()) return;
        if ((in.dword() & 1) != 0) *awaiting_.back() = in.text();
        awaiting_.pop_back();
    }

    File file_;
    bool layer_opacity_counts_ = false;
    bool has_new_palette_ = false;
    std::vector<int> open_groups_;
    std::vector<std::string*> awaiting_; // owners of the user data chunks to come, next last
};

} // namespace

File parse(std::string_view bytes) { return Parser().parse(Bytes(bytes)); }

} // namespace troupe::formats::aseprite
