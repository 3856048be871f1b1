#include "fuzz.hpp"

#include <troupe/input/script.hpp>
#include <troupe/input/text_edit.hpp>

#include <cstdlib>

void troupe::fuzz::try_input(std::string_view bytes) {
    // As a paste or a recording would bring them.
    Typing typing;
    typing.set_packed(bytes);
    TextEdit line(12);
    line.apply(typing);
    if (line.length() > 12 || line.caret() > line.text().size()) std::abort();

    InputCollector devices{ControlMap()};
    const TextRequest request;
    devices.set_text_requests({&request, 1});
    const InputScript script(bytes, "input", devices.map());
    for (int tick = 0; tick < 10; ++tick) {
        script.play(tick, devices);
        line.apply(devices.take_frame().players[0].typing);
    }
}
