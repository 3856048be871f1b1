#include "cart/assets.hpp"

#include "cart/limits.hpp"
#include "cart/metered_code.hpp"
#include "gfx/png.hpp"

#include <troupe/gfx/canvas.hpp>

namespace troupe::carts {

using namespace detail;

namespace {

constexpr Envelope assets_envelope{"TROUPCRT", "cart's assets", 1};

void write_picture(ByteWriter& out, const Picture& picture) {
    if (picture.coverage() == Coverage::none) return out.text("");
    Image image(picture.size());
    Canvas(image).draw(picture, {});
    out.text(encode_png(image));
}

void write_part(ByteWriter& out, const CellPart& part, Size cell) {
    const Rect box = part.box.value_or(to_rect(Area::of({}, cell)));
    const Slope slope = part.slope.value_or(Slope{});
    for (const double number : {box.x, box.y, box.width, box.height, slope.left, slope.right})
        out.real(number);
    out.count((part.slope ? 1 : 0) | (part.one_way ? 2 : 0));
    out.count(part.names.size());
    for (const std::string& name : part.names) out.text(name);
}

void write_map(ByteWriter& out, const CartMap& map) {
    out.text(map.name);
    for (const int side : {map.cells.width, map.cells.height, map.cell.width, map.cell.height})
        out.count(side);
    out.count(map.types.size() - 1);
    for (const CellType& type : std::span(map.types).subspan(1)) {
        write_picture(out, type.picture);
        out.count(type.parts.size());
        for (const CellPart& part : type.parts) write_part(out, part, map.cell);
    }
    for (const std::uint16_t type : map.grid) out.count(type);
    out.count(map.objects.size());
    for (const auto& [type, at] : map.objects) {
        out.text(type);
        out.integer(at.x);
        out.integer(at.y);
    }
}

class AssetReader {
public:
    explicit AssetReader(std::string_view contents) : in_(contents) {}

    CartAssets run() {
        CartAssets assets;
        for (auto left = count(most::assets, "sprites"); left > 0; --left) {
            CartSprite& sprite = assets.sprites.emplace_back(CartSprite{name()});
            for (std::size_t frames = in_.length(); frames > 0; --frames)
                sprite.frames.push_back(picture());
        }
        for (auto left = count(most::assets, "sounds"); left > 0; --left)
            assets.sounds.push_back({name(), sound()});
        for (auto left = count(most::assets, "maps"); left > 0; --left)
            assets.maps.push_back(map());
        return assets;
    }

private:
    int count(std::uint64_t limit, const char* what) {
        return static_cast<int>(within(in_.count(), limit, what));
    }

    std::string name() {
        const std::string_view text = in_.text();
        within(text.size(), most::name_bytes, "bytes in a name");
        within(++names_, 100'000, "names");
        return std::string(text);
    }

    Picture picture() {
        within(++pictures_, most::pictures, "pictures");
        const std::string_view png = in_.text();
        if (png.empty()) return {};
        within(pixels_ += pixels_in_png(png), most::pixels, "pixels in its pictures");
        return Picture(decode_image(png));
    }

    std::shared_ptr<const Sound> sound() {
        Sound sound{count(1'000'000, "samples a second"), count(2, "channels")};
        check_sound_format(sound.rate, sound.channels);
        const std::string_view bytes = in_.text();
        sound.samples.resize(bytes.size() / 2);
        bytes.copy(reinterpret_cast<char*>(sound.samples.data()), 2 * sound.samples.size());
        return std::make_shared<const Sound>(std::move(sound));
    }

    // The world checks its numbers when the map is loaded.
    CellPart part() {
        CellPart part{.box = Rect{in_.real(), in_.real(), in_.real(), in_.real()},
                      .slope = Slope{in_.real(), in_.real()}};
        const std::uint64_t flags = in_.count(3);
        if ((flags & 1) == 0) part.slope.reset();
        part.one_way = (flags & 2) != 0;
        for (auto left = count(8, "tags on a cell"); left > 0; --left) part.names.push_back(name());
        return part;
    }

    CartMap map() {
        CartMap map{
            name(),
            {count(most::map_side, "columns in a map"), count(most::map_side, "rows in a map")},
            {count(most::cell_size, "pixels across a cell"),
             count(most::cell_size, "pixels down a cell")}};
        if (std::min(map.cell.width, map.cell.height) < most::least_cell_size)
            throw Error("has a map whose cells are smaller than 8 px");
        within(cells_ += map.cells.area(), most::map_cells, "cells in its maps");
        for (auto left = count(most::cell_types - 1, "types of cell in a map"); left > 0; --left) {
            CellType& type =
                map.types.emplace_back(CellType{picture().part(Area::of({}, map.cell))});
            for (auto parts = count(most::cell_parts, "shapes in a cell"); parts > 0; --parts)
                type.parts.push_back(part());
        }
        for (std::int64_t left = map.cells.area(); left > 0; --left)
            map.grid.push_back(static_cast<std::uint16_t>(in_.count(map.types.size() - 1)));
        for (auto left = count(most::objects, "objects in a map"); left > 0; --left)
            map.objects.push_back(
                {name(), {static_cast<int>(in_.integer()), static_cast<int>(in_.integer())}});
        return map;
    }

    ByteReader in_;
    std::uint64_t names_ = 0;
    std::uint64_t pictures_ = 0;
    std::uint64_t pixels_ = 0;
    std::uint64_t cells_ = 0;
};

} // namespace

std::string encode_assets(const CartAssets& assets) {
    ByteWriter out;
    out.count(assets.sprites.size());
    for (const auto& [name, frames] : assets.sprites) {
        out.text(name);
        out.count(frames.size());
        for (const Picture& frame : frames) write_picture(out, frame);
    }
    out.count(assets.sounds.size());
    for (const auto& [name, sound] : assets.sounds) {
        out.text(name);
        out.count(sound->rate);
        out.count(sound->channels);
        out.text({reinterpret_cast<const char*>(sound->samples.data()), 2 * sound->samples.size()});
    }
    out.count(assets.maps.size());
    for (const CartMap& map : assets.maps) write_map(out, map);
    return assets_envelope.seal(out.bytes);
}

CartAssets decode_assets(std::string_view bytes) {
    if (bytes.empty()) return {};
    ByteReader section(bytes);
    return AssetReader(assets_envelope.open(section)).run();
}

} // namespace troupe::carts
