#include "bots/search.hpp"

#include "platformer/showtime.hpp"

namespace troupe::bots {
namespace {

// Every level's tent is far to the right.
Verdict judge_platformer(Scenes& scenes, Context& ctx) {
    using namespace showtime;
    const Level& level = *scenes.find<Level>();
    if (level.tour.lives < Tour{}.lives) return {};
    if (scenes.find<Ending>() != nullptr) return {.won = true};
    const ActorView hero = level.stage[level.hero_id];
    const double score = level.tour.level * 1e5 + hero.position().x + 4 * level.tour.coins -
                         static_cast<double>(level.stage.ticks()) / 16;
    if (hero.is("cheering") || level.stage.ticks() == 0)
        return forced(ctx, score + (hero.is("cheering") ? 1e4 : 0), {});

    // Lifts, crushers, crates and beetles make the same place another at another time.
    const World& world = level.stage.world();
    Hasher place;
    place.add(level.tour.level, rounded(hero.position() / 8), hero.velocity().y < 0,
              ctx.input().held("jump"));
    for (const BodyId id : world.bodies_near({hero.position(), 160}, world.solid()))
        place.add(rounded(world[id].position() / 8), rounded(normalized(world[id].moved())));
    const bool hunted = !world.bodies_near({hero.position(), 40}, world.find_tag("enemy")).empty();
    if (hunted) place.add(level.stage.ticks() / 16 % 4);
    Verdict verdict{score, place.value(), {{{}, 16}, {{}, 48}, {{"jump"}}}};
    for (const char* way : {"left", "right"}) {
        verdict.moves.push_back({{way}});
        verdict.moves.push_back({{way, "jump"}});
    }
    return verdict;
}

} // namespace

Bot platformer_bot() {
    return bot_for<showtime::Title>("Wins all three levels.", {}, judge_platformer);
}

} // namespace troupe::bots
