// FLAC, as RFC 9639 defines it.
#include "audio/flac.hpp"

#include "audio/bit_reader.hpp"
#include "audio/sound_stream.hpp"
#include "core/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace troupe::detail {
namespace {

constexpr std::array<std::uint16_t, 256> flac_crc_table = [] {
    std::array<std::uint16_t, 256> table{};
    for (unsigned byte = 0; byte < 256; ++byte) {
        unsigned crc = byte << 8;
        for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ ((crc & 0x8000) != 0 ? 0x8005U : 0U);
        table.at(byte) = static_cast<std::uint16_t>(crc);
    }
    return table;
}();

bool passes_flac_crc(std::string_view frame) {
    unsigned crc = 0;
    for (const char byte : frame)
        crc = (crc << 8 & 0xffff) ^ flac_crc_table[crc >> 8 ^ static_cast<unsigned char>(byte)];
    return crc == 0;
}

int take_signed(BitReader& in, int bits) {
    return bits == 0 ? 0 : (in.take(bits) << (32 - bits)) >> (32 - bits);
}

/// The zeros before the next one.
std::uint32_t take_unary(BitReader& in) {
    std::uint32_t zeros = 0;
    int run = 32;
    while (run == 32 && !in.is_past_end()) {
        run = std::countl_zero(in.peek(32));
        zeros += static_cast<std::uint32_t>(run);
        in.skip(run);
    }
    in.skip(1);
    return zeros;
}

bool read_residual(BitReader& in, std::span<std::int32_t> samples, std::size_t order) {
    const int method = in.take(2);
    const int splits = in.take(4);
    const std::size_t length = samples.size() >> splits;
    if (method > 1 || length << splits != samples.size() || length < order) return false;
    std::size_t at = order;
    for (std::size_t end = length; end <= samples.size(); end += length) {
        const int rice = in.take(4 + method);
        if (rice == (16 << method) - 1) {
            for (const int bits = in.take(5); at < end; ++at) samples[at] = take_signed(in, bits);
        }
        for (; at < end; ++at) {
            const std::uint32_t high = take_unary(in) << rice;
            const std::uint32_t folded = high | static_cast<std::uint32_t>(in.take(rice));
            samples[at] = static_cast<std::int32_t>(folded >> 1 ^ (0 - (folded & 1)));
        }
    }
    return true;
}

bool read_predicted(BitReader& in, std::span<std::int32_t> samples, int bits, int type) {
    const bool is_fixed = type < 32;
    const auto order = static_cast<std::size_t>(is_fixed ? type - 8 : type - 31);
    if ((is_fixed && order > 4) || order > samples.size()) return false;
    for (std::int32_t& sample : samples.first(order)) sample = take_signed(in, bits);

    std::array<std::int64_t, 32> weights{};
    int shift = 0;
    if (is_fixed) {
        constexpr std::array<std::array<int, 4>, 5> fixed{
            {{}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}}};
        std::ranges::copy(fixed[order], weights.begin());
    } else {
        const int precision = in.take(4) + 1;
        shift = take_signed(in, 5);
        for (std::size_t i = 0; i < order; ++i) weights[i] = take_signed(in, precision);
    }
    if (shift < 0 || !read_residual(in, samples, order)) return false;
    for (std::size_t at = order; at < samples.size(); ++at) {
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < order; ++i) sum += weights[i] * samples[at - 1 - i];
        samples[at] = static_cast<std::int32_t>(samples[at] + (sum >> shift));
    }
    return true;
}

bool read_subframe(BitReader& in, std::span<std::int32_t> samples, int bits) {
    const int type = in.take(7);
    const int wasted = in.flag() ? static_cast<int>(std::min(take_unary(in), 32U)) + 1 : 0;
    bits -= wasted;
    if (bits < 1 || type > 63 || (type > 1 && type < 8)) return false;
    if (type == 0) {
        std::ranges::fill(samples, take_signed(in, bits));
    } else if (type == 1) {
        for (std::int32_t& sample : samples) sample = take_signed(in, bits);
    } else if (!read_predicted(in, samples, bits, type)) {
        return false;
    }
    for (std::int32_t& sample : samples) sample <<= wasted;
    return true;
}

struct FlacFrame {
    enum Layout : std::uint8_t { left_side = 8, side_right, mid_side };

    /// 0 if there is no frame.
    std::size_t length = 0;
    /// One less than the number of channels, or one of the above.
    int layout = 0;

    bool is_side(int channel) const {
        return layout >= left_side && channel == (layout == side_right ? 0 : 1);
    }
};

// Its rate and depth are those of the whole file, and the frame's own checksum covers its header's.
FlacFrame read_flac_frame(BitReader& in) {
    if (in.take(16) >> 1 != 0x7ffc) return {};
    const int size = in.take(4);
    const int rate = in.take(4);
    const int layout = in.take(4);
    in.skip(4);
    const int number_bytes = std::max(std::countl_one(in.peek(32) & 0xfe000000), 1);
    in.skip(std::int64_t{8} * number_bytes);
    const int length = size < 2   ? 192 * size
                       : size < 6 ? 144 << size
                       : size < 8 ? in.take(size == 6 ? 8 : 16) + 1
                                  : 1 << size;
    in.skip(rate < 12 ? 8 : rate == 12 ? 16 : 24);
    return {static_cast<std::size_t>(length), layout};
}

class FlacStream final : public BlockStream {
public:
    explicit FlacStream(std::string_view bytes)
        : bytes_(bytes), info_(read_flac_info(bytes)), next_{0, info_.start}, passed_{next_} {
        set_format(info_.rate, info_.channels);
    }

private:
    struct Place {
        std::size_t frame = 0;
        std::size_t byte = 0;
    };

    bool decode_block(std::vector<std::int16_t>& samples) override {
        BitReader in(bytes_.substr(next_.byte));
        const FlacFrame frame = read_flac_frame(in);
        const int count = frame.layout < FlacFrame::left_side ? frame.layout + 1 : 2;
        if (frame.length == 0 || frame.layout > FlacFrame::mid_side || count != channels())
            return false;
        for (int channel = 0; channel < count; ++channel) {
            planes_[channel].resize(frame.length);
            if (!read_subframe(in, planes_[channel], info_.bits + (frame.is_side(channel) ? 1 : 0)))
                return false;
        }
        in.skip((-in.position() & 7) + 16);
        const auto size = static_cast<std::size_t>(in.position() / 8);
        if (in.is_past_end() || !passes_flac_crc(bytes_.substr(next_.byte, size))) return false;

        interleave(frame, samples);
        next_ = {next_.frame + frame.length, next_.byte + size};
        if (next_.frame > passed_.back().frame) passed_.push_back(next_);
        return true;
    }

    void interleave(const FlacFrame& frame, std::vector<std::int16_t>& samples) const {
        const auto add = [&](std::int64_t sample) {
            const std::int64_t wide = sample * (1 << (24 - info_.bits));
            samples.push_back(static_cast<std::int16_t>(
                std::clamp<std::int64_t>((wide + 128) >> 8, -32768, 32767)));
        };
        for (std::size_t i = 0; i < frame.length; ++i) {
            std::int64_t left = planes_[0][i];
            std::int64_t right = planes_[channels() - 1][i];
            if (frame.layout == FlacFrame::mid_side) left += (right + 1) >> 1;
            if (frame.layout == FlacFrame::side_right) left += right;
            add(left);
            if (channels() == 2) add(frame.is_side(1) ? left - right : right);
        }
    }

    std::size_t rewind(std::size_t frame) override {
        next_ = *(std::ranges::upper_bound(passed_, frame, {}, &Place::frame) - 1);
        return next_.frame;
    }

    std::string_view bytes_;
    FlacInfo info_;
    Place next_;
    std::vector<Place> passed_; // a loop goes back to one of these, so it needs no search
    std::array<std::vector<std::int32_t>, 2> planes_;
};

} // namespace

FlacInfo read_flac_info(std::string_view bytes) {
    BitReader in(bytes);
    in.skip(144); // the letters, the first block's heading, and the sizes of frames
    FlacInfo info{.rate = in.take(20), .channels = in.take(3) + 1, .bits = in.take(5) + 1};
    info.length = static_cast<std::uint64_t>(in.take(6)) << 30;
    info.length |= static_cast<std::uint64_t>(in.take(30));

    BitReader blocks(bytes);
    blocks.skip(32);
    for (bool is_last = false; !is_last;) {
        is_last = blocks.take(8) >= 128;
        blocks.skip(std::int64_t{8} * blocks.take(24));
        if (blocks.is_past_end()) throw CutOff();
    }
    info.start = static_cast<std::size_t>(blocks.position() / 8);
    if (info.start < 42) throw Error("its FLAC header is damaged");
    if (info.bits > 24) throw Error("a FLAC file of more than 24 bits cannot be streamed");
    return info;
}

std::unique_ptr<SoundStream> open_flac_stream(std::string_view bytes) {
    return std::make_unique<FlacStream>(bytes);
}

} // namespace troupe::detail
