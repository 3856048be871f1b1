#include "app/sync_test.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

void step_twice(Timeline& timeline) {
    const Timeline::Moment before = timeline.moment();
    const auto play = [&] {
        timeline.step(true);
        Image frame(timeline.session().context().size());
        timeline.session().draw(frame, last_slice);
        return std::pair(timeline.session().hash(), std::move(frame));
    };
    const auto [first_state, first_frame] = play();
    timeline.go_back(before);
    const auto [state, frame] = play();
    if (state == first_state && frame == first_frame) return;

    std::string what = "state";
    if (state == first_state) {
        const auto at = std::ranges::mismatch(frame.pixels(), first_frame.pixels()).in1 -
                        frame.pixels().begin();
        what = fmt::format("picture, first at the pixel {},{},", at % frame.size().width,
                           at / frame.size().width);
    }
    throw Error(fmt::format("--sync-test: in tick {} the game's {} differs from itself; look for a "
                            "static or global variable, a pointer into the game, or a clock",
                            before.playhead.tick, what));
}

} // namespace troupe::detail
