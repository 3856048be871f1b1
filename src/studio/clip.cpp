#include "studio/clip.hpp"

namespace troupe::detail {

GifClip::GifClip(App& app)
    : app_(app), gif_(app.flags().gif, {app.settings().size.width * app.settings().detail,
                                        app.settings().size.height * app.settings().detail}) {}

// Browsers slow down a GIF of more than 50 frames a second.
void GifClip::ticked() {
    const int rate = app_.settings().rate;
    const int stride = (rate + 49) / 50;
    const std::int64_t now = app_.runner().now();
    if (now < app_.flags().gif_from.value_or(0) || now % stride != 0) return;
    const auto time_of = [&](std::int64_t frame) { return frame * stride * 100 / rate; };
    gif_.add(app_.draw(last_slice), static_cast<int>(time_of(frames_ + 1) - time_of(frames_)));
    ++frames_;
}

void GifClip::finish() {
    if (frames_ == 0) gif_.add(app_.draw(last_slice), 100);
    gif_.finish();
}

} // namespace troupe::detail
