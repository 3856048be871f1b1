#include "audio/mp3/granule.hpp"

#include "audio/mp3/tables.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace troupe::detail::mp3 {
namespace {

class HuffmanCodes {
public:
    HuffmanCodes() {
        // Each code's words cover all strings of bits, so one row of numbers holds all the codes.
        std::uint32_t start = 0;
        for (std::size_t i = 0; i < code_words.size(); ++i) {
            starts_[i] = start;
            start += 1U << (longest - (code_words[i] >> 8));
        }
    }

    int take(BitReader& in, int code) const {
        const std::uint32_t bits = static_cast<std::uint32_t>(code) << longest | in.peek(longest);
        const int word = code_words[std::ranges::upper_bound(starts_, bits) - starts_.begin() - 1];
        in.skip(word >> 8);
        return word & 255;
    }

private:
    static constexpr int longest = 19;
    std::array<std::uint32_t, code_words.size()> starts_{};
};

/// Each value to the power of 4/3. By Newton's method, since libraries differ in their last bits.
std::vector<float> make_magnitudes() {
    std::vector<float> powers(15 + 8192);
    double root = 1;
    for (std::size_t i = 1; i < powers.size(); ++i) {
        const auto value = static_cast<double>(i);
        for (int step = 0; step < 6; ++step) root = (2 * root + value / (root * root)) / 3;
        powers[i] = static_cast<float>(value * root);
    }
    return powers;
}

float two_to_quarters(int quarters) {
    constexpr std::array steps{1.0, 1.189207115002721, 1.4142135623730951, 1.681792830507429};
    return static_cast<float>(std::ldexp(steps[quarters & 3], quarters >> 2));
}

void lay_out_bands(Granule& granule, const Mp3Header& header) {
    const bool is_short = granule.block_type == short_block;
    const int long_bands = !is_short ? 22 : !granule.mixed_block ? 0 : header.is_mpeg_1() ? 8 : 6;
    int start = 0;
    const auto add = [&](int width, int window) {
        granule.bands[granule.band_count++] = {start, width, window};
        start += width;
    };
    for (int i = 0; i < long_bands; ++i) add(long_widths[header.rate_index][i], -1);
    for (int i = granule.mixed_block ? 3 : 0; is_short && i < 13; ++i) {
        for (int window = 0; window < 3; ++window) add(short_widths[header.rate_index][i], window);
    }
}

void read_granule_info(BitReader& in, const Mp3Header& header, Granule& granule) {
    granule.part2_3_length = in.take(12);
    granule.big_values = std::min(in.take(9), lines_in_granule / 2);
    granule.global_gain = in.take(8);
    granule.scalefac_compress = in.take(header.is_mpeg_1() ? 4 : 9);
    if (in.flag()) {
        granule.block_type = in.take(2);
        granule.mixed_block = in.flag();
        granule.table_select = {in.take(5), in.take(5), 0};
        for (int& gain : granule.subblock_gain) gain = in.take(3);
        const bool is_all_short = granule.block_type == short_block && !granule.mixed_block;
        granule.region_ends = {is_all_short ? 9 : 8, 39};
    } else {
        for (int& table : granule.table_select) table = in.take(5);
        granule.region_ends[0] = in.take(4) + 1;
        granule.region_ends[1] = granule.region_ends[0] + in.take(3) + 1;
    }
    granule.preflag = header.is_mpeg_1() && in.flag();
    granule.scalefac_scale = in.flag();
    granule.count1table_select = in.take(1);
    lay_out_bands(granule, header);
}

struct ScaleFormat {
    /// Of `group_sizes`.
    int row = 0;
    std::array<int, 4> bits{};
};

ScaleFormat scale_format(int packed, const Mp3Header& header, int channel) {
    if (header.is_mpeg_1())
        return {0,
                {lower_bits[packed], lower_bits[packed], upper_bits[packed], upper_bits[packed]}};
    if (header.is_intensity && channel == 1) {
        const int n = packed / 2;
        if (n < 180) return {4, {n / 36, n / 6 % 6, n % 6}};
        if (n < 244) return {5, {(n - 180) / 16, (n - 180) / 4 % 4, n % 4}};
        return {6, {(n - 244) / 3, (n - 244) % 3}};
    }
    if (packed < 400) return {1, {packed / 80, packed / 16 % 5, packed / 4 % 4, packed % 4}};
    if (packed < 500) return {2, {(packed - 400) / 20, packed / 4 % 5, packed % 4}};
    return {3, {(packed - 500) / 3, (packed - 500) % 3}};
}

void read_scales(BitReader& in, const Mp3Header& header, int channel, Granule& granule,
                 const Granule& first) {
    const auto [row, bits] = scale_format(granule.scalefac_compress, header, channel);
    const int shape = granule.block_type != short_block ? 0 : granule.mixed_block ? 2 : 1;
    granule.preflag = granule.preflag || row == 3;
    std::size_t at = 0;
    for (int group = 0; group < 4; ++group) {
        const bool is_kept = shape == 0 && (granule.scfsi & 8 >> group) != 0;
        const int no_position = header.is_mpeg_1() ? 7 : std::max((1 << bits[group]) - 1, 1);
        for (int i = 0; i < group_sizes[row][shape][group]; ++i, ++at) {
            Band& band = granule.bands[at];
            band.scale = is_kept ? first.bands[at].scale : in.take(bits[group]);
            band.is_position = band.scale < no_position;
        }
    }
}

void read_values(BitReader& in, std::int64_t end, Granule& granule) {
    static const HuffmanCodes codes;
    static const std::vector<float> magnitudes = make_magnitudes();
    const auto signed_value = [&](int value) {
        return value != 0 && in.flag() ? -magnitudes[value] : magnitudes[value];
    };
    const auto start_of = [&](int band) {
        return band < granule.band_count ? granule.bands[band].start : lines_in_granule;
    };
    const int second = start_of(granule.region_ends[0]);
    const int third = start_of(granule.region_ends[1]);
    int at = 0;
    while (granule.part2_3_length > 0 && at < 2 * granule.big_values) {
        const int table = granule.table_select[at < second ? 0 : at < third ? 1 : 2];
        const int pair = code_of_table[table] < 0 ? 0 : codes.take(in, code_of_table[table]);
        for (const int value : {pair >> 4, pair & 15})
            granule.lines[at++] =
                signed_value(value < 15 ? value : 15 + in.take(escape_bits[table]));
    }
    while (at < lines_in_granule && in.position() < end) {
        const int quad = codes.take(in, first_quad_code + granule.count1table_select);
        if (in.position() > end) break; // it was only stuffing
        for (int bit = 3; bit >= 0 && at < lines_in_granule; --bit)
            granule.lines[at++] = signed_value(quad >> bit & 1);
    }
}

void apply_scales(Granule& granule) {
    for (int i = 0; i < granule.band_count; ++i) {
        const Band& band = granule.bands[i];
        const bool is_long = band.window < 0;
        const int scale = band.scale + (is_long && granule.preflag ? preemphasis[i] : 0);
        const float gain =
            two_to_quarters(granule.global_gain - 210 - scale * (granule.scalefac_scale ? 4 : 2) -
                            (is_long ? 0 : 8 * granule.subblock_gain[band.window]));
        for (float& line : std::span(granule.lines).subspan(band.start, band.width)) line *= gain;
    }
}

/// How much of an intensity band goes to the left and to the right.
std::array<float, 2> shares_of(int position, const Mp3Header& header, const Granule& right) {
    if (header.is_mpeg_1()) {
        const Vec2 way = direction(position * pi / 12);
        return {static_cast<float>(way.y / (way.x + way.y)),
                static_cast<float>(way.x / (way.x + way.y))};
    }
    const float less = two_to_quarters(-((position + 1) / 2) * (1 + right.scalefac_compress % 2));
    return position % 2 == 1 ? std::array{less, 1.0F} : std::array{1.0F, less};
}

// Intensity stereo holds only above the last band in which the right channel has values of its own.
void find_positions(const Mp3Header& header, Granule& right) {
    const int windows = right.block_type == short_block ? 3 : 1;
    std::array<bool, 3> has_values{};
    for (int i = right.band_count - 1; i >= 0; --i) {
        Band& band = right.bands[i];
        const auto lines = std::span(right.lines).subspan(band.start, band.width);
        const bool is_used = std::ranges::any_of(lines, [](float line) { return line != 0; });
        if (i >= right.band_count - windows) { // the highest have no scale factors
            band.scale = right.bands[i - windows].scale;
            band.is_position = right.bands[i - windows].is_position;
        }
        bool& is_below = has_values[std::max(band.window, 0)];
        is_below = is_below || is_used || (band.window < 0 && (has_values[1] || has_values[2]));
        band.is_position = band.is_position && header.is_intensity && !is_below;
    }
}

void separate_channels(const Mp3Header& header, Granule& left, Granule& right) {
    constexpr float half_root = 0.70710678F;
    find_positions(header, right);
    for (const Band& band : right.used_bands()) {
        if (!band.is_position && !header.is_mid_side) continue;
        const std::array<float, 2> shares = band.is_position ? shares_of(band.scale, header, right)
                                                             : std::array{half_root, half_root};
        for (int i = band.start; i < band.start + band.width; ++i) {
            const float mid = left.lines[i];
            const float side = right.lines[i];
            left.lines[i] = (mid + side) * shares[0];
            right.lines[i] = (mid - side) * shares[1];
        }
    }
}

} // namespace

void read_side_info(std::string_view frame, const Mp3Header& header, SideInfo& side) {
    BitReader in(frame);
    in.skip(header.has_crc ? 48 : 32);
    side = {.main_data_begin = static_cast<std::size_t>(in.take(header.is_mpeg_1() ? 9 : 8))};
    in.skip(header.is_mpeg_1() ? 7 - 2 * header.channels : header.channels); // private bits
    for (int channel = 0; header.is_mpeg_1() && channel < header.channels; ++channel)
        side.granules[1][channel].scfsi = in.take(4);
    for (int time = 0; time < header.samples() / lines_in_granule; ++time) {
        for (int channel = 0; channel < header.channels; ++channel)
            read_granule_info(in, header, side.granules[time][channel]);
    }
}

void read_lines(BitReader& data, const Mp3Header& header, SideInfo& side, int time) {
    std::array<Granule, 2>& granules = side.granules[time];
    for (int channel = 0; channel < header.channels; ++channel) {
        Granule& granule = granules[channel];
        BitReader in = data;
        data.skip(granule.part2_3_length);
        read_scales(in, header, channel, granule, side.granules[0][channel]);
        read_values(in, data.position(), granule);
        apply_scales(granule);
    }
    if (header.is_mid_side || header.is_intensity)
        separate_channels(header, granules[0], granules[1]);
}

} // namespace troupe::detail::mp3
