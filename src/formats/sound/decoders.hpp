#pragma once

#include <troupe/audio/sound.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string_view>

// The parts of `decode_sound`.
namespace troupe::formats {

/// Refuses to pass `max_sound_samples`.
void append_samples(Sound& sound, std::span<const std::int16_t> samples);

/// Whether it starts with the header of an MPEG audio frame.
bool is_mp3(std::string_view bytes);

// Each leaves the sound compressed if a game can stream it.
Sound decode_mp3(std::string_view bytes);
Sound decode_flac(std::string_view bytes);

/// Whatever libsndfile reads, as samples.
Sound decode_with_sndfile(std::string_view bytes);

/// The sound of an Ogg file, without the pictures or other streams that are woven in with it.
struct OggStream {
    enum class Codec : std::uint8_t { vorbis, opus, flac };

    Codec codec = Codec::vorbis;
    /// An Ogg file of this stream alone, or for FLAC a plain FLAC file.
    std::string file{};
    /// The pages that its second packet is on, which has the tags.
    std::string tags{};
    bool has_end_mark = false;
};

/// One stream, or several that follow each other. Refuses damaged, missing and cut-off pages.
std::vector<OggStream> split_ogg(std::string_view bytes);

using Doubt = std::function<void(const std::string&)>;

/// The Vorbis comments of a FLAC file or an Ogg stream, and whatever follows. Empty if it has none.
std::string_view flac_comments(std::string_view file);
std::string_view ogg_comments(const OggStream& stream);
/// Sets the loop points from LOOPSTART and its like, whose samples are at `rate`.
void read_loop_tags(Sound& sound, std::string_view comments, int rate, const Doubt& doubt);
/// Drops a loop that is not in the sound, and unpacks one that could not be streamed exactly.
void check_loop(Sound& sound, const Doubt& doubt);

/// The samples' place in a WAV, AIFF, AU or CAF file, as its header gives it.
struct SampleChunk {
    std::size_t start = 0;
    /// Empty if the writer did not know it.
    std::optional<std::uint64_t> size{};
};

std::optional<SampleChunk> find_sample_chunk(std::string_view bytes);

} // namespace troupe::formats
