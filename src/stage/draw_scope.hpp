#pragma once

#include <troupe/stage/stage.hpp>

#include <functional>

namespace troupe::detail {

/// One view of a stage that has just been drawn.
struct DrawnView {
    const Stage& stage;
    const Camera::Shot& shot;
    const DrawFilter& filter;
    /// It has the view's corner at (0, 0).
    Canvas& canvas;
    /// Where that corner is in the frame. None if the canvas is on an image of the game's own.
    std::optional<Point> in_frame;
};

/// How the overlay finds a game's stages with no help from the game.
using DrawListener = std::function<void(const DrawnView&)>;

/// While it lives, this thread is drawing one frame of a game. It is not a part of the canvas,
/// since a game may draw a stage into any image.
class DrawScope {
public:
    /// The listener may be null.
    DrawScope(const Image& frame, std::int64_t stopped_tick, const DrawListener* listener);
    DrawScope(const DrawScope&) = delete;
    DrawScope& operator=(const DrawScope&) = delete;
    ~DrawScope();

    /// The number of ticks so far if a hit-stop held the game in the last, or else 0.
    static std::int64_t stopped_tick();
    static void tell(const Stage& stage, const Camera::Shot& shot, const DrawFilter& filter,
                     Canvas& canvas);

private:
    const Image& frame_;
    std::int64_t stopped_tick_;
    const DrawListener* listener_;
    const DrawScope* outer_;
};

} // namespace troupe::detail
