// The stage's calls for controllers and input.
#include "stage/state.hpp"

#include <cmath>

namespace troupe {

using namespace detail;

namespace {

int checked_player(int player) {
    if (player < no_player || player > 255)
        throw Error("control: player: must be from 0 to 255, or no_player");
    return player;
}

Slot controlled_slot(const Stage& stage, ActorId actor) {
    if (state_of(stage).controllers.find(stage[actor].id()) == nullptr) {
        throw Error(label_of(stage, actor) + " has no controller; give it one with stage.control");
    }
    return actor.slot;
}

} // namespace

void Stage::control(ActorId actor, const Control& control, int player) {
    if (const auto* platformer = std::get_if<Platformer>(&control)) {
        this->control(actor, PlatformerController(*platformer), player);
    } else if (const auto* top_down = std::get_if<TopDown>(&control)) {
        this->control(actor, TopDownController(*top_down), player);
    } else if (const auto* walker = std::get_if<GridWalker>(&control)) {
        this->control(actor, GridWalkerController(*walker), player);
    } else {
        set_controller(actor, {}, player);
    }
}

void Stage::set_controller(ActorId actor, AnyController controller, int player) {
    const Actor subject = (*this)[actor];
    checked_player(player);
    if (state_->controllers.erase(actor.slot)) {
        subject.set(state::moving | state::airborne | state::rising, false);
        for (const std::string_view name : state::of_moves) {
            if (name != "launched") subject.set(name, false);
        }
    }
    if (controller.value.has_value()) state_->controllers.set(actor, std::move(controller), player);
}

const AnyValue* Stage::stored_controller(ActorId actor) const {
    return contains(actor) ? state_->controllers.find(actor) : nullptr;
}

void Stage::refuse_controller(ActorId actor, const std::type_info& wanted) const {
    controlled_slot(*this, actor);
    throw Error("the controller of " + label_of(*this, actor) + " is a " +
                name_of(stored_controller(actor)->described().type()) + ", not a " +
                name_of(wanted));
}

void Stage::set_intent(ActorId actor, const Intent& intent) {
    for (const Vec2 way : {intent.way, intent.stick.value_or(Vec2{}), intent.aim}) {
        if (!std::isfinite(way.x) || !std::isfinite(way.y))
            throw Error("set_intent: a direction must be finite");
    }
    state_->controllers.set_intent(controlled_slot(*this, actor), intent);
}

void Stage::set_player(ActorId actor, int player) {
    state_->controllers.set_player(controlled_slot(*this, actor), checked_player(player));
}

bool Stage::did(ActorId actor, Moments moments) const {
    return contains(actor) && state_->controllers.moments(actor).any(moments);
}

bool Stage::reserve_cells(ActorId actor, std::span<const Point> cells) {
    return state_->controllers.reserve(controlled_slot(*this, actor), cells);
}

ActorId Stage::reserved_by(Point cell) const { return state_->controllers.reserved_by(cell); }

double Stage::require_gravity() {
    if (state_->own_gravity) return *state_->own_gravity;
    if (const auto* gravity = world_.find_force<Gravity>()) return gravity->pull.y;
    if (world_.find_force<DefaultGravity>() == nullptr) world_.add_force(DefaultGravity{});
    return DefaultGravity{}.pull.y;
}

void Stage::use_own_gravity(double pull) {
    if (!(std::abs(pull) <= 1e7))
        throw Error("use_own_gravity: the pull is at most 10,000,000 px/s²");
    state_->own_gravity = pull;
    world_.remove_forces<DefaultGravity>();
}

void Stage::on(ActorId actor, std::string action, void (*pressed)(Actor, Context&),
               void (*released)(Actor, Context&), int player) {
    state_->handlers.add({(*this)[actor].id(), std::move(action), player, pressed, released});
}

} // namespace troupe
