#include "stage/scroll_planes.hpp"

#include "stage/layer_painter.hpp"
#include "stage/projection.hpp"
#include "stage/state.hpp"
#include "world/access.hpp"

namespace troupe::detail {

ScrollPlanes::ScrollPlanes(Scroll& scroll, const Stage& stage, const Camera::Shot& shot,
                           double slice)
    : scroll_(scroll), stage_(stage), splits_(scroll.is_smooth()), eye_(shot.eye),
      fraction_(shot.fraction) {
    if (!splits_) return;
    const World& world = stage.world();
    const Layout& projection = state_of(stage).projection;
    for (const BodyId id : shot.followed) {
        const auto body = world.find(id);
        if (!body) continue;
        const Vec2 exact = projection.to_screen(body->position() - body->moved() * (1 - slice));
        const Point drawn = pixel_on_screen(projection, world, *body, slice);
        groups_.push_back({WorldAccess::last_anchor(world, id), exact - to_vec(drawn) - fraction_});
    }
}

void ScrollPlanes::for_layer(int layer) {
    const Map& map = stage_.map();
    if (!splits_ || layer >= std::ssize(map.layers)) return for_world();
    const Vec2 parallax = map.layers[static_cast<std::size_t>(layer)].parallax;
    const Vec2 away = eye_ + fraction_ - map.parallax_origin;
    const Vec2 exact{away.x * (1 - parallax.x), away.y * (1 - parallax.y)};
    const Vec2 rest = exact - to_vec(parallax_shift(map, layer, eye_));
    scroll_.shift((scroll_.has_room() ? rest : Vec2{}) - fraction_);
}

Vec2 ScrollPlanes::shift_of(ActorId id) const {
    if (groups_.empty() || !scroll_.has_room()) return -fraction_;
    const auto group =
        std::ranges::find(groups_, WorldAccess::last_anchor(stage_.world(), id), &Group::anchor);
    return group != groups_.end() ? group->shift : -fraction_;
}

} // namespace troupe::detail
