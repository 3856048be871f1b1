#include "keep.hpp"

namespace keep {
namespace {

Stage& present_room(Context& ctx) { return ctx.game<Quest>().rooms.stage(); }

/// The camera goes there and back, while the heroes stand still and the script waits.
Sequence look_at(Context& ctx, double x, double y) {
    Sequence look;
    for (const Actor hero : present_room(ctx).tagged("hero")) look.suspend(hero);
    const ActorId first = ctx.game<Quest>().rooms.hero();
    return look.pan_to({x, y}, 50).wait(50).pan_to(first, 40).follow(first).wait(20);
}

} // namespace

void talk(Context& ctx, const std::string& node) {
    const YarnBindings bindings = YarnBindings()
                                      .command("look", look_at)
                                      .command("shop", [](Context& in) { scenes(in).push<Shop>(); })
                                      .function("give", put_in_bag)
                                      .stage(present_room);
    scenes(ctx).push<Conversation>("keep.yarn", node, ConversationDef{bindings, {.theme = theme}});
}

} // namespace keep
