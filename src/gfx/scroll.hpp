#pragma once

#include "gfx/screen.hpp"

#include <optional>

namespace troupe::detail {

/// Lends a stage a canvas whose pixels go to planes of the screen, which a window can shift by less
/// than a pixel. Each stage that is drawn has one, though only a smooth screen gives it planes.
class Scroll {
public:
    /// The most that anything is shifted, in the lent canvas's pixels.
    static constexpr int margin = 4;

    /// The lent canvas's (0, 0) lands on the target's, and its pixels are `zoom` times as large.
    Scroll(const Canvas& target, double zoom);
    Scroll(const Scroll&) = delete;
    Scroll& operator=(const Scroll&) = delete;
    ~Scroll();

    /// If not, the stage draws on the target, and makes none of the calls below.
    bool is_smooth() const { return canvas_.has_value(); }
    /// It sees a margin around what the target does, for a shift to uncover.
    const Canvas& canvas() const { return *canvas_; }

    /// What is drawn from now on is shown that many of the lent canvas's pixels from its place.
    /// What was drawn before the first call goes with it.
    void shift(Vec2 by) {
        if (by != shift_) change_shift(by);
    }
    /// Whether there are planes to spare for what could do without one.
    bool has_room() const;
    void finish();

private:
    void change_shift(Vec2 by);

    Screen* screen_;
    Image* image_ = nullptr;
    std::optional<Canvas> canvas_;
    Plane plane_;
    std::optional<Vec2> shift_;
};

} // namespace troupe::detail
