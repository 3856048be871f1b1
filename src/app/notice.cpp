#include "app/notice.hpp"

#include "app/report.hpp"

#include <troupe/gfx/canvas.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr auto reading_time = std::chrono::seconds(10);
constexpr Color notice_color = rgb(0xb01838);

// What comes before the last colon is a path, which would fill the screen.
std::string last_part_of(const std::string& cause) {
    const std::size_t colon = cause.rfind(": ");
    return colon == std::string::npos ? cause : cause.substr(colon + 2);
}

} // namespace

void Notice::cannot_save(const std::string& cause) {
    if (last_part_of(cause) == last_part_of(cause_)) return;
    cause_ = cause;
    warn(cause + "; progress is not being saved");
    tell("Your progress is not being saved: " + last_part_of(cause) + ".");
}

void Notice::can_save() {
    if (cause_.empty()) return;
    cause_.clear();
    words_.clear();
}

void Notice::tell(const std::string& words) {
    words_ = words;
    first_shown_.reset();
}

bool Notice::update(std::chrono::nanoseconds now) {
    if (!first_shown_) first_shown_ = now;
    if (now - *first_shown_ > reading_time) words_.clear();
    return !words_.empty() || !cause_.empty();
}

const Image& Notice::over(const Image& frame, Size canvas) {
    const auto [width, height] = frame.size();
    // As large as the game's own text, and larger on a fine canvas.
    const int scale = std::max({width / canvas.width, std::min(width / 320, height / 180), 1});
    const int margin = 2 * scale;
    const TextStyle style{.width = std::max(width - 2 * margin, 1), .scale = scale};
    const std::string text = words_.empty() ? "Not saving" : words_;
    const Size size = measure_text(text, style);
    const Size box{words_.empty() ? size.width + 2 * margin : width, size.height + margin};
    const Point corner{width - box.width, std::max(height - box.height, 0)};

    screen_ = frame;
    Canvas screen(screen_);
    screen.fill_rect(Area::of(corner, box), notice_color);
    screen.text(corner + Point{margin, margin / 2}, text, style);
    return screen_;
}

} // namespace troupe::detail
