#include "core/files.hpp"
#include "net/client.hpp"
#include "net/desktop/own_addresses.hpp"
#include "net/desktop/seat_secret.hpp"
#include "net/desktop/server.hpp"
#include "net/seat_token.hpp"
#include "support/expect.hpp"
#include "support/process.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <thread>

namespace troupe::test {
namespace {

using namespace std::chrono_literals;
namespace net = detail::net;

/// A TCP connection to a port on loopback.
class Dialled {
public:
    explicit Dialled(std::uint16_t port) {
        sockaddr_in place{};
        place.sin_family = AF_INET;
        place.sin_port = htons(port);
        place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        EXPECT_EQ(connect(file_, reinterpret_cast<sockaddr*>(&place), sizeof place), 0);
    }
    Dialled(const Dialled&) = delete;
    Dialled& operator=(const Dialled&) = delete;
    ~Dialled() { close(file_); }

    void write(std::string_view bytes) const {
        send(file_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }
    /// Adds what has come to `input`. False once the other side has closed.
    bool read() {
        std::array<char, 65536> bytes{};
        const ssize_t size = recv(file_, bytes.data(), bytes.size(), MSG_DONTWAIT);
        if (size > 0) input.append(bytes.data(), static_cast<std::size_t>(size));
        return size > 0 || (size < 0 && errno == EAGAIN);
    }
    bool is_hung_up_on() {
        return eventually([&] { return !read(); });
    }

    std::string input;

private:
    int file_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

std::string http_answer(std::uint16_t port, const std::string& request) {
    Dialled line(port);
    line.write(request);
    EXPECT_TRUE(line.is_hung_up_on());
    return line.input;
}

/// A page's end of a WebSocket, with RFC 6455's example of a key and a mask of zeros.
struct PageLink final : net::Link {
    explicit PageLink(std::uint16_t port, const std::string& headers = "") : line(port) {
        line.write("GET /any/path?at=all HTTP/1.1\r\nHost: relay\r\nUpgrade: websocket\r\n"
                   "Connection: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                   "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                   "Sec-WebSocket-Extensions: permessage-deflate\r\n" +
                   headers + "\r\n");
        eventually([&] { return !line.read() || line.input.ends_with("\r\n\r\n"); });
        handshake = std::exchange(line.input, "");
    }

    void send_frame(char first, std::string_view bytes) const {
        const auto low = static_cast<char>(bytes.size());
        const std::string head =
            bytes.size() < 126
                ? std::string{first, static_cast<char>(low | '\x80')}
                : std::string{first, '\xfe', static_cast<char>(bytes.size() >> 8), low};
        line.write(head + std::string(4, '\0') + std::string(bytes));
    }
    void send(std::string_view packet) override { send_frame('\x82', packet); }

    std::optional<std::string> receive() override {
        line.read();
        if (line.input.size() < 4) return {};
        const auto byte = [&](std::size_t at) -> std::size_t {
            return static_cast<unsigned char>(line.input[at]);
        };
        const std::size_t head = byte(1) < 126 ? 2 : 4;
        const std::size_t size = byte(1) < 126 ? byte(1) : byte(2) << 8 | byte(3);
        if (line.input.size() < head + size) return {};
        EXPECT_EQ(byte(0), 0x82) << "a whole binary message";
        std::string packet = line.input.substr(head, size);
        line.input.erase(0, head + size);
        return packet;
    }

    Dialled line;
    std::string handshake;
};

struct ServerTest : testing::Test {
    ~ServerTest() override { stop(); }

    void start(net::ServerDef def = {.listen = "127.0.0.1:0"}) {
        stop();
        port = server.emplace(std::move(def)).address().port;
        thread = std::thread([this] { server->run(); });
    }
    void start_with(const net::RelayLimits& limits) {
        start({.listen = "127.0.0.1:0", .relay = {.limits = limits}});
    }
    void stop() {
        if (!thread.joinable()) return;
        server->stop();
        thread.join();
        server.reset();
    }

    std::unique_ptr<net::Link> udp(const std::string& host = "127.0.0.1") const {
        return net::open_link(host + ":" + std::to_string(port));
    }
    std::unique_ptr<PageLink> page(const std::string& real_address = "") const {
        return std::make_unique<PageLink>(
            port, real_address.empty() ? "" : "X-Real-IP: " + real_address + "\r\n");
    }

    bool pump_until(const std::function<bool()>& condition) {
        return eventually([&] {
            const net::Time now = std::chrono::steady_clock::now().time_since_epoch();
            for (net::Client& client : clients) {
                client.receive(now);
                client.send(now);
            }
            return condition();
        });
    }

    /// Once it is in, or has failed.
    net::Client& enter(std::unique_ptr<net::Link> link, const std::string& room = "room") {
        const std::uint64_t key = ++last_key;
        net::Client& client =
            clients.emplace_back(std::move(link), net::Hello{.room = room, .token = key}, key);
        pump_until([&] { return client.is_admitted() || !client.fault().empty(); });
        return client;
    }

    std::optional<net::Server> server;
    std::thread thread;
    std::uint16_t port = 0;
    std::uint64_t last_key = 0;
    std::deque<net::Client> clients;
};

TEST(NetAddress, HasAHostAndMayLeaveOutItsPort) {
    const auto read = [](std::string_view text) { return net::parse_address(text).text(); };
    EXPECT_EQ(read("Relay-1.example.org:80"), "Relay-1.example.org:80");
    EXPECT_EQ(read("127.0.0.1"), "127.0.0.1:7777");
    EXPECT_EQ(read("[::1]:65535"), "[::1]:65535");
    EXPECT_EQ(read("[fe80::1%eth0]"), "[fe80::1%eth0]:7777");
    EXPECT_EQ(net::parse_listen_address("0").host, "");
}

TEST(NetAddress, OneThatIsMalformedIsRefusedWithItsCure) {
    for (const char* text : {"", ":7777", "::1", "[::1", "[::1]7777", "[]:1", "a b:1", "12:34"})
        EXPECT_REFUSED(net::parse_address(text), "write HOST:PORT") << text;
    for (const char* text : {"host:", "host:-1", "host:65536", "host:77x", "host:1/room"})
        EXPECT_REFUSED(net::parse_address(text), "a number up to 65535") << text;
    EXPECT_REFUSED(net::open_link("7777"), "put the host first");
    EXPECT_REFUSED(net::open_link("localhost:0"), "cannot be 0");
    EXPECT_REFUSED(net::open_link("ws://localhost:1"), "outside a page");
    EXPECT_REFUSED(net::open_link("a\nb"), "\"a\\x0ab\"");
}

TEST_F(ServerTest, AMachineAndAPagePlayInOneRoomAndHearOfItsEnd) {
    start();
    net::Client& native = enter(udp("localhost"));
    const std::string setup(100'000, 's');
    native.post({net::Message::Kind::setup, 0, setup});
    auto link = page();
    EXPECT_THAT(link->handshake,
                AllOf(HasSubstr("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="), Not(HasSubstr("deflate"))));
    net::Client& browser = enter(std::move(link));
    ASSERT_TRUE(pump_until([&] { return browser.confirmed() > 0; }));
    EXPECT_EQ(browser.setup(), setup);
    browser.post({net::Message::Kind::press, 0, "jump"});
    EXPECT_TRUE(pump_until([&] { return native.history().ends_with("jump"); }));

    stop();
    pump_until([&] { return !native.fault().empty() && !browser.fault().empty(); });
    EXPECT_EQ(native.fault(), "the room has closed");
    EXPECT_EQ(browser.fault(), "the room has closed");
}

TEST_F(ServerTest, ItListensOnIpv6) {
    if (error_of([&] { start({.listen = "[::1]:0"}); }).starts_with("cannot listen"))
        GTEST_SKIP() << "this machine has no IPv6";
    EXPECT_TRUE(enter(udp("[::1]")).is_admitted());
    EXPECT_TRUE(enter(udp("localhost")).is_admitted());
    start({.listen = "0"});
    EXPECT_TRUE(enter(udp("[::1]")).is_admitted());
    EXPECT_TRUE(enter(page()).is_admitted());
}

TEST_F(ServerTest, OnAllAddressesItAnswersFromTheOneThatWasCalled) {
    for (const char* all : {"0", "0.0.0.0:0"}) {
        start({.listen = all});
        EXPECT_EQ(enter(udp("127.0.0.2")).fault(), "") << all;
    }
}

TEST_F(ServerTest, ALinkSaysThatNothingListensAndGetsThroughOnceSomethingDoes) {
    start();
    auto link = udp();
    stop();
    EXPECT_TRUE(eventually([&] {
        link->send("anybody?");
        return !link->receive() && link->trouble() == "connection refused";
    }));
    start({.listen = "127.0.0.1:" + std::to_string(port)});
    const net::Link& kept = *link;
    EXPECT_TRUE(enter(std::move(link)).is_admitted());
    EXPECT_EQ(kept.trouble(), "");
}

TEST(NetLink, ANameThatCannotBeLookedUpIsTroubleAndNoError) {
    const auto link = net::open_link("no..name"); // which the system refuses without asking anyone
    EXPECT_TRUE(eventually([&] {
        link->send("anybody?");
        return link->trouble() != "the name is still being looked up";
    }));
    EXPECT_THAT(link->trouble(), HasSubstr("name"));
}

TEST_F(ServerTest, APlaceThatCannotBeListenedOnIsRefused) {
    start();
    EXPECT_REFUSED(net::open_host(server->address().text(), 1), "address already in use");
    EXPECT_REFUSED(net::open_host("some.name:0", 1), "in numbers");
}

TEST_F(ServerTest, AHostCountsItsMachinesAndTellsThemWhenItEnds) {
    auto host = net::open_host("127.0.0.1:0", 1);
    port = net::parse_address(host->address()).port;
    EXPECT_TRUE(enter(net::open_link(host->address()), "one name").is_opener());
    const net::Client& guest = enter(page(), "another");
    EXPECT_EQ(guest.seat(), 1);
    EXPECT_EQ(host->machines(), 2);
    host.reset();
    pump_until([&] { return !guest.fault().empty(); });
    EXPECT_EQ(guest.fault(), "the room has closed");
}

TEST_F(ServerTest, AMessageThatIsTextOrTooLongEndsOnlyItsOwnSocket) {
    start();
    const auto wordy = page();
    const auto greedy = page();
    auto fair = page();
    wordy->send_frame('\x81', "hello");
    greedy->send(std::string(net::max_packet_bytes + 1, 'H'));
    fair->send(std::string(net::max_packet_bytes, 'x'));
    fair->send("");
    EXPECT_TRUE(wordy->line.is_hung_up_on());
    EXPECT_TRUE(greedy->line.is_hung_up_on());
    EXPECT_TRUE(enter(std::move(fair)).is_admitted());
}

TEST_F(ServerTest, APageThatReadsNothingLosesPacketsAndIsNotQueuedFor) {
    start();
    const auto frozen = page();
    constexpr std::uint64_t hellos = 40'000;
    const std::string hello = packet_of(1, net::Hello{.room = "room"});
    for (std::uint64_t i = 0; i < hellos; ++i) frozen->send(hello);
    ASSERT_TRUE(eventually([&] { return server->counts().packets_sent == hellos; }));

    std::uint64_t answers = 0;
    EXPECT_TRUE(eventually([&] {
        frozen->send(packet_of(1, net::Hello{.version = 0}));
        for (; const auto packet = frozen->receive(); ++answers) {
            if (packet->starts_with('R')) return true;
        }
        return false;
    }));
    EXPECT_LT(answers, hellos * 3 / 4);
}

TEST_F(ServerTest, AConnectionThatSaysNothingIsClosed) {
    start({.listen = "127.0.0.1:0", .handshake_timeout = 50ms});
    Dialled slow(port);
    slow.write("GET /met");
    EXPECT_TRUE(slow.is_hung_up_on());
    start({.listen = "127.0.0.1:0", .idle_timeout = 50ms});
    EXPECT_TRUE(page()->line.is_hung_up_on());
    EXPECT_GT(net::ServerDef().idle_timeout, 2min);
}

TEST_F(ServerTest, SocketsPastALimitAreToldSoUntilOneCloses) {
    start_with({.sockets = 3, .sockets_per_address = 2});
    auto first = page("10.0.0.1");
    const auto second = page("10.0.0.1");
    EXPECT_EQ(enter(page("10.0.0.1")).fault(), "too many pages are connected from this address");
    const auto third = page("10.0.0.2");
    EXPECT_EQ(enter(page("10.0.0.3")).fault(), "the relay is full");
    EXPECT_TRUE(enter(udp()).is_admitted());

    std::deque<Dialled> crowd;
    for (int i = 0; i < 20; ++i) crowd.emplace_back(port);
    EXPECT_EQ(page()->handshake, "") << "far past the limit, it is not even told";
    crowd.clear();
    first.reset();
    EXPECT_TRUE(eventually([&] {
        const auto again = page("10.0.0.1");
        again->send(packet_of(1, net::Hello{.room = "room"}));
        eventually([&] { return !again->line.read() || again->line.input.size() > 2; });
        return again->receive().value_or("").starts_with('C');
    }));
}

TEST_F(ServerTest, BehindAProxyTheLimitsAreForTheRealAddress) {
    start_with({.rooms_per_address = 1});
    EXPECT_TRUE(enter(page("10.0.0.1"), "a").is_admitted());
    EXPECT_TRUE(enter(page("fd00::1"), "b").is_admitted());
    EXPECT_THAT(enter(page("fd00::2"), "c").fault(), HasSubstr("too many rooms"));
    EXPECT_TRUE(enter(udp(), "d").is_admitted());
    EXPECT_THAT(enter(page("not an address"), "e").fault(), HasSubstr("too many rooms"));
}

TEST_F(ServerTest, MetricsAreOnlyForRequestsThatWereNotForwarded) {
    start();
    enter(udp());
    const std::string get = "GET /metrics HTTP/1.1\r\nHost: relay\r\n";
    EXPECT_THAT(http_answer(port, get + "\r\n"),
                AllOf(HasSubstr("200 OK"), HasSubstr("\ntroupe_relay_rooms 1\n"),
                      HasSubstr("\ntroupe_relay_players 1\n"),
                      HasSubstr("# TYPE troupe_relay_sent_bytes_total counter\n"),
                      HasSubstr("\ntroupe_relay_refusals_total{reason=\"room_full\"} 0\n")));
    for (const char* header : {"X-Real-IP", "x-forwarded-for", "Forwarded"}) {
        EXPECT_THAT(http_answer(port, get + header + ": 127.0.0.1\r\n\r\n"),
                    AllOf(HasSubstr("403"), Not(HasSubstr("troupe_relay"))));
    }
    EXPECT_THAT(http_answer(port, "GET / HTTP/1.0\r\n\r\n"), HasSubstr("404"));
    EXPECT_THAT(http_answer(port, "\x16\x03 nonsense\r\n\r\n"), HasSubstr("400"));
    EXPECT_THAT(http_answer(port, std::string((16 << 10) + 1, 'G')), HasSubstr("431"));
}

TEST_F(ServerTest, TheCommandLogsRoomsWithoutTheirNamesAndEndsCleanlyOnASignal) {
    for (const int signal : {SIGTERM, SIGINT}) {
        Process relay({program("troupe"), "relay", "--listen", "127.0.0.1:0", "--rooms", "1"});
        ASSERT_TRUE(eventually([&] { return relay.output_so_far().ends_with('\n'); }));
        const std::string first = relay.output_so_far();
        ASSERT_THAT(first, testing::StartsWith("listening on 127.0.0.1:"));
        port = static_cast<std::uint16_t>(std::stoi(first.substr(first.rfind(':') + 1)));
        const net::Client& player = enter(udp(), "SECRET");
        EXPECT_EQ(enter(udp(), "another").fault(), "the relay is full");

        relay.signal(signal);
        const Outcome outcome = relay.wait();
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(
            outcome.out.substr(first.size()),
            testing::MatchesRegex("room 1 opened: seats=8\n"
                                  "room 1 ended: players=1 ticks=0 bytes=[0-9]+ why=closed\n"));
        pump_until([&] { return !player.fault().empty(); });
        EXPECT_EQ(player.fault(), "the room has closed");
    }
}

TEST(HostAddresses, OneThatWasAskedForIsTheOnlyOneAndHasThePortThatWasFound) {
    const auto host = net::open_host("127.0.0.1:0", 1);
    EXPECT_THAT(host->addresses_for_guests(), testing::ElementsAre(host->address()));
    EXPECT_THAT(net::addresses_for_guests({"fd00::5", 7}, {"10.0.0.2"}),
                testing::ElementsAre("[fd00::5]:7"));
}

TEST(HostAddresses, ForAllOfAMachinesAHomeNetworksComesFirstAndLoopbackOnlyIfItIsAlone) {
    const std::vector<std::string> own{"169.254.0.9", "172.17.0.1", "10.8.0.2", "192.168.1.5"};
    for (const char* any : {"::", "0.0.0.0"}) {
        EXPECT_THAT(
            net::addresses_for_guests({any, 7}, own),
            testing::ElementsAre("192.168.1.5:7", "10.8.0.2:7", "172.17.0.1:7", "169.254.0.9:7"));
        EXPECT_THAT(net::addresses_for_guests({any, 7}, {}), testing::ElementsAre("127.0.0.1:7"));
    }
    for (const std::string& address : net::own_addresses()) {
        EXPECT_THAT(address, testing::MatchesRegex("([0-9]+[.]){3}[0-9]+"));
        EXPECT_FALSE(address.starts_with("127."));
    }
}

TEST(SeatSecret, ACopyThatIsStartedAgainHasItsTokenAndOneBesideItHasAnother) {
    namespace fs = std::filesystem;
    const Folder folder;
    const auto state = [&] { return fs::path(folder.path("state")); };
    std::optional<net::SeatSecret> first(state);
    const net::Secret secret = first->value();
    const std::uint64_t token = net::token_from(secret, "relay:1", "room");
    EXPECT_NE(net::token_from(secret, "relay:1", "other"), token);
    EXPECT_NE(net::token_from(secret, "relay:1r", "oom"), token);
    const net::SeatSecret second(state);
    EXPECT_NE(net::token_from(second.value(), "relay:1", "room"), token);
    EXPECT_EQ(first.emplace(state).value(), secret);
    EXPECT_EQ(fs::status(state() / "seat-0").permissions(),
              fs::perms::owner_read | fs::perms::owner_write);

    write_file(state() / "seat-0", "cut");
    const net::Secret mended = first.emplace(state).value();
    EXPECT_EQ(first.emplace(state).value(), mended);
}

TEST(SeatSecret, WithNoFolderATokenIsRandom) {
    const Folder folder;
    const auto blocked = [&] { return std::filesystem::path(folder.write("file", "")) / "state"; };
    EXPECT_NE(net::SeatSecret(blocked).value(), net::SeatSecret(blocked).value());
}

} // namespace
} // namespace troupe::test
