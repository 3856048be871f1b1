#pragma once

#include <troupe/context/context.hpp>

namespace troupe::detail {

/// The side of a context that faces whatever runs the game.
struct ContextDriver {
    /// Ticks the game once with that input, unless a hit-stop or a wait for a slot holds it.
    template <class Game>
    static void tick(Context& ctx, Game& game, const InputFrame& input = {}) {
        if (ctx.begin_tick(input)) ctx.tick_part(game);
        ++ctx.tick_;
    }

    /// Between ticks, for a change that did not come from the game.
    static void set_preferences(Context& ctx, const Preferences& preferences);

    /// Whether one of those left the game out of the last tick.
    static bool was_stopped(const Context& ctx) { return ctx.stopped_; }
    /// Without those that the game sat out, under a hit-stop or while it waited for a slot.
    static std::int64_t ticks_played(const Context& ctx) { return ctx.tick_ - ctx.stopped_ticks_; }
    static const Soundtrack& soundtrack(const Context& ctx) { return ctx.soundtrack_; }
    static Soundtrack& soundtrack(Context& ctx) { return ctx.soundtrack_; }
    static const auto& announcements(const Context& ctx) { return ctx.announcements_; }
    static const auto& rumbles(const Context& ctx) { return ctx.rumbles_; }
    static const auto& text_requests(const Context& ctx) { return ctx.text_requests_; }
    static int first_pad_player(const Context& ctx) { return ctx.first_pad_player_; }
    /// In the last tick, in order and perhaps more than once. A copy of a context has none.
    static const auto& ticked(const Context& ctx) { return ctx.links_.ticked; }
};

} // namespace troupe::detail
