#include "content/pack/field_reader.hpp"

#include "content/pack/images.hpp"

namespace troupe::detail {
namespace {

// Well above what the editors' readers let through.
constexpr std::int64_t max_packed_chunks = std::int64_t{1} << 22;
constexpr std::size_t max_packed_tiles = std::size_t{1} << 21;

int wrapping_sum(int a, std::int64_t b) {
    return static_cast<int>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

Point stepped(Point from, Point step) {
    return {wrapping_sum(from.x, step.x), wrapping_sum(from.y, step.y)};
}

} // namespace

void FieldReader::get(TileRef& ref) {
    const auto key = static_cast<std::uint32_t>(at_.in.count(0xffffffff));
    ref = TileRef(key >> 4, {(key & 1) != 0, (key & 2) != 0, (key & 4) != 0}, (key & 8) != 0);
}

std::shared_ptr<const Image> FieldReader::image(std::uint64_t blob, std::uint64_t index) {
    if (auto known = shared_.images[{blob, index}].lock()) return known;
    std::vector<Image> all = decode_packed_images(archive_.blob(blob));
    if (index >= all.size()) refuse_pack("it refers to a picture that it lacks");
    for (std::size_t i = 0; i < all.size(); ++i) {
        std::weak_ptr<const Image>& known = shared_.images[{blob, i}];
        if (known.expired())
            known = decoded_.emplace_back(std::make_shared<const Image>(std::move(all[i])));
    }
    return shared_.images[{blob, index}].lock();
}

void FieldReader::get(Picture& picture) {
    const std::uint64_t number = at_.in.count();
    if (number == 0) return;
    auto whole = image(number - 1, is_version_1() ? 0 : at_.in.count());
    const Point corner = stepped(at_.last_corner, read<Point>());
    const auto size = read<Size>();
    if (!is_version_1()) at_.last_corner = corner;
    if (!whole->area().contains(corner) || size.empty() || size.width > max_image_side ||
        size.height > max_image_side) {
        refuse_pack("a picture is outside its image");
    }
    picture = Picture(std::move(whole), Area::of(corner, size));
}

void FieldReader::get(std::vector<std::int16_t>& samples) {
    const std::string_view bytes = at_.in.text();
    samples.resize(bytes.size() / 2);
    bytes.copy(reinterpret_cast<char*>(samples.data()), 2 * samples.size());
}

Area FieldReader::read_area() {
    const auto area = read<Area>();
    const auto chunks_in = [](int start, int length) {
        if (length < 0 || std::int64_t{start} + length > std::numeric_limits<int>::max())
            refuse_pack("a layer is too large");
        return length / Grid<TileRef>::side + std::int64_t{1};
    };
    chunks_ += chunks_in(area.x, area.width) * chunks_in(area.y, area.height);
    if (chunks_ > max_packed_chunks) refuse_pack("a layer is too large");
    return area;
}

void FieldReader::get(Grid<TileRef>& grid) {
    grid = Grid<TileRef>(read_area());
    const auto set = [&](Point cell, TileRef tile) {
        if (!grid.area().contains(cell)) refuse_pack("a tile is outside its layer");
        grid.set(cell, tile);
    };
    if (is_version_1()) {
        for (Point cell; const auto tile = read<TileRef>();)
            set(cell = stepped(cell, read<Point>()), tile);
        return;
    }
    ByteReader runs(at_.in.text());
    for (Point start; !runs.rest().empty();) {
        start = {wrapping_sum(start.x, runs.integer()), wrapping_sum(start.y, runs.integer())};
        const auto length = static_cast<int>(runs.count(Grid<TileRef>::side));
        for (int i = 0; i < length; ++i) set(stepped(start, {i, 0}), read<TileRef>());
    }
}

void FieldReader::get(SharedVector<Tile>& tiles) {
    if (is_version_1()) {
        tiles = read<std::vector<Tile>>();
        return;
    }
    const std::string_view list = at_.in.text();
    if (const auto known = shared_.tiles.find(list); known != shared_.tiles.end()) {
        tiles = known->second;
        return;
    }
    std::vector<Tile> all;
    for (ByteReader sets(list); !sets.rest().empty();) {
        const auto tileset = static_cast<int>(sets.integer());
        const auto first = static_cast<std::uint32_t>(all.size());
        int id = 0;
        for (Tile& tile : read_blob<std::vector<Tile>>(sets.count())) {
            tile.tileset = tileset;
            tile.id = id = wrapping_sum(id, tile.id);
            for (Tile::Step& step : tile.animation) step.tile += first;
            all.push_back(std::move(tile));
        }
        if (all.size() > max_packed_tiles) refuse_pack("a map has too many tiles");
    }
    all.shrink_to_fit();
    tiles = shared_.tiles[std::string(list)] = std::move(all);
}

void FieldReader::get(Control& control) {
    const std::uint64_t index = at_.in.count(3);
    if (index == 1) control = read<TopDown>();
    if (index == 2) control = read<Platformer>();
    if (index == 3) control = read<GridWalker>();
}

void FieldReader::get(std::shared_ptr<const Sprite>& sprite) {
    if (!read<bool>()) return;
    sprite = std::make_shared<const Sprite>(is_version_1() ? read<Sprite>()
                                                           : read_blob<Sprite>(at_.in.count()));
}

} // namespace troupe::detail
