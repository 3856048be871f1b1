#pragma once

#include <troupe/context/context.hpp>
#include <troupe/context/online.hpp>
#include <troupe/gfx/canvas.hpp>

namespace troupe::detail {

/// Stands in for the game until the room of `--host` or `--join` starts. It is not the `Lobby`,
/// which a game links only if it opens it.
struct WaitingRoom {
    explicit WaitingRoom(const OnlineStatus* shown) : status(shown) {}

    void tick(Context& /*ctx*/) {}
    void draw(Canvas& canvas) const;

    const OnlineStatus* status;
};

/// Its heading, with how many have come.
std::string waiting_heading(const OnlineStatus& status);

/// Over whatever is on the canvas.
void draw_catching_up(Canvas& canvas, double progress);

} // namespace troupe::detail
