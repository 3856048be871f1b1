#include "fuzz.hpp"

#include "formats/aseprite/aseprite.hpp"

void troupe::fuzz::try_input(std::string_view bytes) { formats::read_aseprite(bytes); }
