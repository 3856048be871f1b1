#include "bots/search.hpp"

#include "dungeon/keep.hpp"

#include <cmath>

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

struct Leg {
    std::string_view room;
    int chests = 0; // that are open by then
    Vec2 goal;      // unless there is a prize in the room
};

constexpr std::array<Leg, 10> dungeon_route{{{"Gate", 0, {160, -16}},
                                             {"Hall", 0, {-16, 96}},
                                             {"Cellar", 0, {}},
                                             {"Cellar", 1, {336, 96}},
                                             {"Hall", 1, {336, 96}},
                                             {"Chasm", 1, {}},
                                             {"Chasm", 2, {-16, 96}},
                                             {"Hall", 2, {160, -16}},
                                             {"Crypt", 2, {480, -16}},
                                             {"Throne", 2, {}}}};

// The first slot, and a name for it.
Verdict begin_quest(Scenes& scenes, const Context& ctx) {
    if (scenes.find<keep::Naming>() != nullptr) return forced(ctx, 0, {{}, 36, "Zoé"});
    return forced(ctx, 0, tapping(ctx, "start"));
}

// Both chests, and then the king and what he drops.
Verdict judge_dungeon(Scenes& scenes, Context& ctx) {
    using namespace keep;
    if (scenes.find<Quest>() == nullptr) return begin_quest(scenes, ctx);
    const Quest& quest = *scenes.find<Quest>();
    const std::string& room = quest.rooms.room().name;
    if (quest.hearts <= 0) return {};
    if (quest.won) return {.won = true};
    const Stage& stage = quest.rooms.stage();
    const ActorView hero = *stage.tagged("hero").begin();
    const int chests =
        has_opened(ctx, "Cellar", "chest") ? 1 + has_opened(ctx, "Chasm", "chest") : 0;
    const auto leg = std::ranges::find_if(
        dungeon_route, [&](const Leg& each) { return each.room == room && each.chests == chests; });
    if (leg == dungeon_route.end()) return {};
    const Vec2 at = hero.box().center();
    Vec2 goal = leg->goal;

    double score = static_cast<double>(leg - dungeon_route.begin()) * 1e4 + quest.hearts * 100;
    Vec2 crate;
    int blows = 0;
    if (goal == Vec2{}) {
        for (const char* prize : {"chest", "king", "crown"})
            goal = place_of(stage, prize).value_or(goal);
        for (const ActorView monster : stage.tagged("monster")) {
            if (monster.character()->name != "king") continue;
            const auto* hurt = monster.find_data<Monster>();
            blows = rounded(monster.properties().number("health")) -
                    (hurt != nullptr ? hurt->wounds : 0);
        }
        score -= 60 * blows;
    }
    if (const auto plate = place_of(stage, "plate")) {
        crate = *place_of(stage, "crate");
        const Vec2 off = crate - *plate;
        const Vec2 left{std::max(std::abs(off.x) - 7, 0.0), std::max(std::abs(off.y) - 7, 0.0)};
        const bool in_vault = at.x < 96 && at.y < 134;
        score -= 20 * left.x + 8 * left.y + (left != Vec2{} ? 1000 : 0);
        if (left != Vec2{}) { // behind the crate
            goal = crate + (left.x > 0 ? Vec2{std::copysign(12.0, off.x), 0}
                                       : Vec2{0, std::copysign(10.0, off.y)});
        } else if (in_vault == (chests == 1)) { // through the gate
            goal = {56, 136};
            score -= 400;
        }
    }
    score -= length(goal - at);
    if (scenes.find<Conversation>() != nullptr) return forced(ctx, score, tapping(ctx, "action"));
    if (stage.ticks() == 0 || !to_rect(stage.map().bounds).contains(at))
        return forced(ctx, score, {{}, 16});

    Verdict verdict{score,
                    Hasher()
                        .add(room, quest.hearts, chests, blows, rounded(at / 6), rounded(crate / 6),
                             hero.z() > 0, hero.children().size(), ctx.saves().get("keys", 0),
                             length(goal - at) < 20 ? hero.facing() : Vec2{})
                        .value(),
                    {{{"action"}, 12}}};
    for (const char* way : {"left", "right", "up", "down"}) {
        verdict.moves.push_back({{way}});
        verdict.moves.push_back({{way, "action"}, 12});
        if (room == "Chasm") verdict.moves.push_back({{way, "jump"}, 28});
    }
    return verdict;
}

} // namespace

Bot dungeon_bot() {
    return bot_for<keep::Title>("Finds both keys and wins back the crown.", keep::settings(),
                                judge_dungeon);
}

} // namespace troupe::bots
