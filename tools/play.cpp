#include "commands.hpp"
#include "stand_in.hpp"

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
                return {object.box().center().x, object.box().bottom()};
            }
        }
    }
    return to_rect(map.bounds).center();
}

// In widening squares, to the nearest place where it fits.
void find_room(Actor hero, int tile) {
    const int step = std::max(tile / 2, 1);
    for (int ring = 0; ring <= 200; ++ring) {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                const Vec2 shift = to_vec(Point{x, y}) * step;
                if (length(shift) < max_position && hero.fits(shift))
                    return hero.teleport(hero.position() + shift);
            }
        }
    }
}

struct MapTour {
    Stage stage;

    MapTour(Context& ctx, const PlayRequest& request, const std::string& map_name)
        : stage(ctx.assets().map(map_name, request.level)) {
        stage.spawn_objects(ctx);
        if (stage.camera().is_aimed()) return; // the map has a hero of its own

        const int tile = tile_of(stage.map());
        const Character character = stand_in(tile, request.platformer);
        const Rect box = character.box.value_or(Rect{});
        const Vec2 feet = start_of(stage.map());
        const auto held = [](double at) {
            return std::clamp(std::round(at), -max_position, max_position);
        };
        const Actor hero =
            stage.spawn(stage.add_character(character),
                        {held(feet.x - box.center().x), held(feet.y - box.bottom())});
        if (!stage.map().bounds.empty()) hero.set_confines(to_rect(stage.map().bounds));
        hero.set_layer(static_cast<int>(stage.map().layers.size()));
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
