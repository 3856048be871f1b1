// Calls whose cost must not follow the size of something that they have no business with. Each is
// timed beside itself at a small size, so the multiple should stay near 1.
#include "walking_stage.hpp"
#include "wide/wide.hpp"

#include "context/driver.hpp"

#include <troupe/input/text_edit.hpp>
#include <troupe/ui/interface.hpp>
#include <troupe/ui/rich_text.hpp>
#include <troupe/ui/scenes.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::bench::growth {
namespace {

struct Game {
    Context ctx;
    Stage stage;
    Stage spare;
    std::vector<ActorId> ids;
    Random random{7};
    std::size_t total = 0; // of what was read, so that the reading is not optimised away
};

WideCase beside_small(const std::string& name, int small, int size, Job (*make)(int size)) {
    return {{name, make},
            {"the same for " + std::to_string(small), [=](int) { return make(small); }},
            size,
            {},
            12};
}

int side_for(int count) { return static_cast<int>(std::sqrt(count)); }

/// In rows, that far apart.
std::shared_ptr<Game> standing(int count, const Character& as = walking_character(), int gap = 40) {
    const auto game = std::make_shared<Game>();
    const CharacterId character = game->stage.add_character(as);
    for (int i = 0, side = side_for(count); i < count; ++i) {
        const Vec2 at = to_vec(Point{i % side, i / side}) * gap;
        game->ids.push_back(game->stage.spawn(character, at).id());
    }
    return game;
}

void do_nothing(Actor /*actor*/, Context& /*ctx*/) {}

/// A hundred are left, at both ends of the slots.
std::shared_ptr<Game> after_a_crowd(int count) {
    auto game = standing(std::max(count, 100));
    for (const ActorId id : game->ids) {
        game->stage.control(id, TopDown{}, no_player);
        game->stage[id].look().alpha = 0.5;
        game->stage[id].after(100'000, do_nothing);
    }
    for (const ActorId id : std::span(game->ids).subspan(50, game->ids.size() - 100))
        game->stage[id].remove();
    return game;
}

Job ticking_survivors(int count) {
    return {[g = after_a_crowd(count)] { g->stage.tick(g->ctx); }};
}

Job ticking_after_forces(int count) {
    const auto g = standing(100);
    World& world = g->stage.world();
    for (int i = 0; i < count; ++i) world.remove_force(world.add_force(Gravity{}));
    return {[g] { g->stage.tick(g->ctx); }};
}

Job copying_after_timers(int count) {
    const auto g = standing(100);
    std::vector<TimerId> timers(static_cast<std::size_t>(count));
    for (TimerId& timer : timers) timer = g->stage[g->ids[0]].after(100'000, do_nothing);
    for (const TimerId timer : timers) g->stage.cancel(timer);
    g->stage.tick(g->ctx);
    return {[g] { g->spare = g->stage; }};
}

Job selecting_the_boss(int count) {
    const auto g = standing(count);
    const CharacterId boss = g->stage.add_character({.name = "boss"});
    g->stage.spawn({.character = boss, .layer = 3});
    const auto select = [=] {
        for (int i = 0; i < 50; ++i)
            g->total +=
                g->stage.actors({.character = boss}).size() + g->stage.actors({.layer = 3}).size();
    };
    return {select, 100};
}

Character fighter(int side, Rect box) {
    Sprite sprite{.size = {side, side}, .frames = {{Picture(Image({side, side}, white))}}};
    sprite.boxes = {{"hit", {{0, {side / 2, 4, side, 6}}}}, {"hurt", {{0, {0, 0, side, side}}}}};
    return {.name = "fighter", .sprite = std::make_shared<const Sprite>(sprite), .box = box};
}

Job hitting(const std::shared_ptr<Game>& g) {
    const auto ask = [g] {
        g->stage.tick(g->ctx);
        for (const ActorId id : g->ids) g->total += g->stage[id].hitting().size();
    };
    return {ask, static_cast<double>(g->ids.size())};
}

Job hitting_giants(int count) { return hitting(standing(count, fighter(96, {0, 0, 12, 14}), 150)); }
Job hitting_ghosts(int count) { return hitting(standing(count, fighter(16, {}))); }

Job hitting_links(int count) {
    const auto g = standing(count, fighter(16, {0, 0, 12, 14}));
    for (std::size_t i = 1; i < g->ids.size(); ++i)
        g->stage[g->ids[i - 1]].add_child(g->ctx, g->stage[g->ids[i]], {.offset = {10, 0}});
    return hitting(g);
}

Job adopting(int count) {
    const auto g = standing(count);
    for (const ActorId id : g->ids) {
        g->stage[id].after(60, do_nothing);
        g->stage.on(id, "jump", do_nothing);
    }
    const auto adopt = [g] {
        Stage other;
        g->spare = g->stage;
        for (const ActorId id : g->ids) other.adopt(g->spare[id], {});
    };
    return {adopt, 1.0 * count};
}

Job eating_the_nearest(int count) {
    const auto eat = [g = standing(count)] {
        World world = g->stage.world();
        while (const BodyId id = world.nearest({})) world.remove(id);
    };
    return {eat, 1.0 * count};
}

Job digging_between_copies(int cells) {
    const int side = side_for(cells);
    Map map = Map::blank({side, side});
    map.add_tileset("cave", Picture(Image({16, 16}, white)));
    map.add_layer("walls");
    const auto g = std::make_shared<Game>();
    g->stage = Stage(std::move(map));
    return {[=] {
        const Point cell{g->random.between(0, side - 1), g->random.between(0, side - 1)};
        g->stage.set_tile(0, cell, TileRef(g->stage.tile(0, cell) ? 0 : 1));
        g->spare = g->stage;
    }};
}

WideCases stage_cases() {
    return {beside_small("a tick of the 100 left of a crowd", 100, 10'000, ticking_survivors),
            beside_small("a tick after that many forces", 1, 1000, ticking_after_forces),
            beside_small("a copy after cancelling timers", 1, 10'000, copying_after_timers),
            beside_small("the one actor of a character or layer", 10, 1000, selecting_the_boss),
            beside_small("hitting, with large sprites", 30, 300, hitting_giants),
            beside_small("hitting, with no boxes", 30, 300, hitting_ghosts),
            beside_small("hitting, in a chain of children", 30, 300, hitting_links),
            beside_small("adopting, with timers and handlers", 30, 300, adopting),
            beside_small("nearest, and removing it", 100, 1000, eating_the_nearest),
            beside_small("set_tile and a copy", 10'000, 400'000, digging_between_copies)};
}

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

Job scrolling_credits(int lines) {
    const RichText text(Context(), markup(repeated("Art by [color=gold]the owl[/]\n", lines)));
    return {[text, image = Image({320, 180})]() mutable {
        Canvas canvas(image);
        text.draw(canvas, {0, -200});
    }};
}

struct Windows {
    int count = 0;
    Interface screen{};

    void tick(Context& ctx) {
        Ui ui = screen.begin(ctx);
        for (int i = 0; i < count; ++i) ui.window({}, [&] { ui.label("Owl"); });
    }
};

Job ticking_windows(int count) {
    return {[ctx = Context(), windows = Windows{count}]() mutable {
                detail::ContextDriver::tick(ctx, windows, {});
            },
            1.0 * count};
}

struct Blank {
    static void tick(Context& /*ctx*/) {}
    static void draw(Canvas& /*canvas*/) {}
};

Job pushing_scenes(int count) {
    return {[count, ctx = Context()]() mutable {
                Scenes stack;
                for (int i = 0; i < count; ++i) stack.push<Blank>();
                ctx.tick_part(stack);
            },
            1.0 * count};
}

Job pasting_flags(int count) {
    return {[flags = repeated("🇫🇷", count)] { TextEdit(10'000, flags).insert("a"); }, 1.0 * count};
}

WideCases screen_cases() {
    return {beside_small("a screen of a rich text's lines", 50, 300, scrolling_credits),
            beside_small("one of an interface's windows", 10, 100, ticking_windows),
            beside_small("one of a tick's changes of scene", 30, 300, pushing_scenes),
            beside_small("one of the flags in a text field", 30, 300, pasting_flags)};
}

const WideTopic stage_growth_topic("growth on the stage", stage_cases);
const WideTopic screen_growth_topic("growth on the screen", screen_cases);

} // namespace
} // namespace troupe::bench::growth
