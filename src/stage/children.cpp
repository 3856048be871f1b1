#include "stage/children.hpp"

#include "stage/animation.hpp"
#include "stage/pose.hpp"

namespace troupe {
namespace detail {
namespace {

// Where a mirrored child hangs while its parent has that facing.
Vec2 turned(const Stage& stage, ActorId parent, ActorId child, Vec2 offset, States facing) {
    if (!facing.any(state::face_left)) return offset;
    if (!is_isometric(state_of(stage).projection))
        return {2 * (mirror_axis(stage, parent) - mirror_axis(stage, child)) - offset.x, offset.y};
    // On the ground, the screen's mirror swaps the axes.
    const auto middle = [&](ActorId id) { return stage[id].box().center() - stage[id].position(); };
    const Vec2 between = middle(parent) - middle(child);
    return between + Vec2{offset.y - between.y, offset.x - between.x};
}

bool is_mirrored_child(const Stage& stage, ActorId id) {
    return stage.contains(id) && state_of(stage).actors[id.slot].has(mirrored_child) &&
           stage.contains(stage.world()[id].parent());
}

} // namespace

double mirror_axis(const Stage& stage, ActorId id) {
    if (state_of(stage).actors[id.slot].has(projected)) return upright_box(stage, id).center().x;
    const BodyView body = stage.world()[id];
    const Rect box = body.box();
    if (box.width > 0) return box.center().x - body.position().x;
    const Picture* picture = picture_of(state_of(stage), id.slot);
    return picture != nullptr ? picture->size().width / 2.0 : 0;
}

void turn_children(Stage& stage, bool predict) {
    StageState& s = state_of(stage);
    std::vector<ActorId> children;
    s.mounts.for_each([&](Slot slot, Vec2) {
        const ActorId id{slot, s.actors[slot].generation};
        if (is_mirrored_child(stage, id)) return children.push_back(id);
        s.actors[slot].set(mirrored_child, false);
        s.mounts.erase(slot);
    });
    std::vector<ActorId> pending;
    std::vector<std::pair<Body, Vec2>> offsets;
    for (const ActorId top : children) {
        const ActorId parent = stage.world()[top].parent();
        ActorRecord leader = s.actors[parent.slot];
        if (leader.has(mirrored_child)) continue; // it is reached from above
        const bool by_default = s.hook(parent.slot, &Hooks::face) == nullptr && !leader.has(paused);
        if (predict && by_default) face(leader);
        for (pending.assign(1, top); !pending.empty();) {
            const ActorId child = pending.back();
            pending.pop_back();
            const Actor body = stage[child];
            body.face(leader.state);
            offsets.emplace_back(body, turned(stage, body.parent(), child,
                                              *s.mounts.find(child.slot), leader.state));
            for (const ActorId below : body.children()) {
                if (is_mirrored_child(stage, below)) pending.push_back(below);
            }
        }
    }
    // Only now: reading a box after each move would have all that hangs below follow each time.
    for (const auto& [body, offset] : offsets) body.attach(body.parent(), offset);
}

} // namespace detail

using namespace detail;

void defaults::add_child(Actor parent, Context& /*ctx*/, Actor child, Mount mount) {
    Stage& stage = parent.stage();
    StageState& s = state_of(stage);
    const States facing = parent.state() & state::facing;
    Vec2 offset = mount.offset;
    if (mount.mirrored) offset = turned(stage, parent.id(), child.id(), offset, facing);
    child.attach(parent.id(), offset);
    record_of(child).set(mirrored_child, mount.mirrored);
    if (!mount.mirrored) return;
    s.mounts.set(child.id().slot, mount.offset);
    child.face(facing);
}

void Actor::add_child(Context& ctx, Actor child, Mount mount) const {
    if (&child.stage() != &stage()) throw Error("add_child: the two are on different stages");
    const auto hook = state_of(stage()).hook(slot(), &Hooks::add_child);
    if (hook == nullptr) return defaults::add_child(*this, ctx, child, mount);
    call_hook(stage(), id(), "add_child hook", [&] { hook(*this, ctx, child, mount); });
}

void Actor::detach() const {
    Body::detach();
    record_of(*this).set(mirrored_child, false);
}

} // namespace troupe
