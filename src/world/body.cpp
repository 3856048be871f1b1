#include <troupe/world/body.hpp>

#include "world/anchors.hpp"
#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/family.hpp"
#include "world/solids.hpp"

namespace troupe {

using namespace detail;

namespace {

Rect local_box(const Place& place) {
    const Vec2 offset = to_pixels(place.offset);
    return {offset.x, offset.y, to_pixels(place.box.size(0)), to_pixels(place.box.size(1))};
}

void set_trait(Bodies& bodies, Slot slot, Trait trait, bool on) {
    bodies.status[slot].set(trait, on);
}

} // namespace

BodyDef BodyView::def() const {
    const State& s = state_of(*bodies_);
    const Status& status = this->status();
    const Rules& rules = s.rules(id_.slot);
    const Rect local = local_box(place());
    BodyDef def{.at = status.is(attached) ? to_pixels(s.extras[id_.slot].offset) : position(),
                .size = local.size(),
                .offset = local.corner(),
                .velocity = velocity(),
                .thrust = thrust(),
                .mass = mass(),
                .gravity_scale = gravity_scale(),
                .tags = {rules.tags},
                .heeds = {rules.heeds},
                .prop = status.is(prop),
                .one_way = status.is(one_way),
                .carries = status.is(carries),
                .pushable = status.is(pushable),
                .frozen = status.is(frozen),
                .contacts = status.is(wants_contacts),
                .attached_to = parent()};
    if (rules.own_solid) def.solid = Tags{rules.solid};
    if (status.is(confined)) def.confines = s.confines[id_.slot].rect();
    return def;
}

Point BodyView::pixel(double slice) const { return pixel_of(state_of(*bodies_), slot(), slice); }

Tags BodyView::tags() const { return {state_of(*bodies_).rules(slot()).tags}; }

Tags BodyView::solid() const {
    const State& s = state_of(*bodies_);
    const Rules& rules = s.rules(slot());
    return rules.own_solid ? Tags{rules.solid} : s.filter_table.world_solid();
}

BodyId BodyView::parent() const {
    const State& s = state_of(*bodies_);
    return status().is(attached) ? s.id(s.extras[id_.slot].parent) : BodyId{};
}

std::vector<BodyId> BodyView::children() const {
    const State& s = state_of(*bodies_);
    std::vector<BodyId> found;
    if (!status().is(has_children)) return found;
    for (Slot child = s.extras[id_.slot].first_child; child != nobody;
         child = s.extras[child].next_sibling) {
        found.push_back(s.id(child));
    }
    std::ranges::sort(found, {}, &BodyId::slot);
    return found;
}

void Body::bounce(const Contact& contact, double share) const {
    if (contact.speed_lost == 0) return;
    // Set, not added: a stop against two cells at once is two contacts but one bounce.
    const double away = dot(velocity(), contact.normal);
    set_velocity(velocity() + contact.normal * (contact.speed_lost * share - away));
}

void Body::teleport(Vec2 position) const {
    State& s = state_of(*writable_);
    if (s.status[slot()].is(attached)) {
        refuse("teleport", "an attached body is placed by its parent; detach it first");
    }
    const Spot at = checked_position(position, "teleport");
    put(s, id().slot, checked_box(at, local_box(s.place[id().slot]), "teleport"));
    s.status[id().slot].set(sent, false);
}

void Body::move_to(Vec2 position) const {
    State& s = state_of(*writable_);
    if (!is_prop() || s.status[id().slot].is(attached)) {
        refuse("move_to", "only a prop that is not attached can be sent; give others a velocity");
    }
    const Spot goal = checked_position(position, "move_to");
    if (s.status[id().slot].is(huge)) checked_box(goal, local_box(s.place[id().slot]), "move_to");
    s.extra(id().slot).goal = goal;
    s.status[id().slot].set(sent, true);
}

void Body::drop() const {
    State& s = state_of(*writable_);
    const Slot self = slot();
    close_openings_of(s, self);
    const Box& box = s.box(self);
    s.openings.insert({self, {}, box.high[1]});
    Box level = strip_ahead(box, down, 1);
    level.low[0] = lowest_unit;
    level.high[0] = highest_unit;
    const Tags solid = s.filter(self).solid;
    const auto open = [&](Slot other) {
        const Box& theirs = s.box(other);
        if (other != self && one_way_tags(s, other).any(solid) && down.gap(box, theirs) == 0)
            s.openings.insert({self, s.id(other), box.high[1]});
    };
    if (s.tag_index.has_any(solid)) {
        s.work->index.search(
            s, level, [&](const BodyIndex::Node& node) { return node.one_way.any(solid); }, open);
    }
    s.status[self].set(dropping, true);
}

void Body::set_box(Rect box) const {
    State& s = state_of(*writable_);
    const Spot position = s.place[slot()].position();
    reshape(s, id().slot, position, checked_box(position, box, "set_box"));
}

void Body::set_mass(double mass) const {
    writable_->weight[slot()].mass = checked_mass(mass, "set_mass");
}

void Body::set_gravity_scale(double scale) const {
    writable_->weight[slot()].gravity_scale = checked_gravity_scale(scale, "set_gravity_scale");
}

void Body::set_tags(Tags tags) const {
    change_rules(state_of(*writable_), slot(), [&](Rules& rules) { rules.tags = tags.bits; });
}

void Body::set_solid(std::optional<Tags> solid) const {
    change_rules(state_of(*writable_), slot(), [&](Rules& rules) {
        rules.own_solid = solid.has_value();
        rules.solid = solid.value_or(Tags{}).bits;
    });
}

void Body::set_heeds(Tags heeds) const {
    change_rules(state_of(*writable_), slot(), [&](Rules& rules) { rules.heeds = heeds.bits; });
}

void Body::set_confines(std::optional<Rect> confines) const {
    State& s = state_of(*writable_);
    const Slot self = slot();
    if (confines) reaching(s.confines, self) = checked_region(*confines, "set_confines");
    s.status[self].set(confined, confines.has_value());
}

void Body::set_prop(bool on) const {
    change_rules(state_of(*writable_), slot(), [&](Rules& rules) { rules.prop = on; });
    if (!on) set_trait(*writable_, slot(), sent, false);
}

void Body::set_one_way(bool on) const {
    if (writable_->status[slot()].is(one_way) == on) return;
    set_trait(*writable_, slot(), one_way, on);
    state_of(*writable_).work->index.displace(slot());
}

void Body::set_carries(bool on) const { set_trait(*writable_, slot(), carries, on); }
void Body::set_pushable(bool on) const { set_trait(*writable_, slot(), pushable, on); }
void Body::set_frozen(bool on) const { set_trait(*writable_, slot(), frozen, on); }
void Body::set_contacts(bool on) const { set_trait(*writable_, slot(), wants_contacts, on); }

void Body::attach(BodyId parent, Vec2 offset) const {
    State& s = state_of(*writable_);
    const BodyId present = this->parent();
    if (!holds(s, parent)) refuse_stale(parent);
    if (present && present != parent) refuse("attach", "it already has a parent; detach it first");
    const Spot units = checked_position(offset, "attach");
    if (!present && hangs_from(s, parent.slot, id().slot)) {
        refuse("attach", "that would make it its own ancestor");
    }
    detail::attach(s, id().slot, parent.slot, units);
}

void Body::detach() const { detail::detach(state_of(*writable_), slot()); }

} // namespace troupe
