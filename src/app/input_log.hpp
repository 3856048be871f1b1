#pragma once

#include <troupe/context/preferences.hpp>
#include <troupe/context/save_slots.hpp>
#include <troupe/input/input.hpp>

namespace troupe::detail {

/// All that one tick gets from outside.
struct TickInput {
    InputFrame frame{};
    /// Only if the machine's are not those that the game last read or set.
    std::optional<Preferences> preferences{};
    /// One that the game has asked for, in this or an earlier tick.
    std::optional<StoredSlot> slot{};

    bool operator==(const TickInput&) const = default;
};

/// The input of each tick from 0. A tick in which nothing happens takes no room.
class InputLog {
public:
    std::int64_t size() const { return size_; }
    /// Before the first tick, nothing is held.
    TickInput at(std::int64_t tick) const;

    /// An action that is not held as in the tick before is pressed or released, whatever the frame
    /// says: after a rewind, the player's hands are not where they were.
    void push(TickInput input);
    void truncate(std::int64_t size);

private:
    struct Entry {
        std::int64_t tick = 0;
        TickInput input;
    };

    std::vector<Entry> entries_;
    std::int64_t size_ = 0;
};

} // namespace troupe::detail
