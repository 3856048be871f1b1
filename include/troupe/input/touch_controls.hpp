#pragma once

#include <troupe/core/geometry.hpp>

#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// A button or a stick on a touch screen. A game has one for each action that it reads, and lists
/// in `Settings::touch` only those that it wants otherwise. They act for player 0.
struct TouchControl {
    enum class Shown : std::uint8_t { when_read, always, never };

    /// In place of an action. The first also holds left, right, up and down.
    static constexpr const char* stick = "left stick";
    static constexpr const char* aim = "right stick";

    std::string action{};
    /// On the button and in its prompt. Without it, "wall_jump" is "Wall jump".
    std::string label{};
    /// From 0,0 at the top left to 1,1, of the room below the picture or else of the whole screen.
    std::optional<Vec2> at{};
    /// Times the usual size, from 0.5 to 2.
    double size = 1;
    Shown shown = Shown::when_read;

    bool operator==(const TouchControl&) const = default;
};

/// Has touch controls stay off that part of the canvas, as they do off menus and dialogue. Call it
/// in each `draw` that shows something there.
void keep_clear(Area area);

} // namespace troupe
