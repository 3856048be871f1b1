// Stages drawn through several cameras.
#include "wide/art.hpp"
#include "wide/wide.hpp"

#include <troupe/stage/stage.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

/// The size is the canvas's, in thousands of pixels.
Subject viewed(std::string name, Split split, bool minimap) {
    return {std::move(name), [=](int size) {
                const int height = rounded(std::sqrt(size * 1000.0 * 9 / 16));
                Map map = Map::blank({256, 256});
                map.add_tileset("blobs", Picture(Image({16, 16}, art_color(3))));
                const int floor = map.add_layer("floor");
                Stage stage(map, MapUse::scenery);
                for (int i = 0; i < 256 * 256; ++i)
                    stage.set_tile(floor, {i % 256, i / 256}, TileRef(1));
                Random random(1);
                for (int i = 0; const Picture& blob : blobs(16)) {
                    for (const int end = i + 32; i < end; ++i)
                        stage.spawn(
                            {.at = {random.real(0, 4096), random.real(0, 4096)}, .picture = blob});
                }
                for (const int player : {0, 1, 2, 3})
                    stage.camera(player).look_at({1000.0 + 600 * player, 2000});
                stage.split_screen(split);
                return Job{[=, frame = Image({height * 16 / 9, height})]() mutable {
                    Canvas canvas(frame);
                    stage.draw(canvas);
                    if (!minimap) return;
                    Viewport small{stage.camera(), {4, 4, height / 3, height / 5}};
                    small.camera.zoom = 1.0 / 8;
                    stage.draw(canvas, small);
                }};
            }};
}

WideCases view_cases() {
    const Subject whole = viewed("one view", Split::never, false);
    return {{viewed("split in four", Split::side_by_side, false), whole, 207, 2, 12},
            {viewed("with a minimap", Split::never, true), whole, 207, {}, 12}};
}

const WideTopic views_topic("views", view_cases);

} // namespace
} // namespace troupe::bench
