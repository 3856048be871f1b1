// Drawing through a stage.
#include "wide/art.hpp"
#include "wide/wide.hpp"

#include <troupe/stage/stage.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

Job stage_drawn(Stage stage, Size canvas, double items, bool with_palette = false) {
    const auto image = std::make_shared<Image>(canvas, black);
    return {[=, stage = std::move(stage), palette = shifted_colors(1)] {
                Canvas target(*image);
                stage.draw(target, 1, {.palette = with_palette ? &palette : nullptr});
            },
            items};
}

/// A map of two layers: one opaque and one with holes.
struct MapScene {
    double zoom = 1;
    bool palette = false;
    bool sorted = false;
    bool turned_tiles = false;
    bool animated = false;
    bool decals = false;
    Orientation orientation = Orientation::orthogonal;
    void (*change)(Layer&) = nullptr;
};

Map map_of(const MapScene& scene, Size cells) {
    Map map = Map::blank(cells, {.orientation = scene.orientation, .rows = cells.height});
    for (const Coverage coverage : {Coverage::opaque, Coverage::on_or_off}) {
        for (const Picture& picture : blobs(16, coverage))
            map.tiles.push_back({.picture = picture});
    }
    for (std::uint32_t i = 1; scene.animated && i < 64; ++i)
        map.tiles[i].animation = {{i, 100}, {i + 1, 200}};
    Random random(5);
    for (const int first : {1, 33}) {
        Layer layer{.layout = map.layout, .cells = Grid<TileRef>(map.cells), .ink = {0, 0, 16, 16}};
        std::vector<Decal> decals;
        for (int i = 0; i < cells.area(); ++i) {
            const Point cell{i % cells.width, i / cells.width};
            const TileRef tile(static_cast<std::uint32_t>(first + random.between(0, 31)),
                               {.diagonal = scene.turned_tiles});
            if (scene.decals) {
                decals.push_back({.tile = tile, .box = {16.0 * cell.x, 16.0 * cell.y, 16, 16}});
            } else {
                layer.cells.set(cell, tile);
            }
        }
        layer.decals = Decals(std::move(decals));
        if (scene.change != nullptr) scene.change(layer);
        map.layers.push_back(std::move(layer));
    }
    return map;
}

/// The size is the canvas's, in thousands of pixels, and ten times 207 is 1080p.
Subject map_frames(std::string name, MapScene scene) {
    return {std::move(name), [=](int size) {
                const int height = rounded(std::sqrt(size * 1000.0 * 9 / 16));
                const Size canvas{height * 16 / 9, height};
                const int spread = scene.orientation == Orientation::orthogonal ? 1 : 2;
                const int side =
                    std::min(rounded(spread * canvas.width / scene.zoom / 16), 1024) + 4;
                Stage stage(map_of(scene, {side, side}), MapUse::scenery);
                stage.camera().zoom = scene.zoom;
                stage.camera().look_at(to_rect(stage.map().bounds).center() + Vec2{5, 3});
                for (const int layer : {0, 1}) stage.sort_by_feet(layer, scene.sorted);
                return stage_drawn(std::move(stage), canvas, 1, scene.palette);
            }};
}

WideCases drawn_map_cases() {
    const Subject plain = map_frames("two plain layers", {});
    const auto frames = [&](std::string name, MapScene scene, std::optional<double> goal = {}) {
        return WideCase{map_frames(std::move(name), scene), plain, 207, goal, 12};
    };
    const auto backdrop = [](Layer& layer) {
        layer = {.parallax = {0.5, 0.5}, .image = blobs(90)[0], .repeat_x = true, .repeat_y = true};
    };
    const auto added = [](Layer& layer) { layer.blend = Blend::add; };
    const auto faded = [](Layer& layer) { layer.opacity = 0.6; };
    const auto opaque = [](Layer& layer) {
        const Grid<TileRef> before = layer.cells;
        before.for_each([&](Point cell, TileRef tile) {
            layer.cells.set(cell, TileRef(1 + tile.index() % 32));
        });
    };
    return {
        frames("palette of 32", {.palette = true}, 2),
        frames("tiles flipped diagonally", {.turned_tiles = true}, 2),
        frames("animated tiles", {.animated = true}),
        frames("see-through layers", {.change = faded}),
        frames("one layer hidden by the other", {.change = opaque}),
        frames("added layers", {.change = added}),
        frames("parallax", {.change = [](Layer& layer) { layer.parallax = {0.7, 0.9}; }}),
        frames("repeated images", {.change = backdrop}),
        frames("decals", {.decals = true}),
        frames("sorted layers", {.sorted = true}),
        frames("isometric, twice the tiles", {.orientation = Orientation::isometric}),
        frames("zoom 3", {.zoom = 3}),
        frames("zoom 1.5", {.zoom = 1.5}),
        frames("zoom 2, added layers", {.zoom = 2, .change = added}),
        frames("zoom 0.7", {.zoom = 0.7}),
        frames("zoom 1/4", {.zoom = 0.25}),
        frames("zoom 1/16", {.zoom = 1.0 / 16}, 100),
        frames("zoom 1/16, see-through layers", {.zoom = 1.0 / 16, .change = faded}, 100),
    };
}

Subject actors_drawn(std::string name, const std::optional<Look>& look, bool sorted = false,
                     double zoom = 1) {
    return {std::move(name), [=](int size) {
                Stage stage;
                const auto sprite =
                    std::make_shared<const Sprite>(cut_into_frames(blobs(16)[0], {16, 16}));
                const CharacterId blob = stage.add_character({.name = "blob", .sprite = sprite});
                Random random(6);
                for (int i = 0; i < size; ++i) {
                    const Actor actor =
                        stage.spawn(blob, {random.real(0, 624), random.real(0, 344)});
                    if (!look) continue;
                    actor.look() = *look;
                    actor.look().turn *= i + 1;
                }
                stage.sort_by_feet(0, sorted);
                stage.camera().zoom = zoom;
                return stage_drawn(std::move(stage), {640, 360}, size);
            }};
}

Subject particles_drawn(std::string name, const Burst& burst) {
    return {std::move(name), [=](int size) {
                Stage stage;
                Context ctx;
                Burst all = burst;
                all.count = size;
                all.area = {640, 360};
                stage.particles().emit(ctx, {320, 180}, all);
                stage.particles().tick(ctx.dt());
                return stage_drawn(std::move(stage), {640, 360}, size);
            }};
}

WideCases drawn_actor_cases() {
    const Subject plain = actors_drawn("a plain actor", {});
    const auto palette = std::make_shared<const Palette>(shifted_colors(1));
    return {
        {actors_drawn("palette of 32", Look{.palette = palette}), plain, 1000, 2},
        {actors_drawn("tinted", Look{.tint = rgb(0xff8040)}), plain},
        {actors_drawn("turned", Look{.turn = 0.37}), plain, 1000, 6},
        {actors_drawn("at scale 2", Look{.scale = {2, 2}}), plain, 1000, 6},
        {actors_drawn("at scale 2 and zoom 1/2", Look{.scale = {2, 2}}, false, 0.5), plain},
        {actors_drawn("with a shadow", Look{.shadow = black.with_alpha(90)}), plain},
        {actors_drawn("sorted by feet", {}, true), plain},
        {particles_drawn("a speck", {}), plain},
        {particles_drawn("an added speck", {.size = 3, .blend = Blend::add}), plain},
        {particles_drawn("a particle with a picture", {.picture = blobs(8)[0]}), plain},
    };
}

const WideTopic drawn_map_topic("frames of a map", drawn_map_cases);
const WideTopic drawn_actor_topic("actors drawn", drawn_actor_cases);

} // namespace
} // namespace troupe::bench
