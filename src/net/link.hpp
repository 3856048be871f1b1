#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail::net {

/// A machine's way to one relay. It never waits, and any packet may be lost, doubled or overtaken.
class Link {
public:
    virtual ~Link() = default;

    virtual void send(std::string_view packet) = 0;
    virtual std::optional<std::string> receive() = 0;
    /// Why nothing gets through just now, such as a name that is not known, where the system says.
    virtual std::string trouble() const { return {}; }
};

/// To `HOST:PORT`: UDP on a desktop, and a WebSocket in a page, which also takes a `ws://` or
/// `wss://` address. It connects, and connects again, by itself.
std::unique_ptr<Link> open_link(const std::string& address);

/// A relay of one room, on a thread of the game's own, until this ends.
class Host {
public:
    virtual ~Host() = default;

    /// For the game's own `open_link`.
    virtual std::string address() const = 0;
    /// For others' `open_link`: at least one, and the likeliest first.
    virtual std::vector<std::string> addresses_for_guests() const = 0;
    /// How many machines are in the room and not silent.
    virtual int machines() const = 0;
};

/// On `PORT` of all this machine's addresses, or on `ADDRESS:PORT`. Every room's name means its one
/// room, which only a hello with that token can open. Throws in a page, or if the port is taken.
std::unique_ptr<Host> open_host(const std::string& listen, std::uint64_t opener_token);

} // namespace troupe::detail::net
