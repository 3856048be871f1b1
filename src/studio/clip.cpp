#include "studio/clip.hpp"

namespace troupe::detail {

GifClip::GifClip(Player& player)
    : player_(player), gif_(player.flags().gif, player.settings().size) {}

// Browsers slow down a GIF of more than 50 frames a second.
void GifClip::ticked() {
    const int rate = player_.settings().rate;
    const int stride = (rate + 49) / 50;
    const std::int64_t now = player_.timeline().now();
    if (now < player_.flags().gif_from.value_or(0) || now % stride != 0) return;
    const auto time_of = [&](std::int64_t frame) { return frame * stride * 100 / rate; };
    gif_.add(player_.draw(last_slice), static_cast<int>(time_of(frames_ + 1) - time_of(frames_)));
    ++frames_;
}

void GifClip::finish() {
    if (frames_ == 0) gif_.add(player_.draw(last_slice), 100);
    gif_.finish();
}

} // namespace troupe::detail
