#pragma once

#include <troupe/audio/sound.hpp>

namespace troupe::formats {

/// WAV, or whatever else libsndfile reads. Ogg Vorbis stays packed.
Sound decode_sound(std::string bytes);

} // namespace troupe::formats
