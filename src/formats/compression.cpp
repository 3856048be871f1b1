#include "formats/compression.hpp"

#include <troupe/core/error.hpp>

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace troupe::formats {
namespace {

struct Progress {
    std::size_t written = 0;
    bool finished = false;
};

[[noreturn]] void refuse_damaged() { throw Error("the compressed data is damaged or cut off"); }

// `fill(room)` unpacks into the room until that is full or the input ends.
template <class Fill>
std::string unpack(std::size_t size, Fill fill) {
    std::string bytes;
    for (Progress progress; !progress.finished;) {
        const std::size_t have = bytes.size();
        bytes.resize(std::min(size + 1, std::max<std::size_t>(2 * have, 1 << 16)));
        const std::span room = std::span(bytes).subspan(have);
        progress = fill(room);
        bytes.resize(have + progress.written);
        if (bytes.size() > size) {
            throw Error(
                fmt::format("the compressed data holds more than the {} bytes expected", size));
        }
        if (!progress.finished && progress.written < room.size()) refuse_damaged();
    }
    if (bytes.size() < size) {
        throw Error(fmt::format("the compressed data holds {} bytes, not {}", bytes.size(), size));
    }
    return bytes;
}

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr auto base64_values = [] {
    std::array<int, 256> values{};
    values.fill(-1);
    for (std::size_t i = 0; i < base64_digits.size(); ++i) {
        values.at(static_cast<unsigned char>(base64_digits[i])) = static_cast<int>(i);
    }
    return values;
}();

} // namespace

std::string from_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned bits = 0;
    int count = 0;
    for (const char c : text) {
        const int value = base64_values[static_cast<unsigned char>(c)];
        if (value < 0) {
            if (std::string_view("= \t\r\n").find(c) != std::string_view::npos) continue;
            throw Error("the data is not base64");
        }
        bits = bits << 6 | static_cast<unsigned>(value);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

std::string inflate_exactly(std::string_view packed, std::size_t size) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
    return unpack(size, [&](std::span<char> room) {
        stream.next_out = reinterpret_cast<Bytef*>(room.data());
        stream.avail_out = static_cast<uInt>(room.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) refuse_damaged();
        return Progress{room.size() - stream.avail_out, status == Z_STREAM_END};
    });
}

std::string unzstd_exactly(std::string_view packed, std::size_t size) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(),
                                                                      ZSTD_freeDCtx);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    return unpack(size, [&](std::span<char> room) {
        ZSTD_outBuffer output{room.data(), room.size(), 0};
        const std::size_t left = ZSTD_decompressStream(stream.get(), &output, &input);
        if (ZSTD_isError(left) != 0) refuse_damaged();
        return Progress{output.pos, left == 0};
    });
}

std::string deflated(std::string_view bytes, bool gzip) {
    z_stream stream{};
    const int window = MAX_WBITS + (gzip ? 16 : 0);
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view three = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < three.size() ? static_cast<unsigned char>(three[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= three.size() ? base64_digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::uint32_t crc_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace troupe::formats
