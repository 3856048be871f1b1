// A lantern in a dark hall: an ambient colour, lights on actors, and walls that cast shadows.
#include <troupe/troupe.hpp>

using namespace troupe;

Picture masonry(Color stone, Color mortar, int course) {
    Image image({10, 10}, mortar);
    for (int y = 0; y < 10; y += course) {
        for (const int x : {y - 10, y}) Canvas(image).fill_rect({x, y, 9, course - 1}, stone);
    }
    return Picture(image);
}

Map hall() {
    Map map = Map::blank({16, 9}, {.tile = {10, 10}});
    map.tiles.push_back({.picture = masonry(rgb(0xb8ab9a), rgb(0xa39688), 10), .type = "floor"});
    map.tiles.push_back({.picture = masonry(rgb(0xe0a088), rgb(0x80545c), 5), .type = "wall"});
    map.add_layer("hall");
    return map;
}

struct Lantern {
    Stage stage{hall()};
    TROUPE_FIELDS(stage)

    Lantern() {
        for (int i = 0; i < 16 * 9; ++i) {
            const auto [x, y] = Point{i % 16, i / 16};
            const bool wall = x % 15 == 0 || y % 8 == 0 || (x % 3 == 0 && y % 4 == 2);
            stage.set_tile(0, {x, y}, stage.map().find_tile(wall ? "wall" : "floor"));
        }
        stage.lighting() = {.ambient = rgb(0x24244c), .bands = 7};

        const CharacterId walker = stage.add_character(
            {.name = "hero", .tuning = {.speed = {60, 60}}, .control = TopDown{}});
        const Actor hero = stage.spawn({.character = walker,
                                        .at = {60, 42},
                                        .box = Rect{0, 0, 4, 6},
                                        .picture = Picture(Image({4, 6}, rgb(0x3a4a9c)))});
        hero.light() = {.radius = 72, .color = rgb(0xffc878), .strength = 1.2, .flicker = 0.3};

        const Actor gem = stage.spawn({.at = {141, 42}, .picture = Picture(Image({3, 3}, white))});
        gem.look().glow = true;
        gem.light() = {
            .radius = 80, .color = rgb(0x50c8ff), .cone = radians(70), .turn = radians(160)};
    }

    void tick(Context& ctx) { stage.tick(ctx); }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Lantern>({.title = "Lantern", .size = {160, 90}}, argc, argv);
}
