// A piece on a board of hexagons: the arrows step it, and a click sends it along a path.
#include <troupe/troupe.hpp>

using namespace troupe;

Stage board() {
    Image sheet({32, 16});
    for (const auto& [x, color] : {std::pair(0, rgb(0x3d3a63)), {16, rgb(0x8f86c4)}}) {
        const std::array<Point, 6> corners{
            {{x + 8, 1}, {x + 15, 4}, {x + 15, 12}, {x + 8, 15}, {x + 1, 12}, {x + 1, 4}}};
        Canvas(sheet).fill_polygon(corners, color);
    }
    Map map = Map::blank({9, 7}, {.orientation = Orientation::hexagonal, .hex_side = 8});
    map.add_tileset("hexes", Picture(sheet));
    const int floor = map.add_layer("floor");
    const int walls = map.add_layer("walls");
    Stage stage(std::make_shared<const Map>(map));
    for (int i = 0; i < 9 * 7; ++i)
        stage.set_tile(floor, {i % 9, i / 9}, map.find_tile("hexes", 0));
    for (int y = 0; y < 5; ++y) stage.set_tile(walls, {4, y}, map.find_tile("hexes", 1));
    return stage;
}

struct Hexes {
    Stage stage = board();
    ActorId piece;
    TROUPE_FIELDS(stage, piece)

    Hexes() {
        const CharacterId walker = stage.add_character({.tuning = {.speed = {80, 80}}});
        const Picture picture(Image({6, 6}, rgb(0xffd166)));
        piece = stage
                    .spawn({.character = walker,
                            .at = {29, 17},
                            .box = {{0, 0, 6, 6}},
                            .picture = picture})
                    .id();
        stage.control(piece, GridWalker{});
    }

    void tick(Context& ctx) {
        stage.tick(ctx);
        if (!ctx.input().pressed("click")) return;
        auto& walker = stage.controller<GridWalkerController>(piece);
        const Point goal = stage.world().cell_of(stage.to_world(ctx.input().mouse(), ctx.size()));
        walker.follow(find_path(stage.world(), *walker.cell(), goal));
    }
    void draw(Canvas& canvas, double slice) const { stage.draw(canvas, slice); }
};

int main(int argc, char** argv) {
    return run<Hexes>({.title = "Hexes", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                      argv);
}
