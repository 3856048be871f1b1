#include "stage/family.hpp"

#include "stage/animation.hpp"
#include "stage/pose.hpp"

namespace troupe {
namespace detail {
namespace {

void turn_child(Stage& stage, ActorId child, States facing) {
    StageState& s = state_of(stage);
    const Body body = stage.world()[child];
    ActorRecord& record = s.actors[child.slot];
    record.state = (record.state & ~state::facing) | facing;
    Vec2 offset = s.extra(child.slot).mount;
    if (facing.any(state::face_left)) {
        offset.x = 2 * (mirror_axis(stage, body.parent()) - mirror_axis(stage, child)) - offset.x;
    }
    body.attach(body.parent(), offset);
}

bool is_mirrored_child(const Stage& stage, ActorId id) {
    return stage.contains(id) && state_of(stage).actors[id.slot].has(mirrored) &&
           stage.contains(stage.world()[id].parent());
}

} // namespace

double mirror_axis(const Stage& stage, ActorId id) {
    const BodyView body = stage.world()[id];
    const Rect box = body.box();
    if (box.width > 0) return box.center().x - body.position().x;
    const Picture* picture = picture_of(state_of(stage), id.slot);
    return picture != nullptr ? picture->size().width / 2.0 : 0;
}

void turn_children(Stage& stage, bool foresee) {
    StageState& s = state_of(stage);
    std::erase_if(s.mirrored_children, [&](ActorId id) {
        const bool gone = !is_mirrored_child(stage, id);
        if (gone && stage.contains(id)) s.actors[id.slot].set(mirrored, false);
        return gone;
    });
    std::vector<ActorId> pending;
    for (const ActorId top : s.mirrored_children) {
        const ActorId parent = stage.world()[top].parent();
        ActorRecord leader = s.actors[parent.slot];
        if (leader.has(mirrored)) continue; // it is reached from above
        const bool by_default =
            s.hook(parent.slot, &Hooks::face) == nullptr && !leader.has(resting);
        if (foresee && by_default) face(leader);
        for (pending.assign(1, top); !pending.empty();) {
            const ActorId child = pending.back();
            pending.pop_back();
            turn_child(stage, child, leader.state & state::facing);
            for (const ActorId below : stage.world()[child].children()) {
                if (is_mirrored_child(stage, below)) pending.push_back(below);
            }
        }
    }
}

} // namespace detail

using namespace detail;

void defaults::add_child(Actor parent, Context& /*ctx*/, Actor child, Mount mount) {
    Stage& stage = parent.stage();
    StageState& s = state_of(stage);
    child.attach(parent.id(), mount.offset);
    if (mount.mirrored && !record_of(child).has(mirrored))
        s.mirrored_children.push_back(child.id());
    record_of(child).set(mirrored, mount.mirrored);
    if (!mount.mirrored) return;
    s.extra(child.id().slot).mount = mount.offset;
    turn_child(stage, child.id(), parent.state() & state::facing);
}

void Actor::add_child(Context& ctx, Actor child, Mount mount) const {
    if (&child.stage() != &stage()) throw Error("add_child: the two are on different stages");
    const auto hook = state_of(stage()).hook(slot(), &Hooks::add_child);
    if (hook == nullptr) return defaults::add_child(*this, ctx, child, mount);
    call_hook(stage(), id(), "add_child hook", [&] { hook(*this, ctx, child, mount); });
}

void Actor::detach() const {
    Body::detach();
    record_of(*this).set(mirrored, false);
}

} // namespace troupe
