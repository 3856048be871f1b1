#include "bots/search.hpp"

#include "horde/horde.hpp"

namespace troupe::bots {
namespace {

// Toward loot, and more strongly away from enemies and the gloom.
Move walk(const horde::Arena& arena) {
    const World& world = arena.stage.world();
    Vec2 way;
    for (const auto& [tag, pull] : {std::pair("loot", 1.0), {"enemy", -2.0}}) {
        for (const BodyId id : world.bodies_near({arena.hero_at(), 70}, world.find_tag(tag))) {
            const Vec2 there = world[id].box().center() - arena.hero_at();
            way += there * (pull / (1 + dot(there, there)));
        }
    }
    if (const Vec2 out = arena.hero_at() - arena.gloom.value_or(Vec2{}); length(out) < 90)
        way += (out + Vec2{-out.y, out.x}) * (8 / (1 + dot(out, out)));
    way = normalized(way);
    Move move{{}, 20};
    if (std::abs(way.x) > 0.4) move.actions.emplace_back(way.x < 0 ? "left" : "right");
    if (std::abs(way.y) > 0.4) move.actions.emplace_back(way.y < 0 ? "up" : "down");
    return move;
}

Verdict judge_horde(Scenes& scenes, Context& ctx) {
    using namespace horde;
    const Arena& arena = *scenes.find<Arena>();
    if (arena.powers.health <= 0) return {};
    if (scenes.find<Ending>() != nullptr) return {.won = true};
    const double score = static_cast<double>(arena.stage.ticks()) + 60 * arena.powers.health;
    if (scenes.find<LevelUp>() != nullptr) return forced(ctx, score, tapping(ctx, "jump"));
    return {score, Hasher().add(ctx.tick(), arena.hero_at()).value(), {{{}, 20}, walk(arena)}};
}

} // namespace

Bot horde_bot() {
    return bot_for<horde::Title>("Lasts until dawn.", {.size = horde::screen}, judge_horde);
}

} // namespace troupe::bots
