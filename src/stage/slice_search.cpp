#include "stage/slice_search.hpp"

#include "stage/pose.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace detail {
namespace {

// One huge boss must not widen every search.
constexpr double longest_shared_reach = 96;

// From the middle of its box, however the picture is mirrored, turned and scaled.
double reach_of_slices(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    const ActorRecord& record = s.actors[id.slot];
    const Vec2 frame = to_vec(s.compiled(record).source->sprite->size);
    const Rect box = upright_box(stage, id);
    double reach = s.compiled(record).slice_radius + length(frame / 2 - box.center()) + 1;
    if (!record.has(own_look | projected) && !s.depth.perspective) return reach;

    const Look& look = s.looks.look(id.slot);
    double scale = std::max(std::abs(look.scale.x), std::abs(look.scale.y));
    if (const auto& band = s.depth.perspective)
        scale *= std::max({band->top_scale, band->bottom_scale, 1.0});
    if (look.flip.diagonal) reach += std::abs(frame.x - frame.y);
    reach += length(s.looks.worn(id.slot).area.corner());
    reach = reach * scale + box.height * (1 + scale) / 2;
    if (!record.has(projected)) return reach;
    const Vec2 tile = to_vec(s.projection.tile);
    return (reach + length(stage.world()[id].box().size())) * 2 * std::max(tile.y / tile.x, 1.0);
}

Rect widened(Rect box, double by) {
    return {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

// Up from both at once, since those that touch in a long chain are mostly near each other in it.
bool are_one_family(const World& world, BodyId one, BodyId other) {
    for (BodyId a = one, b = other; a != b && a != other && b != one;) {
        const BodyId above_a = world[a].parent();
        const BodyId above_b = world[b].parent();
        if (!above_a && !above_b) return false;
        if (above_a) a = above_a;
        if (above_b) b = above_b;
    }
    return true;
}

std::vector<ActorId> with_slice_in(const Stage& stage, std::string_view slice, Rect region) {
    std::vector<ActorId> found = state_of(stage).slices.near(stage, region);
    std::erase_if(found, [&](ActorId id) {
        const ActorView actor = stage[id];
        const SpriteBox* box = actor.character()->sprite->box(slice);
        const SpriteBox::Key* key = box != nullptr ? box->key_at(actor.frame()) : nullptr;
        return key == nullptr || !as_drawn(actor, to_rect(key->area)).overlaps(region);
    });
    return found;
}

bool has_slices(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    return is_actor(stage, id) && s.compiled(s.actors[id.slot]).slice_radius > 0;
}

} // namespace

double slice_radius(const Sprite& sprite) {
    double radius = 0;
    for (const SpriteBox& box : sprite.boxes) {
        for (const SpriteBox::Key& key : box.keys) {
            if (key.area.empty()) continue;
            for (const Vec2 corner : corners_of(to_rect(key.area)))
                radius = std::max(radius, length(corner - to_vec(sprite.size) / 2));
        }
    }
    return radius;
}

[[gnu::flatten]] void SliceSearch::measure(const Stage& stage, ActorId id) const {
    if (!has_slices(stage, id)) return;
    const double reach = reach_of_slices(stage, id);
    const BodyView body = stage.world()[id];
    if (reach <= longest_shared_reach && !body.box().empty()) {
        reach_ = std::max(reach_, reach);
        return;
    }
    const bool on_ground = state_of(stage).actors[id.slot].has(projected);
    const Rect box = on_ground ? body.box().moved(-body.position()) : upright_box(stage, id);
    strays_.add(stage.world(), id, widened(box, reach));
}

std::vector<ActorId> SliceSearch::near(const Stage& stage, Rect region) const {
    if (measured_at_ != stage.ticks()) {
        measured_at_ = stage.ticks();
        most_changes_ = state_of(stage).actors.size();
        reach_ = 0;
        strays_.clear();
        for_each_actor(stage, [&](ActorId id) { measure(stage, id); });
    } else {
        for (const ActorId id : changed_) measure(stage, id);
    }
    changed_.clear();

    std::vector<ActorId> found = stage.world().bodies_in(widened(region, reach_));
    strays_.find(stage.world(), region, found);
    std::erase_if(found, [&](ActorId id) { return !has_slices(stage, id); });
    if (!strays_.empty()) {
        std::ranges::sort(found, {}, &ActorId::slot);
        found.erase(std::ranges::unique(found).begin(), found.end());
    }
    return found;
}

} // namespace detail

using namespace detail;

ActorRange<Actor> Stage::slices_in(Rect region, std::string_view slice) {
    return {*this, with_slice_in(*this, slice, region)};
}

ActorRange<ActorView> Stage::slices_in(Rect region, std::string_view slice) const {
    return {*this, with_slice_in(*this, slice, region)};
}

ActorRange<Actor> Actor::hitting(std::string_view own_slice, std::string_view their_slice) const {
    const auto box = stage().contains(id()) ? frame_box(own_slice) : std::nullopt;
    if (!box) return {stage(), {}};
    std::vector<ActorId> found = with_slice_in(stage(), their_slice, *box);
    std::erase_if(found,
                  [&](ActorId other) { return are_one_family(stage().world(), id(), other); });
    return {stage(), std::move(found), id()};
}

} // namespace troupe
