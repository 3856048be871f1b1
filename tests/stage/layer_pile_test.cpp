// Whole layers of tiles, against the same tiles drawn one at a time.
#include "support/expect.hpp"

#include <troupe/core/random.hpp>
#include <troupe/stage/draw_map.hpp>
#include <troupe/stage/stage.hpp>

#include <array>

namespace troupe::test {
namespace {

// Opaque, with holes and with real alpha in turn.
Picture speckled_tile(Random& random, Size size, int kind) {
    Image image(size);
    for (Pixel& pixel : image.pixels()) {
        const int alpha = kind == 0 || random.chance(0.5) ? 255
                          : kind == 1                     ? 0
                                                          : random.between(0, 255);
        const Color color = rgb(0x123456U * static_cast<std::uint32_t>(random.between(0, 9)));
        pixel = to_pixel(color.with_alpha(static_cast<std::uint8_t>(alpha)));
    }
    return Picture(std::move(image));
}

Map speckled_map(Random& random, Orientation orientation) {
    const int side = random.between(3, 9);
    const Size cell{side, random.chance(0.7) ? side : side + 1};
    Map map = Map::blank({40, 12}, {.orientation = orientation, .tile = cell, .rows = 12});
    for (int i = 0; i < 9; ++i)
        map.tiles.push_back({.picture = speckled_tile(random, cell, i % 3)});
    map.tiles[2].animation = {{5, 100}, {2, 200}};
    map.tiles.push_back({.picture = speckled_tile(random, {2, 2}, 0), .offset = {1, -1}});
    map.tiles.push_back({.picture = speckled_tile(random, {side + 2, side + 3}, 1)});
    for (int layers = random.between(1, 7); layers > 0; --layers) {
        Layer& layer =
            map.layers.emplace_back(Layer{.layout = map.layout, .cells = Grid<TileRef>(map.cells)});
        if (random.chance(0.1)) layer.opacity = 0.6;
        if (random.chance(0.1)) layer.offset = {3, -2};
        if (random.chance(0.1)) layer.clip = Area{31, 7, 150, 40};
        const int kinds = random.chance(0.1) ? 11 : 10;
        const double filled = random.chance(0.3) ? 0.02 : 0.8;
        const double flips = random.chance(0.3) ? 0.3 : 0;
        for (int i = 0; i < 40 * 12; ++i) {
            if (!random.chance(filled)) continue;
            const TileRef tile(static_cast<std::uint32_t>(random.between(1, kinds)),
                               {random.chance(flips), random.chance(flips), random.chance(flips)});
            layer.cells.set({i % 40, i / 40}, tile);
            layer.ink = unite(layer.ink, map.ink_of(tile, map.layout));
        }
        if (random.chance(0.1))
            layer.decals = Decals({{.tile = TileRef(1), .box = {90, 20, 30, 20}}});
    }
    return map;
}

void draw_tile_by_tile(Canvas canvas, const Map& map, const Layer& layer, const Palette* palette) {
    if (layer.clip) canvas = canvas.clipped(*layer.clip);
    const bool by_diagonals = map.layout.orientation == Orientation::isometric;
    for (int line = 0; line < 40 + 12; ++line) {
        for (int x = 0; x < 40; ++x) {
            const Point cell{x, by_diagonals ? line - x : line};
            const TileRef ref = layer.cells.at(cell);
            if (!ref) continue;
            const Tile& tile = map.frame_of(ref, 0);
            const Size size = tile.picture.size();
            const Point standing{0, map.layout.tile.height -
                                        (ref.flip().diagonal ? size.width : size.height)};
            canvas.draw(tile.picture,
                        map.layout.corner_of(cell) + rounded(layer.offset) + tile.offset + standing,
                        {.flip = ref.flip(), .palette = palette, .alpha = layer.opacity});
        }
    }
    for (const Decal& decal : layer.decals.all()) {
        const Picture& picture = map.tile(decal.tile).picture;
        const Vec2 scale{decal.box.width / picture.size().width,
                         decal.box.height / picture.size().height};
        canvas.draw_exact(picture, decal.box.corner(),
                          {.scale = scale, .palette = palette, .alpha = layer.opacity});
    }
}

} // namespace

TEST(LayerPile, AMapHasThePixelsOfItsTilesDrawnOneByOne) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        const Map map =
            speckled_map(random, i % 4 == 0 ? Orientation::isometric : Orientation::orthogonal);
        const Point camera{random.between(-20, 120), random.between(-20, 30)};
        Image got({150, 50}, rgb(0x203040));
        Image wanted = got;
        Canvas canvas = Canvas(got).seen_from(camera);
        draw_map(canvas, map);
        for (const Layer& layer : map.layers)
            draw_tile_by_tile(Canvas(wanted).seen_from(camera), map, layer, nullptr);
        ASSERT_TRUE(got == wanted) << i;
    }
}

TEST(LayerPile, SoHasAStageAtAnyZoomWithActorsBetweenItsLayers) {
    Random random(2);
    const Palette swaps{{{rgb(0x123456), rgb(0xff0000)}, {rgb(0x2468ac), transparent}}};
    for (int i = 0; i < 90; ++i) {
        const Map map = speckled_map(random, Orientation::orthogonal);
        Map bare = map;
        for (Layer& layer : bare.layers) layer = {.layout = map.layout};
        const Palette* palette = random.chance(0.3) ? &swaps : nullptr;
        const double zoom = std::array{1.0, 2.0, 0.7, 0.3, 0.11, 0.0625}.at(i % 6);
        const Vec2 middle{random.real(60, 120), random.real(10, 40)};
        const int actors_layer = random.between(0, 6);
        const Picture figure(Image({20, 20}, white));
        const auto drawn = [&](const Map& shown, const DrawFilter& filter) {
            Stage stage(shown, MapUse::scenery);
            stage.camera().bounds = {};
            stage.camera().zoom = zoom;
            stage.camera().look_at(middle);
            if (!filter.after_layer)
                stage.spawn({.at = {80, 15}, .picture = figure})
                    .set_layer(actors_layer % static_cast<int>(map.layers.size()));
            Image image({70, 30}, rgb(0x203040));
            Canvas canvas(image);
            stage.draw(canvas, 1, filter);
            return image;
        };
        DrawFilter by_hand;
        by_hand.after_layer = [&](Canvas& canvas, int layer) {
            draw_tile_by_tile(canvas, map, map.layers.at(layer), palette);
            if (layer == actors_layer % std::ssize(map.layers)) canvas.draw(figure, {80, 15});
        };
        ASSERT_TRUE(drawn(map, {.palette = palette}) == drawn(bare, by_hand)) << i;
    }
}

} // namespace troupe::test
