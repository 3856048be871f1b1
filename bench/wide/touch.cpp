// What it costs to learn which touch controls a game needs.
#include "wide/wide.hpp"

#include "input/touch_panel.hpp"

#include <troupe/input/input.hpp>

namespace troupe::bench::touch_panel_cases {
namespace {

Subject asking(std::string name, bool notes) {
    return {std::move(name), [=](int count) {
                const ControlMap map;
                const InputFrame frame{.players = {PlayerFrame()}};
                return Job{[=, panel = detail::TouchPanel({}, map, 60)]() mutable {
                               detail::InputUse use;
                               const detail::InputUseScope scope(notes ? &use : nullptr);
                               for (int i = 0; i < count; ++i) Input(map, frame).held("jump");
                               if (notes) panel.update(use);
                           },
                           1.0 * count};
            }};
}

WideCases touch_cases() {
    return {{asking("a tick's reads, noted", true), asking("not noted", false), 20}};
}

const WideTopic touch_topic("touch controls", touch_cases);

} // namespace
} // namespace troupe::bench::touch_panel_cases
