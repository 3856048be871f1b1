#pragma once

#include "net/siphash.hpp"

#include <string>

namespace troupe::detail::net {

/// What this player shows for their seat in that room. It is the same when the game is started
/// again after a crash, differs between two copies that run at once, and tells nothing of any other
/// room's.
std::uint64_t seat_token(const std::string& address, const std::string& room);

/// That of whoever has that secret.
std::uint64_t token_from(const Secret& secret, std::string_view address, std::string_view room);
/// This copy of the game's. A desktop keeps it in a file, and a page in its tab.
Secret own_seat_secret();

} // namespace troupe::detail::net
