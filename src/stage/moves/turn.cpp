// What the moves share.
#include "stage/cell_parts.hpp"

#include <troupe/stage/stage.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::moves {

Point Turn::held() const {
    const auto sign = [](double way) { return way > 0.3 ? 1 : way < -0.3 ? -1 : 0; };
    return {sign(intent.way.x), sign(intent.way.y)};
}

void Turn::fall_at(double speed) const {
    const World& world = actor.stage().world();
    const auto* force = world.find_force<Gravity>();
    const double terminal = force != nullptr ? force->terminal : Gravity{}.terminal;
    // Gravity adds nothing beyond its terminal speed.
    actor.set_velocity({actor.velocity().x, speed > terminal ? speed : speed - gravity * dt});
}

void ShownState::change(Actor actor, std::string_view name) {
    if (index_ >= 0) {
        const std::string_view shown = state::of_moves.at(static_cast<std::size_t>(index_));
        if (shown == name) return;
        actor.set(shown, false);
    }
    index_ = -1;
    if (name.empty()) return;
    const auto found = std::ranges::find(state::of_moves, name) - state::of_moves.begin();
    if (found == std::ssize(state::of_moves))
        throw Error("ShownState: that is no move's state; set your own with actor.set");
    actor.set(name);
    index_ = static_cast<int>(found);
}

std::optional<Rect> tagged_in(const World& world, Rect region, std::string_view tag) {
    std::optional<Rect> all;
    const auto add = [&](Rect box) {
        const Rect old = all.value_or(box);
        const Vec2 corner{std::min(old.x, box.x), std::min(old.y, box.y)};
        all = {corner.x, corner.y, std::max(old.right(), box.right()) - corner.x,
               std::max(old.bottom(), box.bottom()) - corner.y};
    };
    const Tags bit = world.find_tag(tag);
    detail::for_each_cell_part(world, region, [&](const CellPart& part, Rect box) {
        if (part.tags.any(bit) || std::ranges::count(part.names, tag) > 0) add(box);
    });
    if (!bit) return all;
    for (const BodyId id : world.bodies_in(region, bit)) add(world[id].box());
    return all;
}

} // namespace troupe::moves
