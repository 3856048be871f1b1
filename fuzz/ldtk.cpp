#include "fuzz.hpp"

void troupe::fuzz::try_input(std::string_view bytes) { play_levels(as_file("input.ldtk", bytes)); }
