#include "commands.hpp"
#include "stand_in.hpp"

#include "content/tag_rules.hpp"
#include "studio/workbench.hpp"

#include <troupe/core/names.hpp>
#include <troupe/formats/file_loader.hpp>
#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace troupe::tool {
namespace {

int tile_of(const Map& map) { return std::min(map.layout.tile.width, map.layout.tile.height); }

// Where the map's maker would have a player's feet, or else the middle.
Vec2 start_of(const Map& map) {
    for (const std::string_view word : {"player", "hero", "start", "spawn"}) {
        for (const Layer& layer : map.layers) {
            for (const MapObject& object : layer.objects) {
                if (lower_case(object.name + " " + object.type).find(word) == std::string::npos)
                    continue;
                const Rect box = object.box(); // on isometric ground, a rectangle is a polygon
                return object.points.empty() ? Vec2{box.center().x, box.bottom()} : box.center();
            }
        }
    }
    return to_rect(map.bounds).center();
}

// Where the map is not a rectangle, only its tiles say what is part of it.
bool is_on_map(const Map& map, Vec2 in_world) {
    if (map.layout.orientation == Orientation::orthogonal) return true;
    const Point cell = map.layout.cell_at(map.layout.to_screen(in_world));
    return std::ranges::any_of(
        map.layers, [&](const Layer& layer) { return static_cast<bool>(layer.cells.at(cell)); });
}

// In widening squares, to the nearest place where it fits.
void find_room(Actor hero, int tile) {
    const int step = std::max(tile / 2, 1);
    for (int ring = 0; ring <= 200; ++ring) {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                const Vec2 shift = to_vec(Point{x, y}) * step;
                if (length(shift) < max_position && hero.fits(shift) &&
                    is_on_map(hero.stage().map(), hero.box().center() + shift)) {
                    return hero.teleport(hero.position() + shift);
                }
            }
        }
    }
}

Rect confines_of(const Map& map) {
    if (map.layout.orientation != Orientation::isometric) return to_rect(map.bounds);
    const Rect cells = to_rect(map.cells);
    const double side = map.layout.grid_tile().width;
    return {cells.x * side, cells.y * side, cells.width * side, cells.height * side};
}

bool has_walls(const Map& map, const Layer& layer) {
    bool found = detail::is_collision_layer(layer);
    const auto note = [&](TileRef ref) {
        found = found || detail::has_tag(detail::default_tags(map.tile(ref), false), "wall");
    };
    layer.cells.for_each([&](Point, TileRef ref) { note(ref); });
    for (const Decal& decal : layer.decals.all()) note(decal.tile);
    return found;
}

// The hero walks behind walls and all that is above them. The first layer is the floor.
void sort_standing_layers(Stage& stage) {
    const std::vector<Layer>& layers = stage.map().layers;
    bool standing = false;
    for (std::size_t i = 1; i <= layers.size(); ++i) {
        standing = standing || i == layers.size() || has_walls(stage.map(), layers[i]);
        stage.sort_by_feet(static_cast<int>(i), standing);
    }
}

struct MapTour {
    Stage stage;
    TROUPE_FIELDS(stage)

    MapTour(Context& ctx, const PlayRequest& request, const std::string& map_name)
        : stage(ctx.assets().map(map_name, request.level)) {
        const Layout& layout = stage.map().layout;
        const bool isometric = layout.orientation == Orientation::isometric;
        if (isometric && request.platformer)
            throw Error(one_line(request.map) +
                        ": an isometric map is seen from above; leave out --platformer");
        if (isometric || layout.orientation == Orientation::staggered) sort_standing_layers(stage);
        stage.spawn_objects(ctx);
        if (stage.camera().is_aimed()) return; // the map has a hero of its own

        const int tile = tile_of(stage.map());
        const Character character = stand_in(tile, request.platformer);
        const Rect box = isometric ? Rect{} : character.box.value_or(Rect{});
        const Vec2 feet = layout.to_grid(start_of(stage.map()));
        const auto held = [](double at) {
            return std::clamp(std::round(at), -max_position, max_position);
        };
        const Actor hero =
            stage.spawn(stage.add_character(character),
                        {held(feet.x - box.center().x), held(feet.y - box.bottom())});
        if (!stage.map().bounds.empty()) hero.set_confines(confines_of(stage.map()));
        hero.set_layer(static_cast<int>(stage.map().layers.size()));
        if (!request.platformer) hero.set_solid(hero.solid() | stage.tag("water"));
        find_room(hero, tile);
        const double pace = character.tuning.speed.x / 100;
        if (request.platformer) stage.world().add_force(Gravity{{0, 900 * pace}, 300 * pace});
    }

    void tick(Context& ctx) {
        stage.tick(ctx);
        if (ctx.input().pressed("back")) ctx.quit();
    }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

} // namespace

int play(const PlayRequest& request) {
    const std::filesystem::path path = request.map;
    const std::string name = path.filename().string();
    const std::string folder = path.has_parent_path() ? path.parent_path().string() : ".";
    const auto assets = std::make_shared<Assets>(file_loader(folder));
    const int scale = std::clamp(tile_of(*assets->map(name, request.level)) / 16, 1, 4);
    return detail::play({.title = name,
                         .size = {320 * scale, 180 * scale},
                         .background = rgb(0x1f1b2e),
                         .id = "troupe play"},
                        assets, detail::maker_of<MapTour>(request, name), request.flags,
                        detail::open_workbench);
}

} // namespace troupe::tool
