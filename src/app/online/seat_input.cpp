#include "app/online/seat_input.hpp"

#include "app/event.hpp"
#include "app/save_file.hpp"

#include <cstdlib>

// Most changes are of a stick or a mouse that goes on moving. So a change begins with that motion,
// which needs no kind: the place of each stick that was off centre, or else the mouse's step. All
// else follows as the events of a recording.
namespace troupe::detail {
namespace {

// In place of the motion. No axis or step has this value.
constexpr char no_motion = '\x80';
constexpr int longest_step = 127;

bool is_off_centre(const PlayerFrame& frame, std::size_t axis) {
    return frame.sticks[axis & 2] != 0 || frame.sticks[axis | 1] != 0;
}
bool holds_a_stick(const PlayerFrame& frame) {
    return is_off_centre(frame, 0) || is_off_centre(frame, 2);
}

std::string motion_between(const PlayerFrame& before, const PlayerFrame& now) {
    std::string motion;
    if (holds_a_stick(before)) {
        for (std::size_t axis = 0; axis < now.sticks.size(); ++axis) {
            if (is_off_centre(before, axis)) motion += static_cast<char>(now.sticks[axis]);
        }
        if (now.sticks == before.sticks || motion[0] == no_motion) return {no_motion};
        return motion;
    }
    const std::int64_t x = std::int64_t{now.mouse.x} - before.mouse.x;
    const std::int64_t y = std::int64_t{now.mouse.y} - before.mouse.y;
    if (now.mouse == before.mouse || std::abs(x) > longest_step || std::abs(y) > longest_step)
        return {no_motion};
    return {static_cast<char>(x), static_cast<char>(y)};
}

void read_motion(ByteReader& in, PlayerFrame& frame) {
    const auto next = [&] { return static_cast<std::int8_t>(in.fixed(1)); };
    if (in.rest().starts_with(no_motion)) {
        in.take(1);
    } else if (holds_a_stick(frame)) {
        auto sticks = frame.sticks;
        for (std::size_t axis = 0; axis < sticks.size(); ++axis) {
            if (is_off_centre(frame, axis)) sticks[axis] = next();
        }
        frame.sticks = sticks;
    } else {
        // A stranger's mouse may be anywhere, so the sum wraps.
        for (int* place : {&frame.mouse.x, &frame.mouse.y})
            *place = static_cast<int>(std::int64_t{*place} + next());
    }
}

} // namespace

std::string encode_change(PlayerFrame before, const SeatInput& input) {
    before.settle();
    ByteWriter out{motion_between(before, input.frame)};
    ByteReader motion(out.bytes);
    read_motion(motion, before);
    std::vector<Event> events;
    add_changes(events, std::move(before), input.frame);
    if (input.slot) {
        ByteWriter slot;
        write_slot(slot, *input.slot);
        events.push_back({.kind = Event::Kind::slot, .text = std::move(slot.bytes)});
    }
    if (events.empty() && out.bytes[0] == no_motion) return {};
    for (const Event& event : events) {
        out.fixed(static_cast<std::uint64_t>(event.kind), 1);
        write_fields(out, event);
    }
    return std::move(out.bytes);
}

std::optional<SeatInput> decode_change(PlayerFrame before, std::string_view bytes,
                                       const std::optional<StoredSlot>& known_slot) {
    SeatInput input{std::move(before)};
    input.frame.settle();
    try {
        ByteReader in(bytes);
        read_motion(in, input.frame);
        while (!in.rest().empty()) {
            Event event{.kind = static_cast<Event::Kind>(in.fixed(1))};
            read_fields(in, event);
            if (event.kind == Event::Kind::slot) {
                ByteReader slot(event.text);
                input.slot = known_slot ? *known_slot : read_slot(slot);
            } else if (event.kind != Event::Kind::seat) { // only the room says who is there
                apply(event, input.frame);
            }
        }
    } catch (const Error&) {
        return {};
    }
    return input;
}

} // namespace troupe::detail
