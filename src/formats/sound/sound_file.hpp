#pragma once

#include <troupe/audio/sound.hpp>

#include <functional>

namespace troupe::formats {

/// WAV, AIFF, Ogg, FLAC, MP3, or whatever else libsndfile reads. Vorbis, FLAC and MP3 stay
/// compressed. It refuses a file that would play short or empty, and tells `doubt` if the file
/// cannot show that it is whole, or has loop points that cannot be used.
Sound decode_sound(std::string bytes, const std::function<void(const std::string&)>& doubt = {});

/// A sound that has samples, as FLAC if that is smaller.
Sound compressed_losslessly(Sound sound);

} // namespace troupe::formats
