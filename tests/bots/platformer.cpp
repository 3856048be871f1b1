#include "bots/search.hpp"

#include "platformer/showtime.hpp"

namespace troupe::bots {
namespace {

/// The way through a room of the grotto, in cells.
struct Route {
    std::string room;
    std::vector<Vec2> cells;
};

const std::vector<Route> routes{
    {"mouth", {{0, 8}, {20, 8}, {20, 13}}},
    {"cave", {{4, -1}, {4, 11}, {21, 11}, {21, 5}, {33, 5}, {33, 11}, {41, 11}}},
    {"lake",
     {{-1, 5}, {8, 5}, {14, 11}, {18, 11}, {19, 7}, {23, 7}, {24, 11}, {29, 11}, {31, 5}, {37, 5}}},
    {"shaft", {{-1, 26}, {8, 26}, {8, 20}, {16, 20}, {16, 12}, {3, 12}, {3, 5}, {21, 5}}},
    {"throne", {{-1, 7}, {21, 7}}},
    {"dawn", {{-1, 7}, {21, 7}}}};

/// How far along the route its nearest point is, less the distance to that.
double progress(const Route& route, Vec2 place) {
    double nearest = 1e9;
    double result = 0;
    double before = 0;
    for (std::size_t i = 1; i < route.cells.size(); ++i) {
        const Vec2 from = route.cells[i - 1] * 16 + Vec2{8, 8};
        const Vec2 leg = (route.cells[i] - route.cells[i - 1]) * 16;
        const double along = std::clamp(dot(place - from, normalized(leg)), 0.0, length(leg));
        if (const double away = length(from + normalized(leg) * along - place); away < nearest) {
            nearest = away;
            result = before + along - away / 2;
        }
        before += length(leg);
    }
    return result;
}

/// Stays near the middle until the king is dizzy, and then makes for his back.
double progress_against(const ActorView& king, Vec2 place) {
    const Vec2 goal = king.is("dizzy") ? king.box().center() - Vec2{0, 28} : Vec2{160, 120};
    return -2000.0 * king.data<showtime::King>().hearts + 7000 - length(goal - place) / 2 +
           (king.is("dizzy") ? 100 : 0);
}

/// In the first three levels, the tent is far to the right, and each crate belongs at the next
/// wall.
double progress_rightward(const Stage& stage, double x) {
    for (const ActorView crate : stage.tagged("wall")) {
        if (crate.character()->name == "crate" && !crate.would_stop(Side::right, 20))
            x = std::min(x, 2 * crate.position().x - x);
    }
    return x;
}

Verdict judge_platformer(Scenes& scenes, Context& ctx) {
    using namespace showtime;
    const Level& level = *scenes.find<Level>();
    if (level.tour.lives < Tour{}.lives) return {};
    if (scenes.find<Ending>() != nullptr) return {.won = true};
    const Stage& stage = level.rooms.stage();
    const ActorView hero = stage[level.rooms.hero()];
    const auto ticks = static_cast<double>(stage.ticks());
    const auto route = std::ranges::find(routes, level.rooms.room().name, &Route::room);
    const bool in_grotto = route != routes.end();
    const ActorId king = stage.find_named("king");

    double score = level.tour.level * 1e6 + 4 * level.tour.coins;
    if (in_grotto) score += 2e4 * static_cast<double>(route - routes.begin());
    if (king) {
        score += progress_against(stage[king], hero.box().center()) + ticks / 2;
    } else {
        score += 1e4 +
                 (in_grotto ? progress(*route, hero.box().center())
                            : progress_rightward(stage, hero.position().x)) -
                 ticks / 16;
    }
    if (scenes.find<Dialogue>() != nullptr)
        return forced(ctx, score, ctx.tick() % 64 < 8 ? Move{{"jump"}} : Move{});
    if (hero.is("cheering") || stage.ticks() == 0)
        return forced(ctx, score + (hero.is("cheering") ? 1e4 : 0), {});

    // Lifts, crushers, crates and beetles make the same place another at another time.
    const World& world = stage.world();
    Hasher place;
    place.add(level.tour.level, level.rooms.room().name, rounded(hero.position() / 8),
              hero.velocity().y < 0, ctx.input().held("jump"));
    for (const BodyId id : world.bodies_near({hero.position(), 160}, world.solid()))
        place.add(rounded(world[id].position() / 8), rounded(normalized(world[id].moved())));
    const bool hunted = !world.bodies_near({hero.position(), 40}, world.find_tag("enemy")).empty();
    if (hunted) place.add(stage.ticks() / 16 % 4);
    if (king) place.add(stage.ticks() / 8, stage[king].data<King>().hearts);
    if (in_grotto && route->room == "throne") place.add(stage.ticks() / 48);
    Verdict verdict{score, place.value(), {{{}, 16}, {{"jump"}}}};
    if (!king) verdict.moves.push_back({{}, 48});
    if (in_grotto && !king) verdict.moves.insert(verdict.moves.end(), {{{"up"}}, {{"down"}}});
    for (const char* way : {"left", "right"}) {
        verdict.moves.push_back({{way}});
        verdict.moves.push_back({{way, "jump"}});
        if (hero.is("swimming")) verdict.moves.push_back({{way, "down"}});
    }
    return verdict;
}

} // namespace

Bot platformer_bot() {
    return bot_for<showtime::Title>("Wins all four levels.", {}, judge_platformer);
}

} // namespace troupe::bots
