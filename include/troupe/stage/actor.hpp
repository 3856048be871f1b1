#pragma once

#include <troupe/audio/sound.hpp>
#include <troupe/content/character.hpp>
#include <troupe/content/map.hpp>
#include <troupe/content/states.hpp>
#include <troupe/stage/detail/column.hpp>
#include <troupe/stage/hooks.hpp>
#include <troupe/stage/tween.hpp>
#include <troupe/world/body.hpp>

namespace troupe {

class Sequence;
class Stage;
struct Light;
template <class View>
class ActorRange;

/// An actor is one body of its stage's world, and has the same id.
using ActorId = BodyId;

/// Names a character on one stage and its copies. The default is no character.
enum class CharacterId : std::uint32_t {};

/// How an actor's picture is drawn. None of it changes its box, or is in its stage's checksum.
struct Look {
    /// About its feet.
    Vec2 scale{1, 1};
    /// Radians clockwise, about the centre of its box.
    double turn = 0;
    Flip flip{};
    Color tint = white;
    Color flash = transparent;
    double alpha = 1;
    Blend blend = Blend::normal;
    std::shared_ptr<const Palette> palette{};
    /// An oval under its box, which stays on the ground when it jumps on z.
    Color shadow = transparent;
    /// The dark does not dim it.
    bool glow = false;

    TROUPE_FIELDS(scale, turn, flip, tint, flash, alpha, blend, palette, shadow, glow)
};

namespace detail {
struct StageAccess;
struct ActorRecord;

[[noreturn]] void refuse_destroyed_stage();

/// What views of a stage point at. It outlives a stage that one of its own hooks destroys.
struct StageAnchor {
    Stage* stage = nullptr;
    /// How often the stage has been given another value.
    std::uint64_t replacements = 0;

    Stage& get() const {
        if (stage == nullptr) refuse_destroyed_stage();
        return *stage;
    }
};

using MakeColumn = std::unique_ptr<AnyColumn> (*)();
} // namespace detail

/// What can be read of an actor, beside all that can be read of its body.
template <class BodyType>
class ActorReader : public BodyType {
public:
    /// Empty if it has none.
    const std::string& name() const;
    CharacterId character_id() const;
    /// Null if it has none.
    const Character* character() const;
    /// The map object that it was spawned from, or null.
    const MapObject* object() const;
    /// The object's properties over its character's. The reference lasts until the actor's
    /// character is changed or reloaded, or `spawn_objects` is called again.
    const Properties& properties() const;
    int layer() const;

    States state() const;
    /// Whether all of these are set.
    bool is(States states) const { return state().has(states); }
    /// Refuses a name that the stage does not know, giving the nearest.
    bool is(std::string_view state_name) const;
    /// The way it faces, with length 1.
    Vec2 facing() const;

    /// The share of its top speed that it is steered at, on each axis that has a speed.
    Vec2 steering() const;
    /// What its movement bits are asking of its thrust, in px/s².
    Vec3 acceleration() const;
    /// Velocity plus thrust.
    Vec2 total_velocity() const { return this->velocity() + this->thrust(); }
    /// Its height above the ground, and the two parts of its speed upward.
    double z() const;
    double z_velocity() const;
    double z_thrust() const;
    /// Empty unless a launch is still carrying it. Its controller sees 0 once for each.
    std::optional<int> ticks_since_launch() const;

    /// The name of what is playing. Empty if nothing is, or it was given as frames.
    std::string_view animation() const;
    /// The sprite's frame that is showing.
    int frame() const;
    /// Whether the last tick entered that frame.
    bool entered_frame() const;
    /// Whether the animation has played out and is holding its last frame.
    bool finished() const;
    /// A named box of the sprite (an Aseprite slice) in this frame, in the world. It is mirrored,
    /// flipped and scaled with the picture, and is the box around it if that is turned. Empty where
    /// the box is hidden. Refuses an unknown name.
    std::optional<Rect> frame_box(std::string_view box_name) const;
    std::optional<Vec2> frame_pivot(std::string_view box_name) const;
    const Look& look() const;
    bool is_hidden() const;

protected:
    ActorReader(BodyType body, const detail::StageAnchor& anchor)
        : BodyType(body), anchor_(&anchor) {}

    Stage& owner() const { return anchor_->get(); }
    /// Throws unless its id still names an actor.
    detail::Slot slot() const;
    bool has_data() const;
    /// Null unless it holds a value of that type.
    const void* stored_data(const std::type_info& type) const;
    [[noreturn]] void refuse_data() const;

private:
    const Stage& reader() const { return owner(); }
    const detail::ActorRecord& record() const;

    const detail::StageAnchor* anchor_;
};

extern template class ActorReader<BodyView>;
extern template class ActorReader<Body>;

/// Reads one actor. Like a body's view it is a passing thing: store the id. It stays with the stage
/// object that gave it, and after an assignment names whoever has its id there.
class ActorView : public ActorReader<BodyView> {
public:
    const Stage& stage() const { return owner(); }

    /// Null unless it holds a value of that type.
    template <class T>
    const T* find_data() const {
        return static_cast<const T*>(stored_data(typeid(T)));
    }
    template <class T>
    const T& data() const {
        const T* held = find_data<T>();
        if (held == nullptr) refuse_data();
        return *held;
    }

    /// All about it, for the tools. It reads through this view, which must outlive it.
    Value described() const;

private:
    friend struct detail::StageAccess;
    friend class ActorRange<ActorView>;
    using ActorReader::ActorReader;
};

/// Reads and changes one actor.
class Actor : public ActorReader<Body> {
public:
    Stage& stage() const { return owner(); }
    operator ActorView() const; // NOLINT(*-explicit-*): as a reference converts to const

    /// At once, with its children: it takes part in nothing further. Safe anywhere, and twice.
    void remove() const;
    /// Refuses a name that is in use. An empty one takes its name away.
    void set_name(std::string name) const;
    /// It keeps its place, motion and state, and any box or tags that the game gave it.
    void set_character(CharacterId character) const;
    void set_layer(int layer) const;
    /// From now on its character no longer decides these.
    void set_box(Rect box) const;
    void set_tags(Tags tags) const;

    void set(States states, bool on = true) const;
    void set(std::string_view state_name, bool on = true) const;
    /// Heads that way, at top speed if its length is 1 or more and at that share of it otherwise.
    /// The movement bits take its signs.
    void steer(Vec2 direction) const;
    /// The same for a controller, which steers in each tick: a thrust that the game has set still
    /// gets its one step.
    void drive(Vec2 direction) const;
    /// Takes the place of steering, until the actor is steered again. A controller does that after
    /// one step.
    void set_thrust(Vec2 thrust) const;
    /// Throws it, as a spring or a blow does. This replaces its velocity, which then loses `drag`
    /// px/s², but for a rise that gravity will end. It cannot steer or act for `stun_ticks`.
    void launch(Vec2 speed, int stun_ticks = 0, double drag = 400) const;
    /// Takes away what is left of a launch, and its stun.
    void end_launch() const;
    /// Makes that the only facing bit.
    void face(States facing) const;
    /// Off for an actor that aims by itself.
    void set_auto_facing(bool on) const;
    void set_z(double z) const;
    void set_z_velocity(double speed) const;

    /// The actors that it met in the last tick, in that order.
    ActorRange<Actor> touching(Tags tags = Tags::all()) const;
    ActorRange<Actor> touching(std::string_view tag) const;
    /// Whether it met a cell or a body with that tag in the last tick. The name takes no bit.
    bool touches(std::string_view tag) const;
    /// Those whose slice its own overlaps, in the frames that show now, in slot order. Its parents
    /// and children are left out. Refuses a slice that its own sprite lacks.
    ActorRange<Actor> hitting(std::string_view own_slice = "hit",
                              std::string_view their_slice = "hurt") const;

    /// Plays what its state calls for again from the start.
    void restart_animation() const;
    /// Shows that frame until the animation enters another.
    void set_frame(int frame) const;
    /// Shows this in place of its character's sprite. An empty picture undoes that.
    void wear(const Picture& picture) const;
    /// Shows a tile of the map, or a block of its tileset from there. An actor with no character
    /// and no tags of its own takes the tile's.
    void wear(TileRef tile, Size block = {1, 1}) const;
    /// The reference lasts as long as the actor.
    Look& look() const;
    /// Its own light, which begins as the one that its properties give, or else as the default. It
    /// shines also while the actor is hidden. The reference lasts as long as the actor.
    Light& light() const;
    /// A hidden actor still moves and collides.
    void set_hidden(bool hidden) const;

    /// As `Context::play`, `loop` and `sustain`, but the sound follows it, and fades and pans by
    /// where it is from the nearest camera.
    void play_sound(Context& ctx, const std::string& sound, const SoundStyle& style = {}) const;
    void loop_sound(Context& ctx, const std::string& sound, const SoundStyle& style = {}) const;
    void sustain_sound(Context& ctx, const std::string& sound, const SoundStyle& style = {}) const;

    /// Its own hooks, which come before its character's.
    Hooks& hooks() const;
    /// Through its `add_child` hook. Refuses a second parent and a cycle.
    void add_child(Context& ctx, Actor child, Mount mount = {}) const;
    /// Leaves its parent, and stays where it is.
    void detach() const;

    /// Each ends with the actor. `ticks` is at least 1.
    TimerId after(int ticks, void (*callback)(Actor, Context&)) const;
    TimerId every(int ticks, void (*callback)(Actor, Context&)) const;
    /// Calls `apply` with the first value now, and with the next in each tick.
    TimerId tween(Tween tween, void (*apply)(Actor, double)) const;
    /// As `Stage::start`. Steps that name no actor are about this one.
    TimerId start(const Sequence& sequence) const;

    /// Gives it one value of the game's own type, which is copied with the stage. The checksum
    /// sees into a plain aggregate, and into any type with a `TROUPE_FIELDS` line.
    template <class T>
    T& set_data(T value) const {
        return *static_cast<T*>(store_data(typeid(T), detail::ColumnOf<T>::make, &value));
    }
    /// Its value, made by default if it has none. Refuses another type than it holds. The
    /// reference lasts as long as the actor.
    template <class T>
    T& data() const {
        if (T* held = find_data<T>()) return *held;
        if constexpr (std::is_default_constructible_v<T>) {
            if (!has_data()) return set_data(T{});
        }
        refuse_data();
    }
    /// Null unless it holds a value of that type.
    template <class T>
    T* find_data() const {
        return static_cast<T*>(const_cast<void*>(stored_data(typeid(T))));
    }

private:
    friend struct detail::StageAccess;
    friend class ActorRange<Actor>;
    using ActorReader::ActorReader;

    void* store_data(const std::type_info& type, detail::MakeColumn make, void* value) const;
};

} // namespace troupe
