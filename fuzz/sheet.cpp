#include "fuzz.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    formats::Reading reading = every_fault();
    formats::read_sprite(as_file("input.json", bytes), reading);
}
