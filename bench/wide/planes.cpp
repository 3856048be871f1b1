// What smooth scrolling, a detailed plane and prompts add to a frame, short of showing it.
#include "context/viewer.hpp"
#include "gfx/screen.hpp"
#include "wide/art.hpp"
#include "wide/wide.hpp"

#include <troupe/stage/stage.hpp>
#include <troupe/ui/prompt.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

/// Four layers, the lowest with parallax, a hero and a HUD. The size is in thousands of pixels.
Subject planed(std::string name, bool smooth, int detail) {
    return {std::move(name), [=](int size) {
                const int height = rounded(std::sqrt(size * 1000.0 * 9 / 16));
                Map map = Map::blank({128, 128});
                map.add_tileset("blobs", Picture(Image({16, 16}, art_color(3))));
                for (int i = 0; i < 4; ++i) {
                    Layer& layer = map.layers[map.add_layer("layer " + std::to_string(i))];
                    if (i == 0) layer.parallax = {0.5, 0.5};
                    for (int cell = 0; cell < 128 * 128; cell += 2 * i + 1)
                        layer.cells.set({cell % 128, cell / 128}, TileRef(1));
                }
                Stage stage(map, MapUse::scenery);
                stage.camera().follow(
                    stage.spawn({.at = {999.3, 999.6}, .picture = blobs(16)[0]}).id());
                const auto screen =
                    std::make_shared<detail::Screen>(Size{height * 16 / 9, height}, detail);
                return Job{[=] {
                    Canvas canvas = screen->begin(black, smooth);
                    stage.draw(canvas);
                    canvas.detailed().text({4, 4}, "Score 1200");
                    screen->planes();
                }};
            }};
}

Subject prompting(std::string name, bool asks) {
    return {std::move(name), [=](int count) {
                return Job{[=, frame = Image({320, 180}), controls = ControlMap()]() mutable {
                               const Devices held;
                               const detail::Viewer viewer(controls, held);
                               Canvas canvas(frame);
                               for (int i = 0; i < count; ++i) {
                                   const Point at{i * 7 % 280, i * 13 % 160};
                                   asks ? canvas.draw(prompt("jump").picture, at)
                                        : canvas.text(at, "Space");
                               }
                           },
                           1.0 * count};
            }};
}

WideCases plane_cases() {
    const Subject plain = planed("one plane", false, 1);
    return {{planed("smooth scrolling", true, 1), plain, 58, {}, 20},
            {planed("detail 3", false, 3), plain, 58, {}, 20},
            {prompting("prompt", true), prompting("its name as text", false), 100}};
}

const WideTopic planes_topic("planes and prompts", plane_cases);

} // namespace
} // namespace troupe::bench
