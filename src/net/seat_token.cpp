#include "net/seat_token.hpp"

#include "core/bytes.hpp"

namespace troupe::detail::net {

std::uint64_t seat_token(const std::string& address, const std::string& room) {
    return token_from(own_seat_secret(), address, room);
}

std::uint64_t token_from(const Secret& secret, std::string_view address, std::string_view room) {
    ByteWriter out;
    out.text(address);
    out.text(room);
    return siphash(secret, out.bytes);
}

} // namespace troupe::detail::net
