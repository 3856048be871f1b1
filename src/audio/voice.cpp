#include "audio/voice.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

// In seconds. It is a usual tick, so that a change in each tick is one unbroken line.
constexpr double style_glide = 1.0 / 60;

} // namespace

void Ramp::go_to(double to, double frames) {
    target = to;
    frames_left = to == value ? 0 : static_cast<std::size_t>(std::max(frames + 0.5, 0.0));
    if (frames_left == 0) value = to;
}

void Ramp::advance(std::size_t frames) {
    const double share =
        static_cast<double>(frames) / static_cast<double>(std::max(frames_left, frames));
    frames_left -= std::min(frames, frames_left);
    // Rounding must not take it past the target.
    value = frames_left == 0 ? target : value + (target - value) * share;
}

Voice::Voice(SoundReader reader, const SoundStyle& style, int rate)
    : rate_(rate), natural_step_(reader.sound().rate / rate_),
      resampler_(std::move(reader), natural_step_ * max_pitch) {
    set_style(style);
}

void Voice::set_style(const SoundStyle& style) {
    style_ = style;
    const auto glide = [&](Ramp& ramp, double to) {
        if (to != ramp.target) ramp.go_to(to, begun_ ? style_glide * rate_ : 0);
    };
    glide(gains_[0], style.gain * std::min(1 - style.pan, 1.0));
    glide(gains_[1], style.gain * std::min(1 + style.pan, 1.0));
    glide(step_, style.pitch * natural_step_);
}

void Voice::fade_in(double seconds) {
    level_.value = 0;
    level_.go_to(1, seconds * rate_);
}

void Voice::fade_out(double seconds) {
    const double frames = begun_ ? std::max(seconds, quick_fade) * rate_ * level_.value : 0;
    if (!is_ending() || frames < static_cast<double>(level_.frames_left)) level_.go_to(0, frames);
}

void Voice::fade_back(double seconds) {
    if (!is_ending()) return;
    level_.go_to(1,
                 (begun_ ? std::max(seconds, quick_fade) : seconds) * rate_ * (1 - level_.value));
}

std::optional<double> Voice::end_within(double frames) {
    const auto left = resampler_.end_within(frames * step_.value);
    return left ? std::optional(*left / step_.value) : std::nullopt;
}

// Filters are linear, so the two add up to what one sound made of both would give.
void Voice::follow(const Voice& before, double frames) {
    resampler_.delay(frames * step_.value);
    level_ = before.level_;
}

std::array<float, 2> Voice::levels() const {
    return {static_cast<float>(gains_[0].value * level_.value / 32768),
            static_cast<float>(gains_[1].value * level_.value / 32768)};
}

std::size_t Voice::add_to(std::span<float> stereo, FilterBank& filters) {
    begun_ = true;
    const std::array ramps{&level_, &gains_.front(), &gains_.back(), &step_};
    StereoBlock block; // NOLINT(*-member-init): it is written before it is read
    const auto& left = block[0];
    const auto& right = block[sound()->channels - 1];
    std::size_t done = 0;
    while (done < stereo.size() / 2 && !is_over()) {
        // As far as all ramps are straight.
        std::size_t count = stereo.size() / 2 - done;
        for (const Ramp* ramp : ramps) {
            if (ramp->frames_left > 0) count = std::min(count, ramp->frames_left);
        }
        const std::array<float, 2> from = levels();
        const double step = step_.value;
        for (Ramp* ramp : ramps) ramp->advance(count);
        const float left_slope = (levels()[0] - from[0]) / static_cast<float>(count);
        const float right_slope = (levels()[1] - from[1]) / static_cast<float>(count);

        const auto made =
            static_cast<int>(resampler_.render(block, count, step, step_.value, filters));
        float* out = stereo.data() + 2 * done;
        for (int i = 0; i < made; ++i, out += 2) {
            out[0] += left[i] * (from[0] + left_slope * static_cast<float>(i));
            out[1] += right[i] * (from[1] + right_slope * static_cast<float>(i));
        }
        done += made;
    }
    return done;
}

} // namespace troupe::detail
