#pragma once

#include <troupe/world/contact.hpp>
#include <troupe/world/detail/bodies.hpp>
#include <troupe/world/limits.hpp>

#include <span>
#include <vector>

namespace troupe {

namespace detail {
[[noreturn]] void refuse_stale(BodyId id);

inline bool holds(const Bodies& bodies, BodyId id) {
    return id.slot < bodies.status.size() && bodies.status[id.slot].generation == id.generation;
}
} // namespace detail

/// Reads one body of a world. It is a passing view, so store the id and not this. Every call
/// throws once the body has been removed.
class BodyView {
public:
    BodyId id() const { return id_; }
    /// Everything about it as it now stands: enough to spawn its twin.
    BodyDef def() const;

    /// In pixels. Its box may be offset from this.
    Vec2 position() const { return detail::to_pixels(place().position()); }
    /// The box, in the world.
    Rect box() const { return place().box.rect(); }
    /// How far the last step took it. Zero after a spawn or a teleport.
    Vec2 moved() const { return position() - detail::to_pixels(place().previous); }
    /// Where to draw it: at most a pixel from its position, and on a slow diagonal a clean
    /// staircase. A rider or a child is placed from the pixel of what moves it, and may be further
    /// off. A `slice` below 1 looks back into the last step.
    Point pixel(double slice = 1) const;

    /// What forces act on, in px/s.
    Vec2 velocity() const { return bodies_->motion[slot()].velocity; }
    /// Its own effort, in px/s. It moves by this plus its velocity.
    Vec2 thrust() const { return bodies_->motion[slot()].thrust; }
    double mass() const { return bodies_->weight[slot()].mass; }
    double gravity_scale() const { return bodies_->weight[slot()].gravity_scale; }
    Tags tags() const;
    /// The tags that stop it: its own set, or else the world's.
    Tags solid() const;
    bool is_prop() const { return status().is(detail::prop); }
    bool is_frozen() const { return status().is(detail::frozen); }
    /// The body it is attached to, or nobody.
    BodyId parent() const;
    /// The bodies attached to it, in slot order.
    std::vector<BodyId> children() const;

    // What the last step told it.

    /// Where it was stopped, held or pushed.
    Sides sides() const {
        const unsigned bits = status().step.sides;
        return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
    }
    /// Whether a mover passed into it, or it ended the step inside a solid.
    bool crushed() const { return status().marked(detail::crushed); }
    /// The heeded tags of all that stopped it, pushed it or overlapped it on its way.
    Tags touched() const { return status().touched; }
    /// All the living bodies behind `touched` that have any of these tags, in the order it met
    /// them.
    std::vector<BodyId> met(Tags tags = Tags::all()) const;
    /// One for each thing met, in that order, then one for each meeting that ended. Empty unless
    /// the body asks for contacts. Valid until the next step.
    std::span<const Contact> contacts() const;

    // Questions about the world as it stands.

    /// Whether a solid or its confines would cut short a move that way, begun `from` pixels off
    /// its position. A slope that it can walk up is no stop.
    bool would_stop(Side side, double distance = 1, Vec2 from = {}) const;
    /// Whether its box, shifted by that much, is inside its confines and clear of its solids.
    bool fits(Vec2 shift = {}) const;
    /// The first body that it stands flush on and is stopped by, or nobody.
    BodyId ground() const;

protected:
    BodyView(const detail::Bodies& bodies, BodyId id) : bodies_(&bodies), id_(id) {}

    detail::Slot slot() const {
        if (!detail::holds(*bodies_, id_)) detail::refuse_stale(id_);
        return id_.slot;
    }

private:
    friend class World;

    const detail::Status& status() const { return bodies_->status[slot()]; }
    const detail::Place& place() const {
        if (status().is(detail::attached)) [[unlikely]]
            detail::catch_up(*bodies_);
        return bodies_->place[id_.slot];
    }

    const detail::Bodies* bodies_;
    BodyId id_;
};

/// Reads and changes one body. A value that is not finite or is out of range (see limits.hpp) is
/// refused, and nothing changes.
class Body : public BodyView {
public:
    /// In px/s. It lasts until a force or a stop changes it.
    void set_velocity(Vec2 velocity) const {
        motion().velocity = detail::checked_speed(velocity, "set_velocity");
    }
    /// In px/s. It lasts until it is set again, or a stop takes it away.
    void set_thrust(Vec2 thrust) const {
        motion().thrust = detail::checked_speed(thrust, "set_thrust");
    }
    /// Gives back that share of the speed that a contact took, as velocity away from it.
    void bounce(const Contact& contact, double share = 1) const;

    /// A jump: it meets nothing on the way, carries nobody and is not interpolated. What is
    /// attached to it comes along.
    void teleport(Vec2 position) const;
    /// Sends a prop there in the next step, pushing and carrying as it goes.
    void move_to(Vec2 position) const;
    /// Opens every one-way surface level with its feet, until it is through or has landed.
    void drop() const;

    /// The box, from the position.
    void set_box(Rect box) const;
    /// Above 0. This and the setters below change what `BodyDef` describes.
    void set_mass(double mass) const;
    void set_gravity_scale(double scale) const;
    void set_tags(Tags tags) const;
    /// `std::nullopt` goes back to following the world's set.
    void set_solid(std::optional<Tags> solid) const;
    void set_heeds(Tags heeds) const;
    /// `std::nullopt` frees it.
    void set_confines(std::optional<Rect> confines) const;
    void set_prop(bool on) const;
    void set_one_way(bool on) const;
    void set_carries(bool on) const;
    void set_pushable(bool on) const;
    void set_frozen(bool on) const;
    void set_contacts(bool on) const;

    /// From now on it is placed at `offset` from the parent after all moves. It meets and is met
    /// there, but stops nothing and is stopped by nothing. Calling this again changes the offset.
    /// Refuses a second parent and a cycle.
    void attach(BodyId parent, Vec2 offset) const;
    /// Leaves it where it is. Removing its parent does the same.
    void detach() const;

protected:
    Body(detail::Bodies& bodies, BodyId id) : BodyView(bodies, id), writable_(&bodies) {}

private:
    friend class World;

    detail::Motion& motion() const { return writable_->motion[slot()]; }

    detail::Bodies* writable_;
};

} // namespace troupe
