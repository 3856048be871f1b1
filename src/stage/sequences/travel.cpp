// The steps that take an actor or the camera to a place.
#include <troupe/stage/sequence.hpp>

#include "stage/state.hpp"

#include <troupe/world/paths.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

using namespace detail;

namespace {

/// The world's own fineness.
constexpr double one_unit = 1.0 / 4096;

// As an actor stands on a point of the map.
Vec2 feet_of(const Stage& stage, Rect box) {
    if (is_isometric(state_of(stage).projection)) return box.center();
    return {box.center().x, box.bottom()};
}

/// A box around the place, which for a point has no size. Empty for an actor that has gone.
std::optional<Rect> box_at(const Stage& stage, const Sequence::Where& where) {
    if (!where.actor && where.name.empty()) return Rect{where.at.x, where.at.y, 0, 0};
    const ActorId id = where.actor ? *where.actor : stage.find_named(where.name);
    if (const auto actor = stage.find(id)) return actor->box();
    if (where.actor) return {};
    return ground_under(state_of(stage).projection, stage.map().object(where.name).outline());
}

std::uint64_t digest_of_level(const Stage& stage) {
    return Hasher().add(stage.map().level.id).value();
}

/// Whether the actor has gone to another room since it set out, where its goal means nothing.
bool has_changed_room(const StepTurn& turn) {
    return turn.memory.level != digest_of_level(turn.stage);
}

/// Notes the position that puts the actor's feet there. False if there is nowhere to go.
bool set_out(StepTurn& turn, Actor actor, const Sequence::Where& where) {
    const auto place = box_at(turn.stage, where);
    if (!place) return false;
    turn.memory.level = digest_of_level(turn.stage);
    turn.memory.from = actor.position();
    turn.memory.to =
        actor.position() + feet_of(turn.stage, *place) - feet_of(turn.stage, actor.box());
    return true;
}

Vec2 part_way(const StepTurn& turn, std::int64_t ticks, int length, Ease ease) {
    if (ticks >= length) return turn.memory.to;
    const Tween share{.ticks = length, .ease = ease, .elapsed = static_cast<int>(ticks)};
    return turn.memory.from + (turn.memory.to - turn.memory.from) * share.value();
}

/// One turn of a walk. Its memory has the goal, the nearest that it has been, and the ticks since.
class Walk {
public:
    Walk(StepTurn& turn, Actor actor)
        : turn_(turn), memory_(turn.memory), stage_(turn.stage), actor_(actor),
          speed_(stage_.tuning(actor.character_id()).speed),
          grid_walker_(stage_.find_controller<GridWalkerController>(actor.id())),
          sideways_(speed_.y <= 0 ||
                    stage_.find_controller<PlatformerController>(actor.id()) != nullptr) {}

    bool begin(const Sequence::Where& where) {
        if (speed_.x <= 0 || actor_.is_prop()) {
            throw Error(label_of(stage_, actor_.id()) +
                        " cannot walk, since it has no speed or is a prop; use move_to");
        }
        if (!set_out(turn_, actor_, where)) return false;
        if (grid_walker_ != nullptr) plan_cells(box_at(stage_, where)->center());
        memory_.best = length(gap());
        return true;
    }

    int take_turn() {
        if (has_changed_room(turn_)) {
            memory_.to = actor_.position();
            return arrive();
        }
        if (turn_.skipping) {
            // It still counts the time that it would take, so that other branches keep their order.
            if (std::exchange(memory_.count, -1) < 0) return arrive();
            const double ticks = std::ceil(length(gap()) / (speed_.x * turn_.ctx.dt()));
            return ticks >= 1 ? rounded(ticks) : arrive();
        }
        const double distance = length(gap());
        if (distance < one_unit || (memory_.ending && distance < 2)) return arrive();
        const bool gains =
            grid_walker_ != nullptr ? actor_.moved() != Vec2{} : distance < memory_.best - one_unit;
        memory_.best = std::min(memory_.best, distance);
        memory_.count = gains ? 0 : memory_.count + 1;
        if (memory_.count > turn_.ctx.rate()) return arrive();
        if (grid_walker_ == nullptr) steer();
        return 1;
    }

private:
    Vec2 gap() const {
        const Vec2 all = memory_.to - actor_.position();
        return {all.x, sideways_ ? 0 : all.y};
    }

    void plan_cells(Vec2 place) {
        const World& world = stage_.world();
        const Point goal = world.cell_of(place);
        const Point start = grid_walker_->cell().value_or(world.cell_of(actor_.box().center()));
        grid_walker_->follow(find_path(world, start, goal));
        memory_.to = actor_.position() + world.lattice().center_of(goal) - actor_.box().center();
    }

    void steer() {
        Vec2 leg = gap();
        const auto* top_down = stage_.find_controller<TopDownController>(actor_.id());
        if (top_down != nullptr && !top_down->settings.diagonals && std::abs(leg.x) >= one_unit)
            leg.y = 0;
        const Vec2 way = normalized(leg);
        state_of(stage_).suspensions.walk(actor_.id().slot, turn_.sequence, way);
        actor_.steer(way);
        // The last stride is cut to fit.
        const double dt = turn_.ctx.dt();
        const bool last = length({leg.x / speed_.x, sideways_ ? 0 : leg.y / speed_.y}) <= dt;
        if (last) actor_.set_thrust({leg.x / dt, sideways_ ? actor_.thrust().y : leg.y / dt});
        memory_.ending = last && leg == gap();
    }

    int arrive() {
        state_of(stage_).suspensions.walk(actor_.id().slot, turn_.sequence, {});
        const Vec2 rest = gap();
        if (length(rest) >= 2) face_along(rest);
        if (grid_walker_ != nullptr) grid_walker_->follow({});
        if (length(rest) >= one_unit) actor_.teleport(sideways_ ? along_ground() : memory_.to);
        actor_.set_thrust({0, sideways_ ? actor_.thrust().y : 0});
        actor_.steer({});
        return 0;
    }

    // As it would have come to face by walking.
    void face_along(Vec2 way) const {
        if (record_of(actor_).has(fixed_facing)) return;
        const Vec2 seen = offset_on_screen(state_of(stage_).projection, way);
        const auto* top_down = stage_.find_controller<TopDownController>(actor_.id());
        const bool y_last = top_down != nullptr && !top_down->settings.diagonals && seen.y != 0;
        if (y_last || std::abs(seen.y) > std::abs(seen.x))
            return actor_.face(seen.y < 0 ? state::face_up : state::face_down);
        actor_.face(seen.x < 0 ? state::face_left : state::face_right);
    }

    // Where walking would take it, up slopes and down steps. If a wall is in the way, the goal
    // itself.
    Vec2 along_ground() const {
        const double distance = gap().x;
        // A platformer brings its gravity with its first tick.
        const bool falls = has_gravity(stage_) ||
                           stage_.find_controller<PlatformerController>(actor_.id()) != nullptr;
        if (actor_.gravity_scale() == 0 || !falls) return actor_.position() + gap();
        const int strides = static_cast<int>(std::ceil(std::abs(distance)));
        const Rect start = actor_.box();
        Rect box = start;
        for (int i = 1; i <= strides; ++i) {
            box.x = start.x + distance * i / strides;
            const auto floor = stage_.world().cast_box(box.moved({0, -1.125}), {0, 1024},
                                                       actor_.solid(), actor_.id());
            if (floor && floor->normal == Vec2{}) return memory_.to;
            if (floor) box.y = floor->at.y;
        }
        return actor_.position() + box.corner() - start.corner();
    }

    StepTurn& turn_;
    StepMemory& memory_;
    Stage& stage_;
    Actor actor_;
    Vec3 speed_;
    GridWalkerController* grid_walker_;
    bool sideways_;
};

} // namespace

Sequence& Sequence::walk_to(const Who& who, const Where& where) {
    const auto step = [who, where](StepTurn& turn) {
        const auto actor = who.find(turn);
        if (!actor) return 0;
        Walk walk(turn, *actor);
        return turn.ticks > 0 || walk.begin(where) ? walk.take_turn() : 0;
    };
    return add("walk_to", step, who, where);
}

Sequence& Sequence::move_to(const Who& who, const Where& where, int ticks, Ease ease) {
    if (ticks < 0) throw Error("move_to: the ticks cannot be negative");
    const auto step = [who, where, ticks, ease](StepTurn& turn) {
        const auto actor = who.find(turn);
        if (!actor || (turn.ticks == 0 && !set_out(turn, *actor, where))) return 0;
        if (has_changed_room(turn)) return 0;
        // A prop makes its move in the next step, so it is sent one tick ahead.
        if (actor->is_prop() && !turn.skipping && turn.ticks < ticks) {
            actor->move_to(part_way(turn, turn.ticks + 1, ticks, ease));
            return 1;
        }
        const Vec2 place = part_way(turn, turn.ticks, ticks, ease);
        if (length(place - actor->position()) >= one_unit) actor->teleport(place);
        if (actor->is_prop()) actor->move_to(place); // in place of any move that is pending
        actor->set_velocity({});
        return turn.ticks_to_next_turn(ticks);
    };
    return add("move_to", step, who, where, ticks, ease);
}

Sequence& Sequence::pan_to(const Where& where, int ticks) {
    if (ticks < 0) throw Error("pan_to: the ticks cannot be negative");
    const auto step = [where, ticks](StepTurn& turn) {
        if (turn.ticks == 0) {
            const auto place = box_at(turn.stage, where);
            if (!place) return 0;
            const Size size = turn.ctx.size();
            turn.memory.from = turn.stage.to_world({size.width / 2, size.height / 2}, size);
            turn.memory.to = place->center();
        }
        const Vec2 center = part_way(turn, turn.ticks, ticks, Ease::in_out);
        Camera& camera = turn.stage.camera();
        turn.skipping || ticks == 0 ? camera.look_at(center) : camera.pan_to(center);
        return turn.ticks_to_next_turn(ticks);
    };
    return add("pan_to", step, where, ticks);
}

} // namespace troupe
