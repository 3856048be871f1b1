// Lights and effects, at 640x360.
#include "wide/art.hpp"
#include "wide/wide.hpp"

#include <troupe/gfx/effects.hpp>
#include <troupe/gfx/transition.hpp>
#include <troupe/stage/stage.hpp>

#include <cmath>

namespace troupe::bench {
namespace {

/// The size is in thousands of pixels.
Size lit_canvas(int size) {
    const int height = rounded(360 * std::sqrt(size / 230.0));
    return {height * 16 / 9, height};
}

/// Four full layers, the first opaque. An eighth of its cells are walls, each placed at random.
Stage four_layers(Size canvas) {
    Map map = Map::blank({canvas.width / 16 + 1, canvas.height / 16 + 1});
    for (const Coverage coverage : {Coverage::opaque, Coverage::on_or_off}) {
        for (const Picture& picture : blobs(16, coverage))
            map.tiles.push_back({.picture = picture});
    }
    for (int i = 1; i <= 4; ++i) map.tiles[i].type = "wall";
    for (const char* name : {"a", "b", "c", "d"}) map.add_layer(name);
    Stage stage(map);
    Random random(5);
    for (int layer = 0; layer < 4; ++layer) {
        for (int i = 0; i < map.cells.size().area(); ++i) {
            const int tile = (layer == 0 ? 1 : 33) + random.between(0, 31);
            stage.set_tile(layer, {i % map.cells.width, i / map.cells.width},
                           TileRef(static_cast<std::uint32_t>(tile)));
        }
    }
    return stage;
}

Job frames_of(Stage stage, Size canvas) {
    return {[stage = std::move(stage), image = std::make_shared<Image>(canvas, black)] {
        Canvas target(*image);
        stage.draw(target);
    }};
}

/// The whole frame, layers and all, with 64 lights to each 640x360 px.
Subject lit_frames(std::string name, Light light, int bands = 0, bool glow = false) {
    return {std::move(name), [=](int size) {
                const Size canvas = lit_canvas(size);
                Stage stage = four_layers(canvas);
                stage.lighting() = {.ambient = rgb(0x202040), .bands = bands};
                stage.set_glow(2, glow);
                Random random(6);
                for (int i = 0; i < 64 * size / 230; ++i) {
                    const Vec2 at{random.real(0, canvas.width), random.real(0, canvas.height)};
                    stage.spawn({.at = at}).light() = light;
                }
                return frames_of(std::move(stage), canvas);
            }};
}

template <class Draw>
Subject over_a_frame(std::string name, const Draw& draw) {
    return {std::move(name), [=](int size) {
                const auto image = std::make_shared<Image>(lit_canvas(size), black);
                Canvas canvas(*image);
                four_layers(image->size()).draw(canvas);
                return Job{[=] {
                    Canvas target(*image);
                    draw(target);
                }};
            }};
}

WideCases light_cases() {
    const Subject plain{"four tile layers", [](int size) {
                            return frames_of(four_layers(lit_canvas(size)), lit_canvas(size));
                        }};
    const auto effect = [&](const char* name, const auto& which) {
        return WideCase{over_a_frame(name, [=](Canvas& canvas) { canvas.apply(which); }), plain,
                        230, 5};
    };
    const auto transition = [&](const char* name, Transition::Kind kind) {
        const auto draw = [=](Canvas& canvas) { Transition{.kind = kind}.cover(canvas, 0.25); };
        return WideCase{over_a_frame(name, draw), plain, 230, 5};
    };
    return {
        {lit_frames("64 shadowed lights", {}), plain, 230, 12},
        {lit_frames("64 banded, flickering cones", {.cone = 2, .flicker = 0.5}, 6), plain, 230, 12},
        {lit_frames("64 shadowed lights and a layer that glows", {}, 0, true), plain, 230},
        {lit_frames("64 lights with no shadows", {.shadows = false}), plain, 230},
        {lit_frames("ambient light alone", {.radius = 0}), plain, 230},
        effect("colour table", effects::ColorTable([](Color c) { return Color{c.g, c.b, c.r}; })),
        effect("blur", effects::Blur{}),
        effect("blur of radius 15", effects::Blur{15}),
        effect("bloom", effects::Bloom{}),
        effect("wave", effects::Wave{}),
        effect("pixelate", effects::Pixelate{}),
        effect("outline", effects::Outline{}),
        effect("a row function",
               [](std::span<Pixel> row, Point /*at*/) {
                   for (Pixel& pixel : row) pixel ^= 0xffffff;
               }),
        transition("iris", Transition::Kind::iris),
        transition("diamonds", Transition::Kind::diamonds),
    };
}

const WideTopic light_topic("light and effects", light_cases);

} // namespace
} // namespace troupe::bench
