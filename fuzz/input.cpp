#include "fuzz.hpp"

#include <troupe/input/script.hpp>

void troupe::fuzz::try_input(std::string_view bytes) {
    InputCollector devices{ControlMap()};
    const InputScript script(bytes, "input", devices.map());
    for (int tick = 0; tick < 10; ++tick) script.play(tick, devices);
}
