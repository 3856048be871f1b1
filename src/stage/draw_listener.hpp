#pragma once

#include <troupe/stage/stage.hpp>

#include <functional>

namespace troupe::detail {

/// While one lives, it hears of each stage that this thread draws: how the overlay finds a game's
/// stages with no help from the game.
class DrawListener {
public:
    using Heard = std::function<void(const Stage&, Size canvas)>;

    explicit DrawListener(Heard heard);
    DrawListener(const DrawListener&) = delete;
    DrawListener& operator=(const DrawListener&) = delete;
    ~DrawListener();

    static void tell(const Stage& stage, Size canvas);

private:
    Heard heard_;
    const DrawListener* outer_;
};

} // namespace troupe::detail
