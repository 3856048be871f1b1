// A world of rooms, beside a bare stage.
#include "wide/wide.hpp"

#include <troupe/stage/rooms.hpp>

namespace troupe::bench {
namespace {

/// 64 rooms in a row, each with that many crates. The first has a hero.
class RowOfRooms final : public Loader {
public:
    explicit RowOfRooms(int crates) : crates_(crates) {}

    bool exists(const std::string& name) override {
        return name == "hero.character.json" || name == "crate.character.json";
    }
    std::vector<LevelInfo> levels(const std::string& /*name*/) override {
        std::vector<LevelInfo> all(64);
        for (int i = 0; LevelInfo & level : all) {
            level = {.name = std::to_string(i),
                     .id = std::to_string(i),
                     .area = {2048 * i, 0, 2048, 2048}};
            ++i;
        }
        return all;
    }
    Map map(const std::string& name, const std::string& level) override {
        Map made = Map::blank({128, 128});
        made.level = levels(name).at(level.empty() ? 0 : std::stoul(level));
        Layer& things = made.layers.emplace_back(Layer{.kind = Layer::Kind::objects});
        for (int i = 0; i < crates_; ++i) {
            things.objects.push_back({.id = std::to_string(i),
                                      .type = i == 0 ? "hero" : "crate",
                                      .at = to_vec(Point{i % 100 * 20, i / 100 * 20})});
        }
        return made;
    }
    Character character(const std::string& name) override {
        return {.name = name.substr(0, name.find('.')), .box = Rect{0, 0, 8, 8}};
    }
    Sprite sprite(const std::string& /*name*/) override { return {}; }
    Sound sound(const std::string& /*name*/) override { return {}; }
    std::string bytes(const std::string& /*name*/) override { return {}; }
    JsonValue json(const std::string& /*name*/) override { return {}; }
    std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
    const std::vector<SourceFile>& sources() const override { return sources_; }

private:
    int crates_;
    std::vector<SourceFile> sources_;
};

/// Each room has been visited.
struct Tour {
    explicit Tour(int crates)
        : ctx({.assets = std::make_shared<Assets>(std::make_unique<RowOfRooms>(crates))}),
          rooms(ctx, "row", {.transition_ticks = 0}), spare(rooms) {
        while (room < 63) go_on();
    }
    void go_on() {
        rooms.go(ctx, {std::to_string(++room % 64)});
        rooms.tick(ctx);
    }

    Context ctx;
    Rooms rooms;
    Rooms spare;
    int room = 0;
};

Subject toured(std::string name, void (*call)(Tour&)) {
    return {std::move(name), [=](int size) {
                return Job{[call, tour = std::make_shared<Tour>(size)] { call(*tour); }};
            }};
}

/// The crates have controllers, and no player.
Job asking_for_the_hero(int crates) {
    const auto tour = std::make_shared<Tour>(crates);
    Stage& stage = tour->rooms.stage();
    const ActorId hero = tour->rooms.hero();
    for (const Actor actor : stage.actors())
        stage.control(actor.id(), TopDown{}, actor.id() == hero ? 0 : no_player);
    return {[tour] { tour->rooms.hero(); }};
}

/// The crates have gone, and their objects remain.
Job ticking_among_objects(int crates) {
    const auto tour = std::make_shared<Tour>(crates);
    for (const Actor actor : tour->rooms.stage().actors()) {
        if (actor.id() != tour->rooms.hero()) actor.remove();
    }
    return {[tour] { tour->rooms.tick(tour->ctx); }};
}

/// After a change to the same room, in which each keeps its id.
Job asking_for_new_ids(int crates) {
    const auto tour = std::make_shared<Tour>(crates);
    tour->rooms.go(tour->ctx, {});
    tour->rooms.tick(tour->ctx);
    return {[tour, ids = tour->rooms.stage().world().bodies()] {
                for (const ActorId id : ids) tour->rooms.new_id(id);
            },
            1.0 * crates};
}

WideCase among_many(std::string name, Job (*make)(int crates)) {
    return {{std::move(name), make}, {"the same among 10", [=](int) { return make(10); }}, 300};
}

WideCases rooms_cases() {
    const Subject tick = toured("a stage's tick", [](Tour& t) { t.rooms.stage().tick(t.ctx); });
    const Subject copy =
        toured("a copy of a stage", [](Tour& t) { t.spare.stage() = t.rooms.stage(); });
    return {{toured("a tick of rooms", [](Tour& t) { t.rooms.tick(t.ctx); }), tick, 100, 1.5},
            {toured("a copy of 64 kept rooms", [](Tour& t) { t.spare = t.rooms; }), copy, 100, 1.5},
            {toured("a change of room", [](Tour& t) { t.go_on(); }), tick, 100},
            {toured("has_visited", [](Tour& t) { t.rooms.has_visited("cellar"); }), tick, 100},
            among_many("rooms.hero among controlled actors", asking_for_the_hero),
            among_many("a tick of rooms among objects", ticking_among_objects),
            among_many("new_id", asking_for_new_ids)};
}

const WideTopic rooms_topic("rooms", rooms_cases);

} // namespace
} // namespace troupe::bench
