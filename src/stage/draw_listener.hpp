#pragma once

#include <troupe/stage/stage.hpp>

#include <functional>

namespace troupe::detail {

/// Given to a canvas, it hears of each stage that is drawn there: how the overlay finds a game's
/// stages with no help from the game.
class DrawListener {
public:
    using Heard = std::function<void(const Stage&, Size canvas)>;

    explicit DrawListener(Heard heard) : heard_(std::move(heard)) {}

    static void tell(const Stage& stage, const Canvas& canvas) {
        if (canvas.listener_ != nullptr) canvas.listener_->heard_(stage, canvas.size());
    }

private:
    Heard heard_;
};

} // namespace troupe::detail
