#pragma once

#include "cart/cart.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

namespace troupe::test {

/// From WebAssembly's text format, unchecked.
std::string assemble(std::string_view text);

/// A cart with that in `troupe_tick` and in `troupe_draw`. `$NAME` calls any host function.
std::string cart_of(std::string_view tick, std::string_view draw = "", std::string_view more = "");

/// Text for a data segment.
std::string data_of(std::span<const troupe_body> records);

/// One sprite, "dot", whose frames are a red and a green pixel, and one sound, "beep".
carts::CartAssets small_assets();
TestRun<carts::Cart> start_cart(const std::string& module,
                                const carts::CartAssets& assets = small_assets());

} // namespace troupe::test
