// Places and numbers are written as steps from the last, since deflate shrinks what repeats.
#include "pipeline/pack/field_writer.hpp"

namespace troupe::formats {

void FieldWriter::put(const Picture& picture) {
    if (picture.size().empty()) return out_.count(0);
    const auto [blob, index] = images_.place_of(picture.image());
    out_.count(blob + 1);
    out_.count(index);
    const Point corner = picture.area().corner();
    put(corner - std::exchange(last_corner_, corner));
    put(picture.size());
}

void FieldWriter::put(const std::vector<Frame>& frames) {
    std::vector<ImageWriter::Shared> images;
    for (const Frame& frame : frames) {
        if (!frame.picture.size().empty()) images.push_back(frame.picture.image());
    }
    images_.add_together(images);
    put<Frame>(frames);
}

void FieldWriter::put(const std::vector<std::int16_t>& samples) {
    out_.text({reinterpret_cast<const char*>(samples.data()), 2 * samples.size()});
}

void FieldWriter::put(const Grid<TileRef>& grid) {
    detail::ByteWriter runs;
    detail::ByteWriter tiles;
    Point start;
    int length = 0;
    grid.for_each([&](Point cell, TileRef tile) {
        if (length == 0 || length == Grid<TileRef>::side || cell != start + Point{length, 0}) {
            if (length > 0) runs.count(std::exchange(length, 0));
            runs.integer(std::int64_t{cell.x} - start.x);
            runs.integer(std::int64_t{cell.y} - start.y);
            start = cell;
        }
        ++length;
        tiles.count(tile.key());
    });
    if (length > 0) runs.count(length);
    put(grid.area());
    out_.text(runs.bytes);
    out_.bytes += tiles.bytes;
}

// A tileset's blob says nothing of its place in this map, so it serves every map that uses it.
void FieldWriter::put(const SharedVector<Tile>& tiles) {
    detail::ByteWriter sets;
    for (std::size_t at = 0; at < tiles.size();) {
        const int tileset = tiles[at].tileset;
        const auto first = static_cast<std::uint32_t>(at);
        std::vector<Tile> own;
        for (int id = 0; at < tiles.size() && tiles[at].tileset == tileset; ++at) {
            Tile& tile = own.emplace_back(tiles[at]);
            tile.tileset = 0;
            tile.id -= std::exchange(id, tiles[at].id);
            for (Tile::Step& step : tile.animation) step.tile -= first;
        }
        sets.integer(tileset);
        sets.count(add_blob(own));
    }
    out_.text(sets.bytes);
}

void FieldWriter::put(const Control& control) {
    out_.count(control.index());
    std::visit([this](const auto& settings) { this->put(settings); }, control);
}

void FieldWriter::put(const std::shared_ptr<const Sprite>& sprite) {
    put(sprite != nullptr);
    if (sprite) out_.count(add_blob(*sprite));
}

} // namespace troupe::formats
