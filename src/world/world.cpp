#include <troupe/world/world.hpp>

#include "world/access.hpp"
#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/step.hpp"

namespace troupe {

using namespace detail;

namespace {

// A slot is retired here rather than wrap around to a generation that an old id might hold.
constexpr std::uint32_t last_generation = ~std::uint32_t{0} - 1;

Slot take_slot(State& s) {
    if (const auto slot = s.free_slots.take_lowest()) return *slot;
    if (s.count() == SlotSet::capacity) refuse("spawn", "a world holds 16,777,216 bodies");
    const Slot slot = s.count();
    const auto add_row = [&](auto&... columns) { (reaching(columns, slot), ...); };
    add_row(s.status, s.place, s.motion, s.weight, s.reach);
    return slot;
}

} // namespace

Slot detail::last_vacant(const Bodies& bodies, Slot slot) {
    return state_of(bodies).free_slots.next_absent(slot + 1) - 1;
}

void World::DeleteState::operator()(Bodies* bodies) const { delete &state_of(*bodies); }

World::World() : bodies_(new State) {}
World::World(const World& other) : bodies_(new State(state_of(*other.bodies_))) {}
World::~World() { calls_.keep_alive(bodies_); }

World::World(World&& other) noexcept : World() { take(other); }

World& World::operator=(const World& other) {
    if (this == &other) return *this;
    prepare_to_be_replaced();
    state_of(*bodies_) = state_of(*other.bodies_); // keeps the warm buffers
    return *this;
}

World& World::operator=(World&& other) { // NOLINT(*-noexcept-move-*,*-exception-escape)
    if (this == &other) return *this;
    prepare_to_be_replaced();
    take(other);
    return *this;
}

void World::prepare_to_be_replaced() {
    if (calls_.busy()) {
        throw Error("a world cannot be replaced from inside its own force, or a hook of its stage; "
                    "set a flag there, and replace it afterwards");
    }
    if (!replaced_contacts_.empty()) return;
    std::vector<Contact>& contacts = state_of(*bodies_).contacts;
    replaced_contacts_.reserve(contacts.capacity()); // so that the next step need not
    replaced_contacts_.swap(contacts);
}

void World::take(World& other) {
    limit_effort(other.effort_left());
    if (other.calls_.busy()) { // it is still in use, so it is copied
        state_of(*bodies_) = state_of(*other.bodies_);
        return;
    }
    state_of(*bodies_) = std::move(state_of(*other.bodies_));
    state_of(*other.bodies_) = State();
}

AnyForce* World::force_with(std::uint32_t id) {
    const auto found = std::ranges::lower_bound(bodies_->forces, id, {}, &AnyForce::id);
    return found != bodies_->forces.end() && found->id == id && !found->removed ? &*found : nullptr;
}

void World::drop_removed_forces() {
    std::erase_if(bodies_->forces, [](const AnyForce& force) { return force.removed; });
}

void World::step(double dt) {
    if (calls_.busy()) {
        refuse("World::step", "called from inside a force or a hook; to look ahead, step a copy");
    }
    WorldAccess::step(*this, dt);
}

void WorldAccess::step(World& world, double dt) {
    if (!(dt > 0 && dt <= 1000)) refuse("step", "dt must be above 0 and at most 1,000 seconds");
    State& s = state_of(*world.bodies_);
    const CallGuard::Call call(world.calls_);
    // By index, because a force may add another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0, count = s.forces.size(); i < count; ++i) {
        AnyForce& force = s.forces[i];
        if (!force.removed) force.apply(force.value, Subjects(s), dt);
        refuse_if_destroyed(call);
    }
    world.drop_removed_forces();
    world.replaced_contacts_.clear();
    s.spelling.check_bits(s.tag_names, s.tiles);
    catch_up(s);
    ++s.motions;
    detail::step(s, dt);
}

bool WorldAccess::touched(const World& world, BodyId id, std::string_view tag) {
    const BodyView body = world[id];
    if (const Tags bit = world.find_tag(tag)) return body.touched().any(bit);
    return met_cell_named(state_of(*world.bodies_), id.slot, tag);
}

void WorldAccess::avoid_ids_of(World& world, const World& other) {
    const State& theirs = state_of(*other.bodies_);
    std::uint32_t highest = theirs.generation_floor;
    for (const Status& status : theirs.status) highest = std::max(highest, status.generation);
    // Years of play later it starts again, rather than leave a slot too few generations.
    state_of(*world.bodies_).generation_floor =
        highest < last_generation / 2 ? highest + highest % 2 : 0;
}

std::uint64_t WorldAccess::motions(const World& world) {
    catch_up(*world.bodies_);
    return state_of(*world.bodies_).motions;
}

void WorldAccess::vouch_for(World& world, Tags tags) {
    state_of(*world.bodies_).spelling.vouch_for(tags);
}

void World::limit_effort(std::int64_t effort) {
    BodyIndex& index = state_of(*bodies_).work->index;
    index.clear(); // or a copy, which has none, would spend differently
    index.effort_left = effort;
}
std::int64_t World::effort_left() const { return state_of(*bodies_).work->index.effort_left; }

Tags World::tag(std::string_view name) {
    State& s = state_of(*bodies_);
    if (const Tags known{s.tag_names.find(name)}) return known;
    const Tags bit{s.tag_names.claim(name)};
    if (s.tiles.wake(name, bit)) s.changed = everywhere;
    return bit;
}

Tags World::tags(std::initializer_list<std::string_view> names) {
    Tags all;
    for (const std::string_view name : names) all |= tag(name);
    return all;
}

Tags World::find_tag(std::string_view name) const {
    const State& s = state_of(*bodies_);
    const Tags bit{s.tag_names.find(name)};
    if (!bit) s.spelling.check_name(name, s.tag_names, s.tiles);
    return bit;
}

std::vector<std::string> World::tag_names(Tags tags) const {
    return state_of(*bodies_).tag_names.names_of(tags.bits);
}

Tags World::solid() const { return state_of(*bodies_).filter_table.world_solid(); }

void World::set_solid(Tags solid) {
    State& s = state_of(*bodies_);
    s.filter_table.set_world_solid(s.filters, solid);
    s.changed = everywhere;
    s.work->index.forget();
}

BodyId World::spawn(const BodyDef& def) {
    State& s = state_of(*bodies_);
    const Spot position = checked_position(def.at, "spawn");
    const Box box =
        checked_box(position, {def.offset.x, def.offset.y, def.size.x, def.size.y}, "spawn");
    const Motion motion{checked_speed(def.velocity, "spawn"), checked_speed(def.thrust, "spawn")};
    const Weight weight{checked_mass(def.mass, "spawn"),
                        checked_gravity_scale(def.gravity_scale, "spawn")};
    const Box confines = checked_region(def.confines.value_or(Rect{}), "spawn");
    if (def.attached_to) checked(def.attached_to);

    const Slot slot = take_slot(s);
    ++s.living;
    s.spelling.vouch_for(def.tags);
    s.tag_index.retag(slot, {}, def.tags);
    s.motion[slot] = motion;
    s.weight[slot] = weight;
    s.reach[slot] = box;
    s.place[slot].previous = position;
    Status& status = s.status[slot];
    status.generation = std::max(status.generation, s.generation_floor) + 1;
    status.filter = s.filter_table.acquire(s.filters, {.tags = def.tags.bits,
                                                       .solid = def.solid.value_or(Tags{}).bits,
                                                       .heeds = def.heeds.bits,
                                                       .own_solid = def.solid.has_value(),
                                                       .prop = def.prop,
                                                       .hollow = !has_area(box)});
    status.traits = live | placed;
    status.set(prop, def.prop);
    status.set(one_way, def.one_way);
    status.set(carries, def.carries);
    status.set(pushable, def.pushable);
    status.set(frozen, def.frozen);
    status.set(wants_contacts, def.contacts);
    status.set(confined, def.confines.has_value());
    if (def.confines) reaching(s.confines, slot) = confines;
    reshape(s, slot, position, box);
    if (def.attached_to) attach(s, slot, def.attached_to.slot, position);
    return s.id(slot);
}

void World::remove(BodyId id) {
    if (!contains(id)) return;
    if (owner_ != nullptr) return remove_by_owner_(owner_, id);
    WorldAccess::remove_body(*this, id);
}

void WorldAccess::remove_body(World& world, BodyId id) {
    State& s = state_of(*world.bodies_);
    const Slot slot = id.slot;
    while (s.status[slot].is(has_children)) detach(s, s.extras[slot].first_child);
    detach(s, slot);
    close_openings_of(s, slot);
    s.tag_index.retag(slot, {s.rules(slot).tags}, {});
    s.filter_table.release(s.status[slot].filter);
    s.status[slot] = {};
    s.status[slot].generation = id.generation + 1;
    s.reach[slot] = nowhere;
    s.work->index.vacate(slot);
    if (slot < s.contact_runs.size()) s.contact_runs[slot] = {};
    --s.living;
    if (id.generation + 1 < last_generation) s.free_slots.add(slot);
}

std::optional<Body> World::find(BodyId id) {
    return contains(id) ? std::optional((*this)[id]) : std::nullopt;
}

std::optional<BodyView> World::find(BodyId id) const {
    return contains(id) ? std::optional((*this)[id]) : std::nullopt;
}

std::size_t World::body_count() const { return state_of(*bodies_).living; }

std::vector<BodyId> World::bodies(Tags tags) const {
    if (tags == Tags::all()) return bodies();
    const State& s = state_of(*bodies_);
    std::vector<BodyId> ids;
    s.tag_index.for_each(tags, [&](Slot slot) { ids.push_back(s.id(slot)); });
    return ids;
}

std::vector<BodyId> World::bodies() const {
    const State& s = state_of(*bodies_);
    std::vector<BodyId> all;
    all.reserve(s.living);
    for (Slot slot = 0; slot < s.count(); ++slot) {
        if (s.status[slot].is(live)) {
            all.push_back(s.id(slot));
        } else {
            slot = last_vacant(s, slot);
        }
    }
    return all;
}

} // namespace troupe
