#pragma once

#include <troupe/core/shared_vector.hpp>
#include <troupe/gfx/transition.hpp>
#include <troupe/stage/stage.hpp>

#include <map>

namespace troupe {

class Rooms;

/// A way into a room. It can be saved.
struct Entrance {
    /// A level's name or id. Empty for the present one, or at the start for the heroes' own.
    std::string room{};
    /// The name or id of an object there.
    std::string door{};
    /// Where the middle of a hero's box goes, if there is no such door. With neither, heroes keep
    /// their place in the world if the room lies there, as on stairs. Otherwise they come in where
    /// the room has a hero of its own, or else in its middle.
    std::optional<Vec2> at{};

    bool operator==(const Entrance&) const = default;

    TROUPE_FIELDS(room, door, at)
};

struct RoomsDef {
    Entrance start{};
    /// For each new stage, once its objects are spawned and before anybody comes in: the place for
    /// forces, hooks and sorting. The objects of characters that it adds are spawned after it.
    void (*set_up)(Stage&, Context&) = nullptr;
    /// Each time that the party has come in, also at the start: the place for music and saves.
    void (*on_enter)(Rooms&, Context&) = nullptr;
    /// A room stays as it was left, and stands still meanwhile. Otherwise it is made anew.
    bool keep = true;

    Transition at_edges{.kind = Transition::Kind::slide};
    /// Also for `go`.
    Transition at_doors{};
    /// Of either. 0 cuts.
    int transition_ticks = 30;

    /// The classes of the map's objects, in any letter case. A hero is also any object whose
    /// character has a control for a player.
    std::string hero_class = "hero";
    std::string door_class = "door";
    /// One who jumps up into a room rises at least this far, to clear its floor. Without it, two
    /// and a half cells.
    std::optional<double> hop{};

    TROUPE_FIELDS(start, keep, at_edges, at_doors, transition_ticks, hero_class, door_class, hop)
};

/// Walks the levels of an LDtk project or a Tiled world, with a stage for each. When a hero crosses
/// an edge or enters a door, the whole party goes to the next room. It copies like a value, and
/// copies share the rooms that have been left.
class Rooms {
public:
    Rooms(Context& ctx, std::string file, RoomsDef def = {});

    /// Its fields can be changed at any time.
    RoomsDef& settings() { return def_; }

    /// Ticks the present room, and gives true; or else only moves a transition on. A hook reaches
    /// this value as `ctx.game<Rooms>()`.
    bool tick(Context& ctx);
    void draw(Canvas& canvas, double slice = 1, const DrawFilter& filter = {}) const;

    /// The present room. It is the same object in every room, but the ids of actors are not: one
    /// from another room names nobody here.
    Stage& stage() { return stage_; }
    const Stage& stage() const { return stage_; }
    const LevelInfo& room() const { return stage_.map().level; }
    /// How the party came in. As `RoomsDef::start`, it continues a game from there.
    const Entrance& entrance() const { return entrance_; }
    /// By its name or id.
    bool has_visited(std::string_view room_name) const;

    // The party is the heroes and their companions. Whoever a player controls is a hero.

    /// Nobody, if that player has none.
    ActorId hero(int player = 0) const;
    /// Takes it along from now on: as a companion, or as that player's hero if it has no
    /// controller.
    void join(ActorId actor, int player = no_player);
    /// A companion stays in this room.
    void part_from(ActorId actor);
    /// The id that an actor has now, from the one that it had before the last change of room.
    /// Nobody, if it stayed behind.
    ActorId new_id(ActorId old) const;
    /// An actor of that character, at the entrance.
    Actor spawn(Context& ctx, const std::string& character_name);
    /// Teleports it there, or to the nearest place where it fits.
    void put_at_entrance(ActorId actor);
    /// Whether it has left the room where no other lies, as by a fall.
    bool is_outside(ActorId actor) const;

    /// Takes the party there in the next tick, so a hook may call it. Refuses an unknown room or
    /// door, giving the nearest name.
    void go(Context& ctx, Entrance to);
    /// That room is made anew when it is next entered, also by `go` if it is the present one.
    void reset(Context& ctx, const std::string& room_name);
    void reset_all();

private:
    struct Member {
        ActorId actor;
        int player = no_player;

        TROUPE_FIELDS(actor, player)
    };
    /// A change of room that is due.
    struct Passage {
        Entrance to{};
        ActorId leader{};
        Point edge{}; // the way across it, or zero for a door

        TROUPE_FIELDS(to, leader, edge)
    };
    struct Visit {
        std::string name{};
        std::shared_ptr<const Stage> stage{}; // null unless it is kept
        std::uint64_t digest = 0;             // of that, which never changes

        TROUPE_FIELDS(name, digest)
    };
    using Visits = std::map<std::string, Visit, std::less<>>; // by the level's id

    std::shared_ptr<const Map> map_of(Context& ctx, const std::string& room_name) const;
    std::vector<Member> present_party() const;
    void find_exit(Context& ctx);
    void pass(Context& ctx, const Passage& passage);
    Stage make_room(Context& ctx, std::shared_ptr<const Map> map) const;
    void change_room(Context& ctx, std::shared_ptr<const Map> map);
    void arrive(const Passage& passage, Vec2 origin_before, std::optional<Vec2> place_before);
    void aim_cameras(const std::vector<ActorId>& framed);
    void set_new_ids(std::vector<std::pair<ActorId, ActorId>> ids);
    void note_entry(Context& ctx);
    template <class Change>
    void change_visits(Change change);

    Stage stage_; // first, since it may refuse to be replaced
    std::string file_;
    RoomsDef def_;
    Entrance entrance_;
    std::vector<Member> party_;
    std::vector<std::pair<ActorId, ActorId>> new_ids_;
    SharedVector<std::pair<ActorId, ActorId>> new_ids_by_slot_;
    std::optional<Passage> passage_;
    bool stale_ = false; // the present room has been reset
    std::shared_ptr<const Visits> visits_ = std::make_shared<const Visits>();
    SharedVector<std::string> visited_names_; // in order
    std::uint64_t visits_digest_ = 0;

    Transition transition_;
    Point edge_;         // of the last passage
    int ticks_left_ = 0; // of the transition
    int ticks_in_all_ = 0;
    std::shared_ptr<const Stage> left_behind_; // only to be drawn

    TROUPE_FIELDS(file_, def_, entrance_, party_, new_ids_, passage_, stale_, visits_digest_,
                  transition_, edge_, ticks_left_, ticks_in_all_, stage_)
};

} // namespace troupe
