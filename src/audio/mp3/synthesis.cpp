#include "audio/mp3/synthesis.hpp"

#include "audio/mp3/tables.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::detail::mp3 {
namespace {

double long_window(int block_type, int at) {
    if (block_type == 3) return long_window(1, 35 - at);
    if (block_type == 0 || at < 18) return sine(pi / 36 * (at + 0.5));
    return at < 24 ? 1 : at < 30 ? sine(pi / 12 * (at - 17.5)) : 0;
}

/// What one line adds to a sample, through the inverse cosine transform and the block's window.
double line_weight(int block_type, int line, int at) {
    if (block_type != short_block)
        return long_window(block_type, at) * cosine(pi / 72 * (2 * at + 19) * (2 * line + 1));
    const int inside = at - 6 - 6 * (line % 3);
    const int frequency = line / 3;
    if (inside < 0 || inside >= 12) return 0;
    return sine(pi / 12 * (inside + 0.5)) *
           cosine(pi / 24 * (2 * inside + 7) * (2 * frequency + 1));
}

struct Weights {
    std::array<std::array<std::array<float, 36>, 18>, 4> of_lines{};
    std::array<std::array<float, 64>, 32> of_subbands{};
    std::array<float, 512> filter{};
    std::array<float, 8> kept{};
    std::array<float, 8> aliased{};

    Weights() {
        for (int type = 0; type < 4; ++type) {
            for (int i = 0; i < 18 * 36; ++i)
                of_lines[type][i / 36][i % 36] =
                    static_cast<float>(line_weight(type, i / 36, i % 36));
        }
        for (int subband = 0; subband < 32; ++subband) {
            for (int at = 0; at < 64; ++at) {
                of_subbands[subband][at] =
                    static_cast<float>(cosine(pi / 64 * (16 + at) * (2 * subband + 1)));
            }
        }
        for (int at = 0; at < 512; ++at) {
            const float to_samples = at / 64 % 2 == 0 ? 0.5F : -0.5F;
            filter[at] = static_cast<float>(half_filter[std::min(at, 512 - at)]) * to_samples;
        }
        for (std::size_t i = 0; i < 8; ++i) {
            const double length = std::sqrt(1 + alias_weights[i] * alias_weights[i]);
            kept[i] = static_cast<float>(1 / length);
            aliased[i] = static_cast<float>(alias_weights[i] / length);
        }
    }

    static const Weights& get() {
        static const Weights weights;
        return weights;
    }
};

/// Subband by subband, with a short block's windows side by side and a long one's aliases removed.
std::array<float, lines_in_granule> in_subbands(const Granule& granule, int long_subbands) {
    std::array<float, lines_in_granule> lines = granule.lines;
    for (const Band& band : std::span(granule.bands).first(granule.band_count)) {
        for (int i = 0; band.window >= 0 && i < band.width; ++i) {
            lines[band.start - band.window * band.width + 3 * i + band.window] =
                granule.lines[band.start + i];
        }
    }
    const Weights& weights = Weights::get();
    for (int edge = 18; edge < 18 * long_subbands; edge += 18) {
        for (int i = 0; i < 8; ++i) {
            const float below = lines[edge - 1 - i];
            const float above = lines[edge + i];
            lines[edge - 1 - i] = below * weights.kept[i] - above * weights.aliased[i];
            lines[edge + i] = above * weights.kept[i] + below * weights.aliased[i];
        }
    }
    return lines;
}

} // namespace

void Synthesis::add(const Granule& granule, std::int16_t* samples, std::size_t stride) {
    const Weights& weights = Weights::get();
    const int plain_subbands = granule.mixed_block ? 2 : 0;
    const auto lines =
        in_subbands(granule, granule.block_type == short_block ? plain_subbands : 32);
    std::array<Subbands, 18> times{};
    for (int subband = 0; subband < 32; ++subband) {
        const auto& of_lines = weights.of_lines[subband < plain_subbands ? 0 : granule.block_type];
        std::array<float, 36> block{};
        for (int i = 0; i < 18; ++i) {
            const float line = lines[18 * subband + i];
            if (line == 0) continue;
            for (int at = 0; at < 36; ++at) block[at] += line * of_lines[i][at];
        }
        for (int at = 0; at < 18; ++at) {
            const float value = block[at] + overlap_[subband][at];
            times[at][subband] = (at & subband & 1) != 0 ? -value : value;
            overlap_[subband][at] = block[18 + at];
        }
    }
    std::size_t at = 0;
    for (const Subbands& subbands : times) {
        for (const float value : filter(subbands)) {
            const float inside = std::clamp(value, -32768.0F, 32767.0F);
            samples[stride * at++] =
                static_cast<std::int16_t>(inside + (inside < 0 ? -0.5F : 0.5F));
        }
    }
}

Synthesis::Subbands Synthesis::filter(const Subbands& subbands) {
    const Weights& weights = Weights::get();
    std::array<float, 64> spread{};
    for (std::size_t subband = 0; subband < 32; ++subband) {
        for (std::size_t at = 0; at < 64; ++at)
            spread[at] += subbands[subband] * weights.of_subbands[subband][at];
    }
    newest_ = (newest_ + 15) % 16;
    history_[newest_] = spread;
    Subbands sums{};
    for (std::size_t age = 0; age < 16; ++age) {
        const float* half = history_[(newest_ + age) % 16].data() + age % 2 * 32;
        for (std::size_t at = 0; at < 32; ++at)
            sums[at] += half[at] * weights.filter[32 * age + at];
    }
    return sums;
}

} // namespace troupe::detail::mp3
