// Moves, floors, slices and sequences, each beside the nearest plain case.
#include "walking_stage.hpp"
#include "wide/wide.hpp"

#include <troupe/stage/path_follower.hpp>
#include <troupe/stage/sequence.hpp>

namespace troupe::bench::action {
namespace {

struct Crowd {
    Context ctx;
    Stage stage;
    std::vector<ActorId> ids;
    Random random{7};
    std::size_t total = 0; // of what was read, so that the reading is not optimised away
};

using Give = void (*)(Actor);
using Play = void (*)(Crowd&);

Character fighter() {
    Character character = walking_character();
    Sprite sprite = *character.sprite;
    sprite.boxes = {{"hit", {{0, {10, 4, 14, 6}}}}, {"hurt", {{0, {2, 2, 10, 12}}}}};
    character.sprite = std::make_shared<const Sprite>(sprite);
    return character;
}

void only_tick(Crowd& crowd) { crowd.stage.tick(crowd.ctx); }

/// Each changes its mind twice a second.
void wander(Crowd& crowd) {
    Random& random = crowd.random;
    for (auto i = static_cast<std::size_t>(crowd.stage.ticks() % 30); i < crowd.ids.size();
         i += 30) {
        const Vec2 way = to_vec(Point{random.between(-1, 1), random.between(-1, 1)});
        crowd.stage.set_intent(
            crowd.ids[i], {.way = way, .jump = random.chance(0.3), .dash = random.chance(0.1)});
    }
    only_tick(crowd);
}

void cover_floors(World& world, CellSurface surface) {
    const Grid<CellKind> cells = world.cells();
    cells.for_each([&](Point cell, CellKind kind) {
        CellPart part = world.cell_parts(kind).front();
        part.surface = surface;
        world.set_cell(cell, world.cell_kind(part));
    });
}

Subject crowd_of(std::string name, Give give, Play play, CellSurface floor = {}) {
    return {std::move(name), [=](int size) {
                const auto crowd = std::make_shared<Crowd>();
                crowd->stage = walking_stage(walkers(size), crowd->ctx, fighter());
                crowd->ids = crowd->stage.world().bodies();
                cover_floors(crowd->stage.world(), floor);
                for (const ActorId id : crowd->ids) give(crowd->stage[id]);
                for (int i = 0; i < 30; ++i) play(*crowd);
                return Job{[=] { play(*crowd); }, 1.0 * size};
            }};
}

void give_nothing(Actor /*actor*/) {}
void give_platformer(Actor actor) { actor.stage().control(actor.id(), Platformer{}, no_player); }

void give_all_moves(Actor actor) {
    const Platformer all{.wall_slide = WallSlide{},
                         .wall_jump = WallJump{},
                         .air_jump = AirJump{},
                         .dash = Dash{},
                         .climb = Climb{},
                         .swim = Swim{},
                         .ledge_grab = LedgeGrab{}};
    actor.stage().control(actor.id(), all, no_player);
}

void give_path(Actor actor) {
    actor.set_prop(true);
    const std::vector<Vec2> points{actor.position(), actor.position() + Vec2{30, -10}};
    actor.stage().control(actor.id(), PathFollower{.points = points}, no_player);
}

void give_tween(Actor actor) {
    actor.tween({.from = 1, .to = 2, .ticks = 100'000},
                [](Actor self, double value) { self.set_mass(value); });
}

void give_sequence(Actor actor) {
    const auto weigh = [](Actor self, double value) { self.set_mass(value); };
    actor.start(
        Sequence().forever(Sequence().tween({.from = 1, .to = 2, .ticks = 20}, weigh).wait(5)));
}

void ask_slices(Crowd& crowd) {
    for (const ActorId id : crowd.ids) crowd.total += crowd.stage[id].hitting().size();
}

void ask_bodies(Crowd& crowd) {
    for (const ActorId id : crowd.ids)
        crowd.total += crowd.stage.world().bodies_in(*crowd.stage[id].frame_box("hit")).size();
}

WideCases action_cases() {
    const Subject platformers = crowd_of("plain platformers", give_platformer, wander);
    return {{crowd_of("platformers with every move", give_all_moves, wander), platformers},
            {crowd_of("platformers on icy conveyors", give_platformer, wander, {{20, 0}, 0.2}),
             platformers},
            {crowd_of("props on paths", give_path, only_tick), platformers},
            {crowd_of("hitting, for each actor", give_nothing, ask_slices),
             crowd_of("bodies_in a slice", give_nothing, ask_bodies)},
            {crowd_of("a sequence on each actor", give_sequence, only_tick),
             crowd_of("a tween on each actor", give_tween, only_tick)}};
}

const WideTopic action_topic("moves and sequences", action_cases);

} // namespace
} // namespace troupe::bench::action
