#pragma once

#include <troupe/core/geometry.hpp>

#include <cstdint>

namespace troupe {

class Actor;
class ActorView;
class Canvas;
class Context;
struct Contact;

/// What a movement hook answers.
enum class Movement : std::uint8_t {
    go_on,
    /// The actor takes no force and makes no move of its own in this tick.
    skip,
};

struct FrameEvent {
    /// The sprite's frame that is being entered, or, when finishing, that is being held.
    int frame = 0;
    /// Its place in the animation, from 0.
    int index = 0;
    /// The animation has played out. One that loops never does.
    bool finished = false;
};

/// How a child hangs from its parent.
struct Mount {
    /// Of the child's position from the parent's.
    Vec2 offset{};
    /// The child faces as the parent does, and changes sides when the parent faces left.
    bool mirrored = false;
};

/// The steps of an actor's life that a game can replace, for a character or for one actor. They are
/// plain functions, so they copy with the stage; reach the game through `ctx.game<T>()`. A null one
/// falls back from actor to character to default.
struct Hooks {
    /// Before the world steps: turns the movement bits into thrust.
    Movement (*movement)(Actor, Context&) = nullptr;
    /// After it, once for each of the actor's contacts, ended ones too.
    void (*collide)(Actor, Context&, const Contact&) = nullptr;
    /// Last in the tick. The default faces, through the next hook, and then animates.
    void (*update)(Actor, Context&) = nullptr;
    void (*face)(Actor, Context&) = nullptr;
    /// On entering each frame, and on finishing. The default shows the frame.
    void (*change_frame)(Actor, Context&, FrameEvent) = nullptr;
    /// The parent's, when it is given a child. The default attaches it.
    void (*add_child)(Actor parent, Context&, Actor child, Mount) = nullptr;
    /// Draws in the world's pixels; `at` is where the actor's position is to appear. It is called
    /// even when the actor is off camera, since it may draw far from the actor.
    void (*render)(ActorView, Canvas&, Point at) = nullptr;
};

/// What each hook does unless it is replaced. A replacement can call these.
namespace defaults {
Movement movement(Actor actor, Context& ctx);
/// Does nothing: the world has already stopped the actor.
void collide(Actor actor, Context& ctx, const Contact& contact);
void update(Actor actor, Context& ctx);
void face(Actor actor, Context& ctx);
/// The second half of `update`: chooses the animation, and moves it on by a tick.
void animate(Actor actor, Context& ctx);
void change_frame(Actor actor, Context& ctx, FrameEvent event);
void add_child(Actor parent, Context& ctx, Actor child, Mount mount);
void render(ActorView actor, Canvas& canvas, Point at);
} // namespace defaults

} // namespace troupe
