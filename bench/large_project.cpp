#include "large_project.hpp"

#include "core/bytes.hpp"
#include "core/files.hpp"
#include "formats/compression.hpp"

#include <troupe/core/random.hpp>
#include <troupe/core/trig.hpp>
#include <troupe/gfx/image.hpp>

#include <fmt/core.h>
#include <sndfile.h>

namespace troupe::bench {
namespace {

std::string packed_numbers(std::initializer_list<std::pair<std::size_t, int>> numbers) {
    detail::ByteWriter out;
    for (const auto& [value, size] : numbers) {
        out.fixed(value, std::min(size, 8));
        out.bytes.append(std::max(size - 8, 0), '\0');
    }
    return out.bytes;
}

/// Short strokes of 32 colours.
Image strokes(Random& random, int side) {
    const std::uint64_t palette = random.next();
    Image image({side, side});
    Pixel color = 0;
    for (Pixel& pixel : image.pixels()) {
        if (random.chance(0.35))
            color = static_cast<Pixel>(scramble(palette + random.next() % 32)) | 0xff000000;
        pixel = color;
    }
    return image;
}

/// Eight frames of a small cel over one background, to which the later frames link.
std::string animated_sprite(Random& random) {
    const auto chunk = [](std::size_t type, const std::string& data) {
        return packed_numbers({{data.size() + 6, 4}, {type, 2}}) + data;
    };
    const auto cel = [&](std::size_t layer, std::size_t at, std::size_t side) {
        const Image image = strokes(random, static_cast<int>(side));
        return chunk(
            0x2005,
            packed_numbers({{layer, 2}, {at, 2}, {at, 2}, {255, 1}, {2, 9}, {side, 2}, {side, 2}}) +
                formats::deflated({reinterpret_cast<const char*>(image.pixels().data()),
                                   image.pixels().size_bytes()}));
    };
    const std::string layer = chunk(0x2004, packed_numbers({{1, 12}, {255, 6}}));
    const std::string link = chunk(0x2005, packed_numbers({{0, 6}, {255, 1}, {1, 11}}));
    std::string frames;
    for (std::size_t i = 0; i < 8; ++i) {
        std::string chunks = i == 0 ? layer + layer + cel(0, 0, 96) : link;
        chunks += cel(1, 4 * i, 32);
        frames +=
            packed_numbers({{chunks.size() + 16, 4}, {0xf1fa, 2}, {i == 0 ? 4 : 2, 2}, {100, 8}});
        frames += chunks;
    }
    return packed_numbers({{frames.size() + 128, 4},
                           {0xa5e0, 2},
                           {8, 2},
                           {96, 2},
                           {96, 2},
                           {32, 2},
                           {1, 114}}) +
           frames;
}

std::string compressed_map(Random& random, int tileset) {
    std::string map = fmt::format(R"(<map width="128" height="128" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="../tiles/{}.tsx"/>)",
                                  tileset);
    for (const double filled : {1.0, 0.4, 0.1}) {
        detail::ByteWriter cells;
        for (int i = 0, tile = 0; i < 128 * 128; ++i) {
            if (random.chance(0.08)) tile = random.chance(filled) ? random.between(1, 1024) : 0;
            cells.fixed(tile, 4);
        }
        map += fmt::format(R"(<layer width="128" height="128">
<data encoding="base64" compression="zlib">{}</data></layer>)",
                           formats::to_base64(formats::deflated(cells.bytes)));
    }
    return map + "</map>";
}

std::string item_table(Random& random) {
    std::string rows = "[";
    for (int i = 0; i < 400; ++i) {
        rows += fmt::format(R"({}{{"name": "item {}", "price": {}}})", i == 0 ? "" : ",\n", i,
                            random.between(1, 9999));
    }
    return rows + "]";
}

/// A tone in noise, which no format can shrink much.
void write_tone(const std::filesystem::path& file, Random& random, int format, int channels,
                double seconds) {
    std::filesystem::create_directories(file.parent_path());
    SF_INFO info{};
    info.samplerate = 44'100;
    info.channels = channels;
    info.format = format;
    SNDFILE* out = sf_open(file.c_str(), SFM_WRITE, &info);
    if (out == nullptr) fail_to_write(file);
    double best = 0;
    sf_command(out, SFC_SET_COMPRESSION_LEVEL, &best, sizeof best);
    std::vector<std::int16_t> block(std::size_t{441} * channels);
    const double step = random.real(0.01, 0.1);
    double phase = 0;
    for (int left = rounded(seconds * 100); left > 0; --left) {
        for (std::int16_t& sample : block)
            sample =
                static_cast<std::int16_t>(8000 * sine(phase += step) + random.real(-2000, 2000));
        sf_write_short(out, block.data(), std::ssize(block));
    }
    sf_close(out);
}

} // namespace

void write_large_project(const std::filesystem::path& folder, bool tiny) {
    Random random(1);
    const auto each = [&](int count, std::string_view pattern, auto write) {
        for (int i = 0; i < (tiny ? 1 : count); ++i)
            write(folder / fmt::format(fmt::runtime(pattern), i, i / 100), i);
    };
    const auto files = [&](int count, std::string_view pattern, auto make) {
        each(count, pattern, [&](const auto& file, int i) { write_file(file, make(i)); });
    };
    const auto sounds = [&](int count, std::string_view pattern, int container, int codec,
                            int channels, double seconds) {
        each(count, pattern, [&](const auto& file, int) {
            write_tone(file, random, container | codec, channels, tiny ? 0.1 : seconds);
        });
    };
    files(5200, "sprites/set_{1}/sprite_{0}.png",
          [&](int) { return encode_png(strokes(random, 64)); });
    files(400, "actors/actor_{0}.aseprite", [&](int) { return animated_sprite(random); });
    files(20, "tiles/{0}.png", [&](int) { return encode_png(strokes(random, 512)); });
    files(20, "tiles/{0}.tsx", [](int i) {
        return fmt::format(
            R"(<tileset name="{0}" tilewidth="16" tileheight="16"><image source="{0}.png"/></tileset>)",
            i);
    });
    files(300, "maps/map_{0}.tmx", [&](int i) { return compressed_map(random, i % 20); });
    files(50, "data/items_{0}.json", [&](int) { return item_table(random); });
    sounds(698, "sounds/sound_{0}.wav", SF_FORMAT_WAV, SF_FORMAT_PCM_16, 1, 0.5);
    sounds(4, "music/track_{0}.ogg", SF_FORMAT_OGG, SF_FORMAT_VORBIS, 2, 40);
    sounds(2, "music/track_{0}.mp3", SF_FORMAT_MPEG, SF_FORMAT_MPEG_LAYER_III, 2, 60);

    // The last six tracks make up the size, at about 1.6 bytes a sample.
    double left = 147e6;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        left -= entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
    double bytes_a_second = 1.6 * 2 * 44'100;
    each(6, "music/track_{0}.flac", [&](const auto& file, int i) {
        const double seconds = tiny ? 0.1 : std::max(left / (6 - i) / bytes_a_second, 1.0);
        write_tone(file, random, int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16, 2, seconds);
        const auto size = static_cast<double>(std::filesystem::file_size(file));
        bytes_a_second = size / seconds;
        left -= size;
    });
}

} // namespace troupe::bench
