#pragma once

#include "cart/host.hpp"

#include <fmt/core.h>

// The checks on what a cart passes to the host.
namespace troupe::carts {

inline std::span<char> bytes_at(CartCall& cart_call, std::uint32_t address, std::uint64_t size) {
    const std::size_t all = cart_call.runtime.memory_size();
    if (address > all || size > all - address)
        throw Error(fmt::format("{} bytes at {} are not all in the cart's memory", size, address));
    return {cart_call.runtime.memory() + address, static_cast<std::size_t>(size)};
}

inline std::string_view text_at(CartCall& cart_call, std::uint32_t address, std::uint32_t length) {
    if (length > most::text_bytes) throw Error("a text has at most 1,024 bytes");
    return {bytes_at(cart_call, address, length).data(), length};
}

inline std::span<char> records_at(CartCall& cart_call, std::uint32_t address, std::uint32_t count) {
    if (count > TROUPE_MAX_CAST)
        throw Error(fmt::format("a cast has at most 4,096 records, not {}", count));
    return bytes_at(cart_call, address, std::uint64_t{count} * sizeof(troupe_body));
}

/// So that sums of a few cannot overflow.
inline Point place(int x, int y) {
    const auto is_near = [](int at) { return at >= -1'000'000 && at <= 1'000'000; };
    if (!is_near(x) || !is_near(y))
        throw Error("a place or a size is at most 1,000,000 px either way");
    return {x, y};
}

} // namespace troupe::carts
