#include "fuzz.hpp"

#include "formats/gif.hpp"

void troupe::fuzz::try_input(std::string_view bytes) { formats::read_gif(bytes); }
