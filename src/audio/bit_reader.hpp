#pragma once

#include <cstdint>
#include <string_view>

namespace troupe::detail {

/// High bits first. It never throws, as it runs on the device's thread: past the end are zeros.
class BitReader {
public:
    explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

    /// Up to 32.
    std::uint32_t peek(int bits) const {
        const auto first = static_cast<std::size_t>(at_ / 8);
        std::uint64_t window = 0;
        for (std::size_t i = first; i < first + 5; ++i)
            window = window << 8 | (i < bytes_.size() ? static_cast<unsigned char>(bytes_[i]) : 0U);
        return static_cast<std::uint32_t>((window << (24 + at_ % 8)) >> 32 >> (32 - bits));
    }
    /// Up to 31.
    int take(int bits) {
        const std::uint32_t value = peek(bits);
        skip(bits);
        return static_cast<int>(value);
    }
    bool flag() { return take(1) != 0; }
    void skip(std::int64_t bits) { at_ += bits; }

    /// In bits.
    std::int64_t position() const { return at_; }
    bool is_past_end() const { return at_ > 8 * static_cast<std::int64_t>(bytes_.size()); }

private:
    std::string_view bytes_;
    std::int64_t at_ = 0;
};

} // namespace troupe::detail
