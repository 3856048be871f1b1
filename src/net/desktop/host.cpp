#include "net/desktop/own_addresses.hpp"
#include "net/desktop/server.hpp"
#include "net/link.hpp"

#include <thread>

namespace troupe::detail::net {
namespace {

class ThreadHost final : public Host {
public:
    explicit ThreadHost(ServerDef def)
        : server_(std::move(def)), thread_([this] { server_.run(); }) {}
    ThreadHost(const ThreadHost&) = delete;
    ThreadHost& operator=(const ThreadHost&) = delete;
    ~ThreadHost() override {
        server_.stop();
        thread_.join();
    }

    std::string address() const override {
        HostAndPort own = server_.address();
        if (own.is_any()) own.host = "127.0.0.1";
        return own.text();
    }
    std::vector<std::string> addresses_for_guests() const override {
        return net::addresses_for_guests(server_.address(), own_addresses());
    }
    int machines() const override {
        const RelayCounts counts = server_.counts();
        return counts.players + counts.spectators;
    }

private:
    Server server_;
    std::thread thread_;
};

} // namespace

std::unique_ptr<Host> open_host(const std::string& listen, std::uint64_t opener_token) {
    ServerDef def{.listen = listen,
                  .relay = {.secret = random_secret(), .opener_token = opener_token}};
    // Each is an open file, and strangers must not leave the game with none to save in.
    def.relay.limits.sockets = 256;
    def.relay.limits.sockets_per_address = 64;
    return std::make_unique<ThreadHost>(std::move(def));
}

} // namespace troupe::detail::net
