#pragma once

#include "net/desktop/address.hpp"

#include <vector>

namespace troupe::detail::net {

/// This machine's on the networks that are up, without loopback. They are IPv4's, which people can
/// read out. It asks only the system, and sends nothing.
std::vector<std::string> own_addresses();

/// Where others find what listens there, on a machine with those addresses: at least one, and the
/// likeliest first.
std::vector<std::string> addresses_for_guests(const HostAndPort& listening,
                                              std::vector<std::string> own);

} // namespace troupe::detail::net
