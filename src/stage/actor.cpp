#include "stage/animation.hpp"
#include "stage/children.hpp"
#include "stage/movement.hpp"
#include "stage/pose.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <utility>

namespace troupe {

using namespace detail;

namespace {

// Empty for the state of a move that has no bit yet.
States known_state(const Stage& stage, std::string_view name) {
    const FlagNames& names = state_of(stage).characters.state_names();
    if (const std::uint64_t bit = names.find(name)) return {bit};
    if (std::ranges::count(state::of_moves, name) > 0) return {};
    throw Error("unknown state " + quote(name) + suggest(name, names.names()) +
                " (declare a new one in the character's \"states\", or with stage.state)");
}

const SpriteBox::Key* key_of(const ActorView& actor, std::string_view name) {
    const Sprite* sprite = actor.character() != nullptr ? actor.character()->sprite.get() : nullptr;
    if (const SpriteBox* box = sprite != nullptr ? sprite->box(name) : nullptr)
        return box->key_at(actor.frame());
    std::vector<std::string> known;
    for (std::size_t i = 0; sprite != nullptr && i < sprite->boxes.size(); ++i)
        known.push_back(sprite->boxes[i].name);
    throw Error(label_of(actor.stage(), actor.id()) + " has no slice " + quote(name) +
                suggest(name, known));
}

double checked_z(double value, const char* call) {
    if (!(std::abs(value) <= max_speed))
        throw Error(fmt::format("{}: the value must be finite", call));
    return value;
}

} // namespace

template <class B>
Slot ActorReader<B>::slot() const {
    if (!is_actor(owner(), this->id())) refuse_stale(this->id());
    return this->id().slot;
}

template <class B>
const ActorRecord& ActorReader<B>::record() const {
    return state_of(reader()).actors[this->slot()];
}

template <class B>
const std::string& ActorReader<B>::name() const {
    return state_of(reader()).names.of(this->slot());
}

template <class B>
CharacterId ActorReader<B>::character_id() const {
    return state_of(reader()).character(record()).id;
}

template <class B>
const Character* ActorReader<B>::character() const {
    return state_of(reader()).compiled(record()).source.get();
}

template <class B>
const MapObject* ActorReader<B>::object() const {
    slot(); // which refuses a removed actor
    return state_of(reader()).origins.object_of(this->id());
}

template <class B>
const Properties& ActorReader<B>::properties() const {
    return state_of(reader()).origins.properties_of(this->id(), character());
}

template <class B>
int ActorReader<B>::layer() const {
    return record().layer;
}

template <class B>
States ActorReader<B>::state() const {
    return record().state;
}

template <class B>
bool ActorReader<B>::is(std::string_view state_name) const {
    return state().any(known_state(owner(), state_name));
}

template <class B>
Vec2 ActorReader<B>::facing() const {
    const Vec2 seen{axis_of(state(), state::face_left, state::face_right),
                    axis_of(state(), state::face_up, state::face_down)};
    return normalized(record().has(projected) ? way_on_ground(seen) : seen);
}

template <class B>
Vec2 ActorReader<B>::steering() const {
    const StageState& s = state_of(reader());
    return s.steering.way_of(slot(), record(), s.character(record()).tuning);
}

template <class B>
Vec3 ActorReader<B>::acceleration() const {
    const Tuning& tuning = state_of(reader()).character(record()).tuning;
    const Vec2 way = steering();
    return {way.x * tuning.acceleration.x, way.y * tuning.acceleration.y,
            axis_of(state(), state::moving_in, state::moving_out) * tuning.acceleration.z};
}

template <class B>
double ActorReader<B>::z() const {
    return state_of(reader()).heights.value_or_default(this->slot()).z;
}

template <class B>
double ActorReader<B>::z_velocity() const {
    return state_of(reader()).heights.value_or_default(this->slot()).velocity;
}

template <class B>
double ActorReader<B>::z_thrust() const {
    return state_of(reader()).heights.value_or_default(this->slot()).thrust;
}

template <class B>
std::optional<int> ActorReader<B>::ticks_since_launch() const {
    const Launch* launch = state_of(reader()).launches.find(this->slot());
    return launch != nullptr ? std::optional(launch->ticks) : std::nullopt;
}

template <class B>
std::string_view ActorReader<B>::animation() const {
    const int clip = record().animator.clip();
    if (clip < 0) return {};
    return state_of(reader())
        .compiled(record())
        .animations.clips[static_cast<std::size_t>(clip)]
        .name;
}

template <class B>
int ActorReader<B>::frame() const {
    return record().animator.frame();
}

template <class B>
bool ActorReader<B>::entered_frame() const {
    return record().animator.entered_frame();
}

// An animation that the state has left behind is not "the" animation, though it shows until the
// next update.
template <class B>
bool ActorReader<B>::finished() const {
    const Animator& animator = record().animator;
    return animator.played_out() &&
           state_of(reader()).compiled(record()).animations.clip_for(state()) == animator.clip();
}

template <class B>
std::optional<Rect> ActorReader<B>::frame_box(std::string_view box_name) const {
    const ActorView self = reader()[this->id()];
    const SpriteBox::Key* key = key_of(self, box_name);
    return key != nullptr ? std::optional(as_drawn(self, to_rect(key->area))) : std::nullopt;
}

template <class B>
std::optional<Vec2> ActorReader<B>::frame_pivot(std::string_view box_name) const {
    const ActorView self = reader()[this->id()];
    const SpriteBox::Key* key = key_of(self, box_name);
    if (key == nullptr || !key->pivot) return {};
    return as_drawn(self, to_rect(Area::of(key->area.corner() + *key->pivot, {}))).corner();
}

template <class B>
const Look& ActorReader<B>::look() const {
    return state_of(reader()).looks.look(this->slot());
}

template <class B>
bool ActorReader<B>::is_hidden() const {
    return record().has(hidden);
}

template <class B>
bool ActorReader<B>::has_data() const {
    return state_of(reader()).data.has(slot());
}

template <class B>
[[gnu::flatten]] const void* ActorReader<B>::stored_data(const std::type_info& type) const {
    return state_of(reader()).data.find(slot(), type);
}

template <class B>
void ActorReader<B>::refuse_data() const {
    throw Error(label_of(owner(), this->id()) + (!has_data()
                                                     ? " holds no data; give it some with set_data"
                                                     : " holds data of another type"));
}

template class ActorReader<BodyView>;
template class ActorReader<Body>;

Actor::operator ActorView() const { return StageAccess::view(stage(), id()); }

void Actor::set_layer(int layer) const {
    ActorRecord& record = record_of(*this);
    record.layer = checked_layer(layer);
    state_of(stage()).groups.note(id().slot, record);
}

void Actor::set_box(Rect box) const {
    Body::set_box(box);
    state_of(stage()).slices.note_change(id());
    record_of(*this).set(own_box, true);
}

void Actor::set_tags(Tags tags) const {
    Body::set_tags(tags);
    record_of(*this).set(own_tags, true);
}

[[gnu::flatten]] void Actor::set(States states, bool on) const {
    ActorRecord& record = record_of(*this);
    States& now = record.state;
    const States was = std::exchange(now, on ? now | states : now & ~states);
    if ((was & state::moving) != (now & state::moving)) Steering::note_bits(record);
}

void Actor::set(std::string_view state_name, bool on) const {
    const States known = known_state(stage(), state_name);
    set(known || !on ? known : stage().state(state_name), on);
}

void Actor::face(States facing) const {
    States& now = record_of(*this).state;
    now = (now & ~state::facing) | (facing & state::facing);
}

void Actor::set_auto_facing(bool on) const { record_of(*this).set(fixed_facing, !on); }

void Actor::set_z(double z) const {
    Height& height = state_of(stage()).heights.edit(slot());
    height.z = height.previous = std::max(checked_z(z, "set_z"), 0.0);
    record_of(*this).set(has_height, true);
}

void Actor::set_z_velocity(double speed) const {
    state_of(stage()).heights.edit(slot()).velocity = checked_z(speed, "set_z_velocity");
    record_of(*this).set(has_height, true);
}

ActorRange<Actor> Actor::touching(Tags tags) const {
    return {stage(), stage().contains(id()) ? met(tags) : std::vector<ActorId>(), id()};
}

ActorRange<Actor> Actor::touching(std::string_view tag) const {
    return touching(stage().world().find_tag(tag));
}

bool Actor::touches(std::string_view tag) const {
    return WorldAccess::touched(stage().world(), id(), tag);
}

void Actor::restart_animation() const {
    ActorRecord& record = record_of(*this);
    record.animator.start(state_of(stage()).compiled(record).animations, record.state);
}

void Actor::set_frame(int frame) const {
    const Sprite* sprite = character() != nullptr ? character()->sprite.get() : nullptr;
    if (sprite == nullptr || frame < 0 || frame >= std::ssize(sprite->frames)) {
        throw Error(fmt::format("set_frame: {} has no frame {}", label_of(stage(), id()), frame));
    }
    record_of(*this).animator.show(frame);
}

void Actor::set_hidden(bool hidden) const { record_of(*this).set(detail::hidden, hidden); }

Hooks& Actor::hooks() const {
    Hooks& own = state_of(stage()).hooks.edit(slot());
    record_of(*this).set(own_hooks, true);
    return own;
}

void* Actor::store_data(const std::type_info& type, MakeColumn make, void* value) const {
    return state_of(stage()).data.set(slot(), type, make, value);
}

} // namespace troupe
