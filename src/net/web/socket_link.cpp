// What link.hpp and seat_token.hpp mean in a page. web/socket.js has the WebSocket itself.
#include "net/link.hpp"
#include "net/protocol.hpp"
#include "net/seat_token.hpp"
#include "net/web/page.hpp"

#include <array>

namespace troupe::detail::net {
namespace {

class SocketLink final : public Link {
public:
    explicit SocketLink(const std::string& address)
        : socket_(page::open_socket(address.data(), address.size())) {}
    SocketLink(const SocketLink&) = delete;
    SocketLink& operator=(const SocketLink&) = delete;
    ~SocketLink() override { page::close_socket(socket_); }

    void send(std::string_view packet) override {
        page::send_packet(socket_, packet.data(), packet.size());
    }
    std::optional<std::string> receive() override {
        const int size = page::take_packet(socket_, buffer_.data(), buffer_.size());
        if (size < 0) return {};
        return std::string(buffer_.data(), static_cast<std::size_t>(size));
    }
    std::string trouble() const override {
        std::string words(200, '\0');
        const int size = page::copy_trouble(socket_, words.data(), words.size());
        return words.substr(0, static_cast<std::size_t>(size));
    }

private:
    int socket_;
    std::array<char, max_packet_bytes> buffer_{};
};

} // namespace

std::unique_ptr<Link> open_link(const std::string& address) {
    return std::make_unique<SocketLink>(address);
}

Secret own_seat_secret() {
    Secret secret{};
    page::copy_seat_secret(secret.data());
    return secret;
}

std::unique_ptr<Host> open_host(const std::string& /*listen*/, std::uint64_t /*opener_token*/) {
    throw Error("a page cannot host a room: join one on a relay, or in a desktop game that hosts");
}

} // namespace troupe::detail::net
