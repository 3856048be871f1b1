// From editors' files to a cart's assets. This runs for the cart's maker, never for a player.
#include "cart/assets.hpp"
#include "cart/limits.hpp"
#include "formats/ignore_rules.hpp"
#include "formats/readers.hpp"

#include <troupe/core/names.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/draw_map.hpp>
#include <troupe/stage/stage.hpp>

namespace troupe::carts {
namespace {

Image picture_of_cell(const Map& map, Point cell) {
    Image image(map.layout.tile);
    Canvas canvas = Canvas(image).seen_from(map.layout.corner_of(cell));
    for (const Layer& layer : map.layers) {
        if (layer.visible && layer.kind == Layer::Kind::tiles) draw_layer(canvas, map, layer);
    }
    return image;
}

std::vector<CellPart> parts_of_cell(const World& world, Point cell) {
    std::vector<CellPart> parts;
    for (CellPart part : world.cell_parts(world.cell(cell))) {
        for (const std::string& name : world.tag_names(part.tags)) part.names.push_back(name);
        part.tags = {};
        parts.push_back(std::move(part));
    }
    return parts;
}

CartMap flattened(std::string name, const std::shared_ptr<const Map>& map) {
    const Area cells = map->cells;
    if (map->layout.orientation != Orientation::orthogonal ||
        std::max(cells.width, cells.height) > most::map_side ||
        std::max(map->layout.tile.width, map->layout.tile.height) > most::cell_size) {
        throw Error(one_line(name) +
                    ": a cart's map is orthogonal, with at most 512 cells a side, of 8 to 64 px");
    }
    CartMap flat{std::move(name), cells.size(), map->layout.tile};
    Map plain = *map; // a cart's cells have room for too few shapes and tags to hold terrains
    for (Tileset& set : plain.tilesets) set.terrain_sets.clear();
    const Stage stage(std::move(plain));
    const auto key_of = [](const Image& image, CellKind kind) {
        return std::pair(std::vector<Pixel>(image.pixels().begin(), image.pixels().end()), kind);
    };
    std::map<std::pair<std::vector<Pixel>, CellKind>, std::size_t> known{
        {key_of(Image(flat.cell), {}), 0}};
    for (int i = 0; i < cells.size().area(); ++i) {
        const Point cell = cells.corner() + Point{i % cells.width, i / cells.width};
        Image image = picture_of_cell(*map, cell);
        const auto [entry, is_new] =
            known.try_emplace(key_of(image, stage.world().cell(cell)), known.size());
        if (known.size() > most::cell_types)
            throw Error(one_line(flat.name) + ": has more than 4,096 different cells");
        if (is_new)
            flat.types.push_back({Picture(std::move(image)), parts_of_cell(stage.world(), cell)});
        flat.grid.push_back(static_cast<std::uint16_t>(entry->second));
    }
    for (const Layer& layer : map->layers) {
        for (const MapObject& object : layer.objects) {
            const Point feet = rounded(Vec2{object.box().center().x, object.box().bottom()});
            flat.objects.push_back({object.type, feet - map->layout.corner_of(cells.corner())});
        }
    }
    return flat;
}

} // namespace

CartAssets gather_assets(const std::filesystem::path& folder) {
    using formats::FileKind;
    CartAssets gathered;
    Assets assets(file_loader(folder.string()));
    for (const std::filesystem::path& file : formats::IgnoreRules(folder).files_under(folder)) {
        const std::string name = file.lexically_relative(folder).generic_string();
        const FileKind kind = formats::kind_of(file);
        if (kind == FileKind::sprite) {
            CartSprite& sprite = gathered.sprites.emplace_back(CartSprite{name});
            for (const Frame& frame : assets.sprite(name)->frames)
                sprite.frames.push_back(frame.picture);
        } else if (kind == FileKind::sound) {
            gathered.sounds.push_back({name, assets.sound(name)});
        } else if (kind == FileKind::tiled_map) {
            gathered.maps.push_back(flattened(name, assets.map(name)));
        } else if (kind == FileKind::ldtk) {
            for (const LevelInfo& level : assets.levels(name))
                gathered.maps.push_back(
                    flattened(name + "/" + level.name, assets.map(name, level.id)));
        }
    }
    return gathered;
}

} // namespace troupe::carts
