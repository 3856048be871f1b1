// An isometric yard. Bodies move on the ground as if it were seen from above, and the stage
// projects it.
#include <troupe/troupe.hpp>

using namespace troupe;

// A diamond of 16x8 px, raised by that much.
Picture block(int height, Color top, Color side) {
    Image image({16, 8 + height});
    const std::array<Point, 4> diamond{{{8, 0}, {16, 4}, {8, 8}, {0, 4}}};
    for (int y = height; y >= 0; --y)
        Canvas(image).seen_from({0, -y}).fill_polygon(diamond, y == 0 ? top : side);
    return Picture(image);
}

Map yard() {
    Map map = Map::blank({9, 9}, {.orientation = Orientation::isometric, .tile = {16, 8}});
    map.tiles.push_back({.picture = block(0, rgb(0x3fb8a8), black), .type = "grass"});
    map.tiles.push_back({.picture = block(8, rgb(0x8d87b8), rgb(0x5b5684)), .type = "wall"});
    map.add_layer("floor");
    map.add_layer("blocks");
    return map;
}

struct Isometric {
    Stage stage{yard()};
    TROUPE_FIELDS(stage)

    Isometric() {
        for (int i = 0; i < 81; ++i) {
            const Point cell{i % 9, i / 9};
            stage.set_tile(0, cell, stage.map().find_tile("grass"));
            if (cell.x % 3 == 1 && cell.y % 3 == 1)
                stage.set_tile(1, cell, stage.map().find_tile("wall"));
        }
        const CharacterId walker = stage.add_character({.name = "hero",
                                                        .box = Rect{0, 0, 6, 14},
                                                        .tuning = {.speed = {30, 30}},
                                                        .control = TopDown{}});
        const Actor hero = stage.spawn({.character = walker,
                                        .at = stage.world().cell_box({2, 4}).center(),
                                        .layer = 1,
                                        .picture = Picture(Image({6, 14}, rgb(0xffd166)))});
        hero.set_confines(Rect{0, 0, 72, 72});
        stage.sort_by_feet(1); // so that he can go behind the blocks
    }

    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Isometric>({.title = "Isometric", .size = {160, 90}, .background = rgb(0x2b2848)},
                          argc, argv);
}
