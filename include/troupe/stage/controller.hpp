#pragma once

#include <troupe/core/any_value.hpp>
#include <troupe/stage/actor.hpp>

#include <optional>
#include <span>

namespace troupe {

class Input;

/// What a player or an AI asks of an actor in one tick. Its controller decides what comes of it.
/// Directions are the world's: on an isometric map, the stage turns a player's to the ground.
struct Intent {
    struct Button {
        bool held = false;
        /// Went down for this tick. The stage sets it in the first tick of `held`.
        bool pressed = false;

        Button(bool down = false) : held(down) {} // NOLINT(*-explicit-*): for `.jump = true`

        TROUPE_FIELDS(held, pressed)
    };

    /// From -1 to 1 on each axis, with y down. A player's is -1, 0 or 1.
    Vec2 way{};
    /// A player's are the actions of these names. `dash` stays up until the game binds it.
    Button jump{};
    Button action{};
    Button dash{};
    /// The way at any angle and pace, while the player steers with the left stick.
    std::optional<Vec2> stick{};
    /// A player's is the right stick.
    Vec2 aim{};
    /// -1 or 1 on an axis whose direction went down for this tick: for a double tap, or the last
    /// key winning. The stage sets it in the first tick of a new `way`.
    Point pressed_way{};

    TROUPE_FIELDS(way, jump, action, dash, stick, aim, pressed_way)
};

/// What can happen to a controlled actor in one tick: each is the moment for a sound. See
/// `Stage::did`.
using Moments = Flags<struct MomentKind>;

namespace moment {
/// Of any kind, so it comes with the next two.
inline constexpr Moments jump{1 << 0};
inline constexpr Moments wall_jump{1 << 1};
inline constexpr Moments air_jump{1 << 2};
inline constexpr Moments land{1 << 3};
/// The first tick of each.
inline constexpr Moments wall_slide{1 << 4};
inline constexpr Moments dash{1 << 5};
inline constexpr Moments climb{1 << 6};
inline constexpr Moments ledge_grab{1 << 7};
inline constexpr Moments pull_up{1 << 8};
inline constexpr Moments enter_water{1 << 9};
inline constexpr Moments leave_water{1 << 10};
/// A `PathFollower` has come to the end of its path, or to a point at which it waits.
inline constexpr Moments arrive{1 << 11};
/// For a game's own controllers, from 0 to 31.
constexpr Moments own(unsigned number) { return {std::uint64_t{1} << (32 + number % 32)}; }
} // namespace moment

/// What the player's actions ask for.
Intent intent_of(const Input& input, int player = 0);

/// Turns intents into one actor's movement. It is any copyable value with the first of these:
///
///     void before_step(Actor, const Intent&, Context&); // steers and sets velocity
///     Vec2 nudge(Actor, Context&);      // once thrust is known: px to add to this one move
///     void after_step(Actor, Context&); // sees what came of the move
///     bool jumped() const;              // what `Stage::jumped` is to say of that step
///     Moments moments() const;          // and `Stage::did`
///     void check() const;               // throws to refuse its settings
///
/// The checksum sees into a plain aggregate, and into any type with a `TROUPE_FIELDS` line.
template <class T>
concept Controller =
    std::copy_constructible<T> && requires(T& self, Actor actor, const Intent& intent,
                                           Context& ctx) { self.before_step(actor, intent, ctx); };

namespace detail {

struct AnyController {
    AnyValue value;
    void (*before_step)(AnyValue&, Actor, const Intent&, Context&) = nullptr;
    Vec2 (*nudge)(AnyValue&, Actor, Context&) = nullptr;
    Moments (*after_step)(AnyValue&, Actor, Context&) = nullptr;
    /// Where it lies, for a prefetch.
    std::span<const std::byte> (*bytes)(const AnyValue&) = nullptr;
};

// A step is looked for by its name alone, so that one with the wrong parameters does not compile.
template <Controller T>
AnyController erase_type(T controller) {
    if constexpr (requires { &T::check; }) controller.check();
    AnyController any{AnyValue::holding(std::move(controller))};
    any.before_step = [](AnyValue& held, Actor actor, const Intent& intent, Context& ctx) {
        held.find<T>()->before_step(actor, intent, ctx);
    };
    if constexpr (requires { &T::nudge; }) {
        any.nudge = [](AnyValue& held, Actor actor, Context& ctx) -> Vec2 {
            return held.find<T>()->nudge(actor, ctx);
        };
    }
    any.after_step = [](AnyValue& held, [[maybe_unused]] Actor actor,
                        [[maybe_unused]] Context& ctx) -> Moments {
        [[maybe_unused]] T& self = *held.find<T>();
        if constexpr (requires { &T::after_step; }) self.after_step(actor, ctx);
        Moments moments;
        if constexpr (requires { moments = self.moments(); }) moments = self.moments();
        if constexpr (requires { &T::jumped; }) moments |= self.jumped() ? moment::jump : Moments{};
        return moments;
    };
    any.bytes = [](const AnyValue& held) -> std::span<const std::byte> {
        return std::as_bytes(std::span(held.find<T>(), 1));
    };
    return any;
}

} // namespace detail
} // namespace troupe
