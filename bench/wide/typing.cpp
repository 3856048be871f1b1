// Typed text, and the input as menus read it.
#include "wide/wide.hpp"

#include <troupe/input/collector.hpp>
#include <troupe/input/text_edit.hpp>

namespace troupe::bench::typing_cases {
namespace {

/// For each tick: a collector's frame, in which a player holds a key or types a letter.
Subject ticks(std::string name, bool types) {
    return {std::move(name), [=](int size) {
                InputCollector devices{ControlMap()};
                const TextRequest request;
                if (types) devices.set_text_requests({&request, 1});
                return Job{[=, line = TextEdit(24, "Zoé of the lake")]() mutable {
                               for (int i = 0; i < size; ++i) {
                                   devices.set_button(Key::e, i % 2 == 0);
                                   if (types && i % 2 == 0) devices.type("é");
                                   if (types && i % 2 != 0) devices.type(EditKey::backspace);
                                   line.apply(devices.take_frame().players[0].typing);
                               }
                           },
                           1.0 * size};
            }};
}

Subject reading(std::string name, bool for_menus) {
    return {std::move(name), [=](int size) {
                const InputFrame frame{.players = {{.held = {2}}}};
                return Job{[=, map = ControlMap(), at = Point{}]() mutable {
                               const Input input(map, frame);
                               for (int i = 0; i < size; ++i)
                                   at = at + (for_menus ? input.for_menus() : input).direction();
                           },
                           1.0 * size};
            }};
}

WideCases cases() {
    return {{ticks("typing a letter into a field", true), ticks("pressing a key", false)},
            {reading("reading the menus' input", true), reading("reading the game's", false)}};
}

const WideTopic typing_topic("typing", cases);

} // namespace
} // namespace troupe::bench::typing_cases
