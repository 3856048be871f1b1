#include "stage/rooms/arrival.hpp"

#include "stage/state.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

class FreeSpace {
public:
    explicit FreeSpace(const ActorView& actor)
        : actor_(actor), projection_(state_of(actor.stage()).projection),
          bounds_(to_rect(actor.stage().map().bounds)) {}

    /// The least shift that has all of its box in the room.
    Vec2 into_room() const {
        if (is_isometric(projection_)) return {};
        const Rect box = actor_.box();
        const auto shift = [](double before, double after) {
            return before > 0 ? before : std::min(after, 0.0);
        };
        return {shift(bounds_.x - box.x, bounds_.right() - box.right()),
                shift(bounds_.y - box.y, bounds_.bottom() - box.bottom())};
    }

    std::optional<Vec2> along(Vec2 way, int reach) const {
        for (int distance = 0; distance <= reach; ++distance) {
            for (const Vec2 shift : {way * -distance, way * distance}) {
                if (is_free(shift)) return shift;
            }
        }
        return {};
    }

    // Ring by ring, and more coarsely further out, so that a room that is all rock costs little.
    std::optional<Vec2> nearest() const {
        if (is_free({})) return Vec2{};
        std::optional<Vec2> best;
        const double furthest = std::min(std::max(bounds_.width, bounds_.height), 1024.0);
        for (int ring = 1; ring <= (best ? length(*best) : furthest); ring += 1 + ring / 32) {
            const auto consider = [&](Point shift) {
                const Vec2 to = to_vec(shift);
                if ((!best || length(to) < length(*best)) && is_free(to)) best = to;
            };
            for (int side = 0; side <= ring; side += 1 + ring / 32) {
                for (const int signed_side : {-side, side}) {
                    consider({signed_side, -ring});
                    consider({-ring, signed_side});
                    consider({ring, signed_side});
                    consider({signed_side, ring});
                }
            }
        }
        return best;
    }

private:
    bool is_free(Vec2 shift) const {
        const Rect box = actor_.box().moved(shift);
        const bool inside = is_isometric(projection_)
                                ? bounds_.contains(projection_.to_screen(box.center()))
                                : box.x >= bounds_.x && box.right() <= bounds_.right() &&
                                      box.y >= bounds_.y && box.bottom() <= bounds_.bottom();
        return inside && actor_.fits(shift);
    }

    ActorView actor_;
    const Layout& projection_;
    Rect bounds_;
};

} // namespace

double pull_on(const ActorView& actor) {
    const Stage& stage = actor.stage();
    const auto* gravity = stage.world().find_force<Gravity>();
    const bool jumps = stage.world().find_force<DefaultGravity>() != nullptr ||
                       stage.find_controller<PlatformerController>(actor.id()) != nullptr;
    const double pull = gravity != nullptr ? gravity->pull.y : jumps ? DefaultGravity{}.pull.y : 0;
    return state_of(stage).own_gravity.value_or(pull) * actor.gravity_scale();
}

Vec2 place_at(const ActorView& actor, const MapObject& object) {
    const Rect way = ground_under(state_of(actor.stage()).projection, object.outline());
    if (!(pull_on(actor) > 0)) return way.center();
    return {way.center().x, way.bottom() - actor.box().height / 2};
}

void put_near(Actor actor, Vec2 center, Point edge) {
    if (actor.parent()) return;
    actor.teleport(actor.position() + center - actor.box().center());
    const FreeSpace space(actor);
    actor.teleport(actor.position() + space.into_room());
    const Size cell = actor.stage().map().layout.tile;
    std::optional<Vec2> shift;
    if (edge.x != 0) shift = space.along({0, 1}, 2 * cell.height);
    if (edge.y != 0) shift = space.along({1, 0}, 2 * cell.width);
    if (!shift) shift = space.nearest();
    actor.teleport(actor.position() + shift.value_or(Vec2{}));
}

void hop(Actor actor, double height) {
    const double pull = pull_on(actor);
    const Vec2 velocity = actor.velocity();
    if (!(pull > 0 && height > 0 && velocity.y < 0)) return;
    actor.set_velocity({velocity.x, std::min(velocity.y, -std::sqrt(2 * pull * height))});
}

} // namespace troupe::detail
