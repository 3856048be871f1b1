// No standard names these tags. They are read as SDL_mixer reads them: in either case, with or
// without a mark after LOOP, and with an end that is the first sample outside the loop.
#include "audio/sound_stream.hpp"
#include "core/bytes.hpp"
#include "formats/sound/decoders.hpp"

#include <troupe/core/geometry.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace troupe::formats {
namespace {

/// By names in capitals, with no marks.
std::map<std::string, std::string_view> loop_tags_in(std::string_view comments) {
    std::map<std::string, std::string_view> tags;
    try {
        detail::ByteReader in(comments);
        in.take(static_cast<std::size_t>(in.fixed(4))); // the encoder's name
        for (std::uint64_t left = in.fixed(4); left > 0; --left) {
            const std::string_view comment = in.take(static_cast<std::size_t>(in.fixed(4)));
            const std::size_t equals = comment.substr(0, 32).find('=');
            if (equals == std::string_view::npos) continue;
            std::string name;
            for (const char c : comment.substr(0, equals)) {
                if (c == '_' || c == '-' || c == ' ') continue;
                name += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
            }
            if (name == "LOOPSTART" || name == "LOOPLENGTH" || name == "LOOPEND")
                tags[name] = comment.substr(equals + 1);
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): damaged tags do not harm the sound
    }
    return tags;
}

/// From a number of samples, or from a time such as 1:02.5 or 62.5.
std::optional<double> loop_tag_seconds(std::string_view text, int rate) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return 0;
    text = text.substr(first, text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1 - first);
    double minutes = 0;
    double number = 0;
    double place = 0; // of the last digit, once past the point
    for (const char c : text) {
        if (c >= '0' && c <= '9') {
            place /= 10;
            number = place > 0 ? number + (c - '0') * place : number * 10 + (c - '0');
        } else if (c == ':' && place == 0) {
            minutes = minutes * 60 + std::exchange(number, 0);
        } else if (c == '.' && place == 0) {
            place = 1;
        } else {
            return {};
        }
    }
    const bool is_time = text.find_first_of(":.") != std::string_view::npos;
    return is_time ? minutes * 60 + number : number / rate;
}

/// The next few samples of a stream.
std::vector<std::int16_t> read_on(detail::SoundStream& stream, std::size_t most = 4096) {
    std::vector<std::int16_t> samples(std::min<std::size_t>(most, 4096));
    samples.resize(stream.read(samples));
    return samples;
}

// Seeking goes by the positions on the pages, which are off in a file that was cut from a longer
// one.
bool can_seek_to_loop(const Sound& sound) {
    const auto stream = detail::open_stream(sound.compressed);
    const auto start = static_cast<std::size_t>(sound.loop_start);
    for (std::size_t left = start * static_cast<std::size_t>(sound.channels); left > 0;) {
        const std::size_t got = read_on(*stream, left).size();
        if (got == 0) return false;
        left -= got;
    }
    const std::vector<std::int16_t> wanted = read_on(*stream);
    return !wanted.empty() && stream->seek(start) && read_on(*stream) == wanted;
}

} // namespace

std::string_view flac_comments(std::string_view file) {
    if (!file.starts_with("fLaC")) return {};
    const auto byte = [&](std::size_t at) -> std::size_t {
        return static_cast<unsigned char>(file[at]);
    };
    // Each block has a bit for the last, seven for its type, and three bytes for its size.
    for (std::size_t at = 4; at + 4 <= file.size();) {
        const std::size_t size = byte(at + 1) << 16 | byte(at + 2) << 8 | byte(at + 3);
        if ((byte(at) & 0x7f) == 4) return file.substr(at + 4, size);
        if (byte(at) >= 0x80) break;
        at += 4 + size;
    }
    return {};
}

std::string_view ogg_comments(const OggStream& stream) {
    for (const std::string_view mark : {"\3vorbis", "OpusTags"}) {
        if (stream.tags.starts_with(mark)) return std::string_view(stream.tags).substr(mark.size());
    }
    return flac_comments(stream.file);
}

void read_loop_tags(Sound& sound, std::string_view comments, int rate, const Doubt& doubt) {
    std::map<std::string, int> frames;
    for (const auto& [name, text] : loop_tags_in(comments)) {
        const std::optional<double> seconds = loop_tag_seconds(text, rate);
        if (!seconds) {
            if (doubt)
                doubt("loops whole, since its " + name +
                      " is neither a number of samples nor a time");
            return;
        }
        frames[name] = rounded(std::min<double>(*seconds * sound.rate, max_sound_samples));
    }
    sound.loop_start = frames["LOOPSTART"];
    const int length = frames["LOOPLENGTH"];
    sound.loop_end = length > 0 ? sound.loop_start + length : frames["LOOPEND"];
}

void check_loop(Sound& sound, const Doubt& doubt) {
    if (sound.loop_start == 0) return;
    if (!sound.compressed.empty() && !can_seek_to_loop(sound)) sound = unpacked(std::move(sound));
    const bool starts_inside =
        !sound.compressed.empty() || sound.loop_start < std::ssize(sound.samples) / sound.channels;
    if (starts_inside && (sound.loop_end == 0 || sound.loop_start < sound.loop_end)) return;
    if (doubt) {
        doubt("loops whole, since its loop starts at sample " + std::to_string(sound.loop_start) +
              ", which is not before the end of the " + (starts_inside ? "loop" : "sound"));
    }
    sound.loop_start = sound.loop_end = 0;
}

} // namespace troupe::formats
