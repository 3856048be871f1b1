#include "fuzz.hpp"

#include "formats/sound/sound_file.hpp"

void troupe::fuzz::try_input(std::string_view bytes) { formats::decode_sound(std::string(bytes)); }
