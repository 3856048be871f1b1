#include "audio/resampler.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace troupe::detail {
namespace {

// A compiler may not reorder a sum of floats, and so would not use vectors by itself.
using FourFloats = float __attribute__((vector_size(16)));

FourFloats load_four(const float* from) {
    FourFloats four;
    std::memcpy(&four, from, sizeof four);
    return four;
}

/// Fixed point with 32 bits of fraction, which gives a frame and a phase by shifting.
std::int64_t to_fixed(double frames) { return static_cast<std::int64_t>(frames * 0x1p32); }

/// Where to read in each of a run of frames.
struct Sweep {
    double position;
    double step;
    double change; // of the step
};

template <std::size_t Channels>
void apply_filter(const PolyphaseFilter& filter, const std::array<std::vector<float>, 2>& in,
                  Sweep sweep, StereoBlock& out, std::size_t count) {
    const std::size_t taps = filter.taps;
    const std::int64_t change = to_fixed(sweep.change);
    std::int64_t position = to_fixed(sweep.position);
    std::int64_t step = to_fixed(sweep.step);
    for (std::size_t i = 0; i < count; ++i, position += step, step += change) {
        const std::uint64_t fraction = static_cast<std::uint32_t>(position);
        const auto phase = static_cast<std::size_t>((fraction * filter.phases + (1U << 31)) >> 32);
        const float* weights = filter.weights.data() + phase * taps;
        const std::size_t first = static_cast<std::size_t>(position >> 32) + 1 - taps / 2;
        std::array<FourFloats, Channels> sums{};
        for (std::size_t tap = 0; tap < taps; tap += 4) {
            for (std::size_t side = 0; side < Channels; ++side)
                sums[side] += load_four(weights + tap) * load_four(in[side].data() + first + tap);
        }
        for (std::size_t side = 0; side < Channels; ++side)
            out[side][i] = (sums[side][0] + sums[side][2]) + (sums[side][1] + sums[side][3]);
    }
}

} // namespace

Resampler::Resampler(SoundReader reader, double largest_step)
    : reader_(std::move(reader)), history_(FilterBank::reach(largest_step)),
      position_(static_cast<double>(history_)) {
    delay(0);
}

void Resampler::delay(double frames) {
    const std::size_t start = history_ + static_cast<std::size_t>(std::ceil(frames));
    for (auto& side : std::span(frames_).first(sound().channels)) side.resize(start);
    position_ = static_cast<double>(start) - frames;
}

std::optional<double> Resampler::end_within(double frames) {
    read_until(position_ + frames);
    return end_ ? std::optional(std::max(*end_ - position_, 0.0)) : std::nullopt;
}

std::size_t Resampler::render(StereoBlock& out, std::size_t count, double step, double last_step,
                              FilterBank& filters) {
    drop_old_frames();
    const auto frames = static_cast<double>(count);
    const Sweep sweep{position_, step, (last_step - step) / frames};
    const bool is_copy = step == 1 && last_step == 1 && position_ == std::floor(position_);
    const PolyphaseFilter* filter =
        is_copy ? nullptr : &filters.for_step(std::max(step, last_step));
    const double reach = is_copy ? 0 : static_cast<double>(filter->taps) / 2;
    position_ += frames * (step + sweep.change * (frames - 1) / 2);
    read_until(position_ + reach + 1);

    if (is_copy) {
        for (int side = 0; side < sound().channels; ++side) {
            std::copy_n(frames_[side].data() + static_cast<std::size_t>(sweep.position), count,
                        out[side].data());
        }
    } else if (sound().channels == 1) {
        apply_filter<1>(*filter, frames_, sweep, out, count);
    } else {
        apply_filter<2>(*filter, frames_, sweep, out, count);
    }

    is_over_ = end_ && position_ >= *end_ + reach;
    if (!is_over_) return count;
    const double left = std::ceil((*end_ + reach - sweep.position) / std::min(step, last_step));
    return static_cast<std::size_t>(std::clamp(left, 0.0, frames));
}

// Past the end there is silence.
void Resampler::read_until(double position) {
    const std::size_t have = frames_[0].size();
    const std::size_t need = static_cast<std::size_t>(position) + 1;
    if (need <= have) return;
    for (auto& side : std::span(frames_).first(sound().channels)) side.resize(need);
    if (end_) return;
    const std::size_t got =
        reader_.read(&frames_[0][have], &frames_[sound().channels - 1][have], need - have);
    if (have + got < need) end_ = static_cast<double>(have + got);
}

void Resampler::drop_old_frames() {
    const std::size_t old = static_cast<std::size_t>(position_) - history_;
    if (old < history_) return;
    for (auto& side : std::span(frames_).first(sound().channels))
        side.erase(side.begin(), side.begin() + static_cast<std::ptrdiff_t>(old));
    position_ -= static_cast<double>(old);
    if (end_) *end_ -= static_cast<double>(old);
}

} // namespace troupe::detail
