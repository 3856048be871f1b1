#include "gfx/scroll.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

// Enough for four views, each with its hero and several rates of parallax.
constexpr std::size_t most_planes = 48;

} // namespace

Scroll::Scroll(const Canvas& target, double zoom) : screen_(target.screen_) {
    if (screen_ == nullptr) return;
    // Zoomed out, a step is less than a pixel already.
    if (screen_->smooth_ && target.target_ == &screen_->top_ && !target.clip_.empty() &&
        zoom >= 1 && has_room()) {
        const Rect seen = to_rect(target.visible());
        const auto first = [&](double at) { return rounded(std::floor(at / zoom)) - margin; };
        const auto end = [&](double at) { return rounded(std::ceil(at / zoom)) + margin; };
        const Point corner{first(seen.x), first(seen.y)};
        screen_->push_top();
        image_ =
            &screen_->take_image({end(seen.right()) - corner.x, end(seen.bottom()) - corner.y});
        plane_ = {.image = image_,
                  .clip = target.clip_,
                  .scale = zoom,
                  .corner = to_vec(corner) * zoom - to_vec(target.camera_)};
        canvas_ = Canvas(*image_).seen_from(corner);
        const Vec2 size = to_vec(target.size_) / zoom;
        canvas_->size_ = {rounded(std::ceil(size.x)), rounded(std::ceil(size.y))};
        canvas_->screen_ = screen_;
        screen_->scrolling_ = &plane_;
    }
    ++screen_->stages_;
}

Scroll::~Scroll() {
    if (screen_ == nullptr) return;
    --screen_->stages_;
    if (is_smooth()) screen_->scrolling_ = nullptr;
}

bool Scroll::has_room() const { return screen_->stack_.size() < most_planes; }

void Scroll::change_shift(Vec2 by) {
    if (shift_) finish();
    shift_ = by;
    const auto held = [](double pixels) { return std::clamp<double>(pixels, -margin, margin); };
    plane_.shift = Vec2{held(by.x), held(by.y)} * plane_.scale;
}

void Scroll::finish() { screen_->push(*image_, plane_); }

} // namespace troupe::detail
