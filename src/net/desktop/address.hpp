#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::detail::net {

struct HostAndPort {
    /// A name or a number, without brackets.
    std::string host{};
    std::uint16_t port = 0;

    std::string text() const;
    /// It stands for all of this machine's addresses.
    bool is_any() const { return host == "::" || host == "0.0.0.0"; }
};

/// Reads `HOST:PORT` or `[IPV6]:PORT`, either of which may lack its port. Throws for anything else.
HostAndPort parse_address(std::string_view text);
/// The same, but the port may be 0, and a port alone gives an empty host.
HostAndPort parse_listen_address(std::string_view text);

} // namespace troupe::detail::net
