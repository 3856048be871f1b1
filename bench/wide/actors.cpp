// The stage's features, each beside actors with default hooks or the nearest plain call.
#include "walking_stage.hpp"
#include "wide/wide.hpp"

#include <troupe/stage/stage.hpp>

#include <cmath>

namespace troupe::bench::actors {
namespace {

const int calls = WideCase{}.calls;

/// A stage, and what a game would keep beside it.
struct Game {
    Context ctx;
    Stage stage;
    CharacterId character{};
    /// In random order.
    std::vector<ActorId> ids;
    std::vector<TimerId> timers;
    std::vector<std::string> names;
    std::vector<std::string> object_ids;
    Random random{7};
    std::size_t total = 0; // of what was read, so that the reading is not optimised away
};

using Make = std::shared_ptr<Game> (*)(int size);
using ForStage = void (*)(Game&);
using ForActor = void (*)(Game&, Actor);

std::shared_ptr<Game> listed(std::shared_ptr<Game> game) {
    game->character = game->stage.character(game->ctx, "walker");
    game->ids = game->stage.world().bodies();
    game->random.shuffle(game->ids);
    return game;
}

std::shared_ptr<Game> walking(int size) {
    const auto game = std::make_shared<Game>();
    game->stage = walking_stage(walkers(size), game->ctx);
    return listed(game);
}

/// Seen from above, with sixteen cells for each.
std::shared_ptr<Game> roaming(int size) {
    const auto game = std::make_shared<Game>();
    const int side = rounded(std::sqrt(size)) + 1;
    World& world = game->stage.world();
    world.set_grid({.cells = {0, 0, 4 * side, 4 * side}});
    const CellKind wall = world.cell_kind({.tags = world.solid()});
    Character character = walking_character();
    character.tuning = {.speed = {60, 60}};
    const CharacterId id = game->stage.add_character(character);
    for (int i = 0; i < size; ++i) {
        const Point cell{i % side * 4, i / side * 4};
        world.set_cell(cell + Point{2, game->random.between(0, 3)}, wall);
        game->stage.spawn(id, to_vec(cell) * 16 + Vec2{2, 1});
    }
    return listed(game);
}

Map map_of_objects(int size) {
    Map map;
    Layer& layer = map.layers.emplace_back(Layer{.kind = Layer::Kind::objects});
    for (int i = 0; i < size; ++i) {
        layer.objects.push_back({.id = std::to_string(i + 1),
                                 .name = "villager " + std::to_string(i),
                                 .type = i > 0 ? "walker" : "exit",
                                 .at = to_vec(Point{i % 300, i / 300}) * 20});
    }
    return map;
}

void spawn_from_map(Game& game, std::shared_ptr<const Map> map) {
    game.stage = Stage(std::move(map));
    game.stage.add_character(walking_character());
    game.stage.spawn_objects(game.ctx);
}

/// One of them is the boss.
std::shared_ptr<Game> from_a_map(int size) {
    const auto game = std::make_shared<Game>();
    spawn_from_map(*game, std::make_shared<const Map>(map_of_objects(size + 1)));
    for (const ActorId id : listed(game)->ids) {
        game->names.push_back(game->stage[id].name());
        game->object_ids.push_back(game->stage[id].object()->id);
    }
    game->stage[game->ids[0]].set_tags(game->stage.tag("boss"));
    return game;
}

void start_timer(Game& game, Actor actor) {
    game.timers.push_back(actor.after(game.random.between(1, 600), [](Actor, Context&) {}));
}

std::shared_ptr<Game> with_timers(int size) {
    auto game = walking(size);
    for (const ActorId id : game->ids) start_timer(*game, game->stage[id]);
    game->random.shuffle(game->timers);
    return game;
}

std::shared_ptr<Game> controlled(int size) {
    auto game = walking(size);
    for (const ActorId id : game->ids) game->stage.control(id, Platformer{}, no_player);
    return game;
}

void tick(Game& game) {
    turn_at_walls(game.stage);
    game.stage.tick(game.ctx);
}

/// Each changes its mind twice a second.
void wander(Game& game) {
    const auto first = static_cast<std::size_t>(game.stage.ticks() % 30);
    for (std::size_t i = first; i < game.ids.size(); i += 30) {
        const Vec2 way = to_vec(Point{game.random.between(-1, 1), game.random.between(-1, 1)});
        game.stage.set_intent(game.ids[i], {.way = way, .jump = game.random.chance(0.3)});
    }
    game.stage.tick(game.ctx);
}

/// Ticks of a stage whose actors have each been given something.
Subject ticks(std::string name, ForActor give, ForStage play = tick, Make make = walking) {
    return {std::move(name), [=](int size) {
                const auto game = make(size);
                for (const ActorId id : game->ids) give(*game, game->stage[id]);
                for (int i = 0; i < 10; ++i) play(*game);
                return Job{[=] { play(*game); }, 1.0 * size};
            }};
}

/// A call that is made for different actors each time, and for half of them in all.
template <class Call>
Subject each(std::string name, Make make, Call call) {
    return {std::move(name), [=](int size) {
                const auto game = make(size);
                const auto count = static_cast<std::size_t>(std::max(size / (2 * calls), 1));
                return Job{[=, next = std::size_t{0}]() mutable {
                               for (std::size_t i = 0; i < count; ++i) call(*game, next++);
                           },
                           static_cast<double>(count)};
            }};
}

void nothing(Game& /*game*/, Actor /*actor*/) {}
Hooks& hooks(Game& game) { return game.stage.hooks(game.character); }

const Subject plain = ticks("default hooks", nothing);

WideCases hook_cases() {
    const Subject collide = ticks("a collide hook", [](Game& g, Actor) {
        hooks(g).collide = [](Actor self, Context&, const Contact& contact) {
            if (contact.began && contact.normal.x != 0) self.steer(contact.normal);
        };
    });
    const Subject own = ticks("a collide hook of each one's own", [](Game&, Actor actor) {
        actor.hooks().collide = defaults::collide;
    });
    const Subject movement =
        ticks("a movement hook", [](Game& g, Actor) { hooks(g).movement = defaults::movement; });
    const Subject update = ticks("an update hook with data", [](Game& g, Actor) {
        hooks(g).update = [](Actor self, Context& ctx) {
            ++self.data<int>();
            defaults::update(self, ctx);
        };
    });
    const Subject frames = ticks("face and change_frame hooks", [](Game& g, Actor) {
        hooks(g).face = defaults::face;
        hooks(g).change_frame = defaults::change_frame;
    });
    return {{collide, plain, 1000, 3},
            {own, plain, 1000, 3},
            {movement, plain},
            {update, plain},
            {frames, plain}};
}

WideCases controller_cases() {
    const ForActor platformer = [](Game& g, Actor actor) {
        g.stage.control(actor.id(), Platformer{}, no_player);
    };
    const ForActor top_down = [](Game& g, Actor actor) {
        g.stage.control(actor.id(), TopDown{}, no_player);
    };
    const ForActor grid_walker = [](Game& g, Actor actor) {
        g.stage.control(actor.id(), GridWalker{}, no_player);
    };
    const ForActor played = [](Game& g, Actor actor) { g.stage.control(actor.id(), Platformer{}); };
    const ForActor handler = [](Game& g, Actor actor) {
        g.stage.on(actor.id(), "action", [](Actor self, Context&) { self.set_z_velocity(9); });
    };
    return {{ticks("Platformer", platformer, wander), plain},
            {ticks("TopDown", top_down, wander, roaming), plain},
            {ticks("GridWalker", grid_walker, wander, roaming), plain},
            {ticks("Platformer, all one player's", played), plain},
            {ticks("an input handler each", handler), plain}};
}

WideCases tick_cases() {
    const ForActor child = [](Game& g, Actor actor) {
        actor.add_child(g.ctx, g.stage.spawn({}), {.offset = {9, 2}, .mirrored = true});
    };
    const ForActor timer = [](Game& g, Actor actor) {
        actor.every(g.random.between(5, 30), [](Actor self, Context&) { ++self.data<int>(); });
    };
    const ForActor tween = [](Game&, Actor actor) {
        actor.tween({.ticks = 600, .ease = Ease::in_out},
                    [](Actor self, double alpha) { self.look().alpha = alpha; });
    };
    const ForStage change_states = [](Game& g) {
        for (const Actor actor : g.stage.tagged("walker"))
            actor.set("moving_left", !actor.is("moving_left"));
        g.stage.tick(g.ctx);
    };
    const ForActor hop = [](Game& g, Actor actor) {
        g.stage.tuning(g.character).z_gravity = 100;
        actor.set_z_velocity(200);
    };
    const ForActor follow = [](Game& g, Actor actor) {
        g.stage.camera().follow(actor.id());
        g.stage.camera().shake(3, 600);
    };
    const ForActor layered = [](Game& g, Actor actor) {
        actor.set_layer(g.random.between(0, 1));
        start_timer(g, actor);
    };
    return {{ticks("a mirrored child each", child), plain},
            {ticks("a repeating timer each", timer), plain},
            {ticks("a tween each", tween), plain},
            {ticks("another state and animation in each tick", nothing, change_states), plain},
            {ticks("in the air on z", hop), plain},
            {ticks("a camera that follows and shakes", follow), plain},
            {ticks("half on a paused layer", layered, [](Game& g) { g.stage.tick(g.ctx, {0}); }),
             plain}};
}

WideCases lookup_cases() {
    // A game asks for the same few again and again. A first call waits for memory instead.
    const auto lookup = [](std::string name, auto find, bool first_calls = false) {
        const auto call = [=](Game& g, std::size_t i) {
            g.total += find(g, first_calls ? i : i % 64);
        };
        return WideCase{each(std::move(name), from_a_map, call), plain, 10'000,
                        first_calls ? std::nullopt : std::optional(3.0)};
    };
    const auto named = [](Game& g, auto i) { return g.stage.named(g.names[i]).slot; };
    const auto object = [](Game& g, auto i) { return g.stage.map().object(g.names[i]).id.size(); };
    const Subject select = ticks("actors of a character and a layer", nothing, [](Game& g) {
        g.total += g.stage.actors({.character = g.character, .layer = 0}).size();
    });
    const Subject chase = ticks("tagged, reading data and setting thrust", nothing, [](Game& g) {
        for (const Actor actor : g.stage.tagged("walker"))
            actor.set_thrust(actor.data<Vec2>() - actor.position() / 100);
    });
    return {lookup("tagged with one match",
                   [](Game& g, auto) { return g.stage.tagged("boss").size(); }),
            lookup("named", named),
            lookup("named, each name once", named, true),
            lookup("spawned_from",
                   [](Game& g, auto i) { return g.stage.spawned_from(g.object_ids[i]).slot; }),
            lookup("map.object by name", object),
            lookup("map.object, each name once", object, true),
            lookup("map.object by id",
                   [](Game& g, auto i) { return g.stage.map().object(g.object_ids[i]).id.size(); }),
            lookup("map.objects_of with one match",
                   [](Game& g, auto) { return g.stage.map().objects_of("exit").size(); }),
            {select, plain},
            {chase, plain}};
}

WideCases spawn_cases() {
    const auto remove = [](Game& g, std::size_t i) { g.stage[g.ids[i]].remove(); };
    const Subject spawn =
        each("a plain spawn", walking, [](Game& g, auto) { g.stage.spawn(g.character, {}); });
    const Subject by_name = each("spawn by name, with data", walking, [](Game& g, auto i) {
        g.stage.spawn(g.ctx, "walker", {}).set_data(i);
    });
    const Subject objects{"spawn_objects", [](int size) {
                              const auto map = std::make_shared<const Map>(map_of_objects(size));
                              const auto game = std::make_shared<Game>();
                              return Job{[=] { spawn_from_map(*game, map); }, 1.0 * size};
                          }};
    const Subject start = each("starting a timer", with_timers,
                               [](Game& g, auto i) { start_timer(g, g.stage[g.ids[i]]); });
    const Subject cancel = each("cancelling a timer", with_timers,
                                [](Game& g, auto i) { g.stage.cancel(g.timers[i]); });
    const Subject removal = each("removing a plain actor", walking, remove);
    return {{spawn, plain, 10'000},
            {by_name, spawn, 10'000},
            {objects, spawn, 1000, {}, 8},
            {cancel, start, 10'000, 4},
            {each("removing a controlled actor", controlled, remove), removal, 10'000, 4},
            {each("removing an actor with a timer", with_timers, remove), removal, 10'000, 4},
            {each("removing a named actor", from_a_map, remove), removal, 10'000, 4}};
}

const WideTopic hook_topic("actors' hooks", hook_cases);
const WideTopic controller_topic("actors' controllers", controller_cases);
const WideTopic tick_topic("actors' ticks", tick_cases);
const WideTopic lookup_topic("actors' lookups", lookup_cases);
const WideTopic spawn_topic("actors coming and going", spawn_cases);

} // namespace
} // namespace troupe::bench::actors
