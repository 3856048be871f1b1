#pragma once

#include "app/player.hpp"
#include "studio/gif.hpp"

namespace troupe::detail {

/// Chooses the frames of a run for `--gif`.
class GifClip {
public:
    explicit GifClip(Player& player);

    void ticked();
    void finish();

private:
    Player& player_;
    GifWriter gif_;
    std::int64_t frames_ = 0;
};

} // namespace troupe::detail
