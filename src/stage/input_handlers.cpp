#include "stage/input_handlers.hpp"

#include "stage/state.hpp"

namespace troupe::detail {
namespace {

void run_handler(Stage& stage, Context& ctx, const InputHandlers::Handler& handler) {
    const Input input = ctx.input();
    const auto call = [&](void (*callback)(Actor, Context&)) {
        if (callback == nullptr || !takes_part(stage, handler.actor)) return;
        const Actor actor = stage[handler.actor];
        if (actor.state().any(state::dying | state::dead)) return;
        // A release still counts, so that nothing that a press began is left on.
        if (callback == handler.pressed && stage.is_suspended(handler.actor)) return;
        call_hook(stage, handler.actor, "input handler", [&] { callback(actor, ctx); });
    };
    // Both can happen between two ticks, and whether it is down now says in which order.
    const bool released = input.released(handler.action, handler.player);
    const bool down_now = input.of(handler.player).held.any(input.map().action(handler.action));
    if (released && down_now) call(handler.released);
    if (input.pressed(handler.action, handler.player)) call(handler.pressed);
    if (released && !down_now) call(handler.released);
}

} // namespace

void InputHandlers::run(Stage& stage, Context& ctx) {
    std::erase_if(handlers_, [&](const Handler& each) { return !stage.contains(each.actor); });
    owners_.forget();
    // By index and by copy, because a handler may add another.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t i = 0, count = handlers_.size(); i < count; ++i)
        run_handler(stage, ctx, Handler(handlers_[i]));
}

std::vector<InputHandlers::Handler> InputHandlers::listing(const World& world) const {
    std::vector<Handler> remaining = handlers_;
    std::erase_if(remaining, [&](const Handler& each) { return !world.contains(each.actor); });
    return remaining;
}

std::vector<InputHandlers::Handler> InputHandlers::of(std::span<const ActorId> actors) const {
    const auto owner_of = [](const Handler& handler) { return handler.actor; };
    std::vector<Handler> found;
    for (const std::size_t place : owners_.find(actors, handlers_, owner_of))
        found.push_back(handlers_[place]);
    return found;
}

} // namespace troupe::detail
