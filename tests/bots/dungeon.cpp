#include "bots/search.hpp"

#include "dungeon/keep.hpp"

namespace troupe::bots {
namespace {

bool has_opened(Context& ctx, const std::string& room, const std::string& thing) {
    const auto map = ctx.assets().map("keep.ldtk", room);
    return ctx.saves().has("opened." + map->objects_of(thing).at(0)->id);
}

std::optional<Vec2> place_of(const Stage& stage, const std::string& character) {
    for (const ActorView actor : stage.actors()) {
        if (actor.character()->name == character) return actor.box().center();
    }
    return {};
}

// Both chests, and then the king and what he drops.
Verdict judge_dungeon(Scenes& scenes, Context& ctx) {
    using namespace keep;
    const Room& room = *scenes.find<Room>();
    if (room.party.hearts <= 0) return {};
    if (room.won) return {.won = true};
    const Stage& stage = room.stage;
    const ActorView hero = *stage.tagged("hero").begin();
    const int chests =
        has_opened(ctx, "Cellar", "chest") ? 1 + has_opened(ctx, "Chasm", "chest") : 0;
    const std::string wanted = std::array{"Cellar", "Chasm", "Throne"}.at(chests);
    const Vec2 origin = to_rect(stage.map().level.area).corner();
    const Vec2 at = hero.box().center();
    Vec2 goal = to_rect(ctx.assets().map("keep.ldtk", wanted)->level.area).center() - origin;

    double score = chests * 1e4 + room.party.hearts * 100;
    Vec2 crate;
    int blows = 0;
    if (room.party.room == wanted) {
        score += 1000;
        for (const char* prize : {"chest", "king", "crown"})
            goal = place_of(stage, prize).value_or(goal);
        for (const ActorView monster : stage.tagged("monster"))
            blows += monster.character()->name == "king" ? monster.data<Monster>().health : 0;
        score += place_of(stage, "king") ? -60 * blows : 0;
        if (const auto plate = place_of(stage, "plate")) {
            crate = *place_of(stage, "crate");
            const double left = std::max(length(crate - *plate) - 6, 0.0);
            score -= 8 * left;
            if (left > 0) goal = crate;
        }
    }
    score -= length(goal - at);
    if (scenes.find<Dialogue>() != nullptr) return forced(ctx, score, tapping(ctx, "action"));
    if (stage.ticks() == 0 || !to_rect(stage.map().bounds).contains(at))
        return forced(ctx, score, {});

    Verdict verdict{score,
                    Hasher()
                        .add(room.party.room, room.party.hearts, chests, blows, rounded(at / 6),
                             rounded(crate / 6), hero.z() > 0, hero.children().size(),
                             ctx.saves().get("keys", 0))
                        .value(),
                    {{{"action"}, 12}}};
    for (const char* way : {"left", "right", "up", "down"}) {
        verdict.moves.push_back({{way}});
        verdict.moves.push_back({{way, "action"}, 12});
        if (room.party.room == "Chasm") verdict.moves.push_back({{way, "jump"}, 28});
    }
    return verdict;
}

} // namespace

Bot dungeon_bot() {
    return bot_for<keep::Title>("Finds both keys and wins back the crown.", {}, judge_dungeon);
}

} // namespace troupe::bots
