#include "scene.hpp"
#include "fuzz.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    tool::Scenario scene(as_file("input.json", bytes).string());
    for (int tick = 0; tick < std::min(scene.ticks(), 20); ++tick) scene.tick();
}
