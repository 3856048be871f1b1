// Push a pile of crates up a slope, in a world with no stage. Left and right walk.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Crates {
    World world;
    BodyId hero;
    TROUPE_FIELDS(world, hero)

    Crates() {
        const Tags wall = world.tag("wall");
        world.set_solid(wall);
        world.add_force(Gravity{});
        world.set_grid({.cells = {0, 0, 2, 3}, .tile = {80, 40}});
        world.set_cell({0, 2}, world.cell_kind({.tags = wall}));
        world.set_cell({1, 1}, world.cell_kind({.tags = wall, .slope = Slope{0, 20}}));

        hero = world.spawn({.at = {10, 68}, .size = {8, 12}, .confines = Rect{0, 0, 140, 90}});
        for (const double y : {66, 52, 38}) {
            world.spawn(
                {.at = {30, y}, .size = {14, 14}, .tags = wall, .carries = true, .pushable = true});
        }
    }

    void tick(Context& ctx) {
        world[hero].set_thrust({50.0 * ctx.input().direction().x, 0});
        world.step(ctx.dt());
    }

    void draw(Canvas& canvas, double slice) const {
        const std::array<Point, 5> ground{{{0, 80}, {80, 80}, {160, 60}, {160, 90}, {0, 90}}};
        canvas.fill_polygon(ground, rgb(0x5b5684));
        for (const BodyId id : world.bodies()) {
            const Point size = rounded(world[id].box().size());
            const Area box = Area::of(world[id].pixel(slice), {size.x, size.y});
            canvas.fill_rect(box, id == hero ? rgb(0xe0524d) : rgb(0xc8884a));
            canvas.rect(box, rgb(0x1f1b2e));
        }
    }
};

int main(int argc, char** argv) {
    return run<Crates>({.title = "Crates", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                       argv);
}
