#pragma once

#include "app/input_log.hpp"

namespace troupe::detail {

/// What one machine gives to one tick.
struct SeatInput {
    PlayerFrame frame{};
    /// One that the game waits for.
    std::optional<StoredSlot> slot{};
};

/// What leads there from `before`, the seat's last frame, as docs/protocol.md has it. Empty if
/// nothing has happened.
std::string encode_change(PlayerFrame before, const SeatInput& input);
/// The bytes are a stranger's. Nothing if they are not well formed, on every machine alike. The
/// slot that came of them before, if it is given, is not read again.
std::optional<SeatInput> decode_change(PlayerFrame before, std::string_view bytes,
                                       const std::optional<StoredSlot>& known_slot);

} // namespace troupe::detail
