#include "net/desktop/own_addresses.hpp"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#endif

#include <algorithm>
#include <array>

namespace troupe::detail::net {
namespace {

std::string dotted(const sockaddr_in& address) {
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size());
    return text.data();
}

// Homes' routers give out the first, and containers have most of the third. A machine makes up the
// last when no router answers.
int unlikeliness(const std::string& address) {
    if (address.starts_with("192.168.")) return 0;
    if (address.starts_with("169.254.")) return 3;
    return address.starts_with("172.") ? 2 : 1;
}

} // namespace

#ifdef _WIN32
std::vector<std::string> own_addresses() {
    WSADATA ignored;
    if (WSAStartup(MAKEWORD(2, 2), &ignored) != 0) return {};
    const SOCKET handle = socket(AF_INET, SOCK_DGRAM, 0);
    std::array<INTERFACE_INFO, 64> all{};
    DWORD size = 0;
    if (WSAIoctl(handle, SIO_GET_INTERFACE_LIST, nullptr, 0, all.data(), sizeof all, &size, nullptr,
                 nullptr) != 0)
        size = 0;
    closesocket(handle);
    WSACleanup();
    std::vector<std::string> addresses;
    for (std::size_t i = 0; i < size / sizeof all[0]; ++i) {
        if ((all[i].iiFlags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP)
            addresses.push_back(dotted(all[i].iiAddress.AddressIn));
    }
    return addresses;
}
#else
std::vector<std::string> own_addresses() {
    ifaddrs* all = nullptr;
    if (getifaddrs(&all) != 0) return {};
    std::vector<std::string> addresses;
    for (const ifaddrs* each = all; each != nullptr; each = each->ifa_next) {
        const bool is_ipv4 = each->ifa_addr != nullptr && each->ifa_addr->sa_family == AF_INET;
        if (is_ipv4 && (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING)
            addresses.push_back(dotted(*reinterpret_cast<const sockaddr_in*>(each->ifa_addr)));
    }
    freeifaddrs(all);
    return addresses;
}
#endif

std::vector<std::string> addresses_for_guests(const HostAndPort& listening,
                                              std::vector<std::string> own) {
    if (!listening.is_any()) return {listening.text()};
    if (own.empty()) own.emplace_back("127.0.0.1");
    std::ranges::stable_sort(own, {}, unlikeliness);
    for (std::string& address : own) address = HostAndPort{address, listening.port}.text();
    return own;
}

} // namespace troupe::detail::net
