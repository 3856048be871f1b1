// Any number of walkers find the mouse round walls, by one flow field.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Chase {
    World world;
    Point goal;
    TROUPE_FIELDS(world, goal)

    Chase() {
        world.set_solid(world.tag("wall"));
        world.set_grid({.cells = {0, 0, 16, 9}, .tile = {10, 10}});
        const CellKind wall = world.cell_kind({.tags = world.solid()});
        for (int i = 0; i < 6; ++i) {
            world.set_cell({5, i}, wall);
            world.set_cell({10, 8 - i}, wall);
        }
        world.add_force(Spread{}); // so that they do not end up on one point
        for (int i = 0; i < 40; ++i)
            world.spawn({.at = to_vec(Point{4 + i % 5 * 8, 4 + i / 5 * 10}), .size = {4, 4}});
    }

    void tick(Context& ctx) {
        goal = ctx.input().mouse();
        const FlowField field(world, world.cell_of(to_vec(goal)));
        for (const BodyId id : world.bodies())
            world[id].set_thrust(field.direction(world[id].box().center()) * 50);
        world.step(ctx.dt());
    }

    void draw(Canvas& canvas, double slice) const {
        for (const Point cell : world.cells_in({0, 0, 160, 90}))
            canvas.fill_rect({cell.x * 10, cell.y * 10, 10, 10}, rgb(0x5b5684));
        for (const BodyId id : world.bodies())
            canvas.fill_rect(Area::of(world[id].pixel(slice), {4, 4}), rgb(0xa8dd5a));
        canvas.circle(goal, 4, rgb(0xffd166));
    }
};

int main(int argc, char** argv) {
    return run<Chase>({.title = "Chase", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                      argv);
}
