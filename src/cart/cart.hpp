#pragma once

#include "cart/host.hpp"

#include <troupe/app/settings.hpp>

namespace troupe::carts {

/// A cart's code and assets, and one runtime, which all copies of the game take turns in.
class Console;

/// Refuses all that can be known to be wrong with a cart before it runs.
std::shared_ptr<Console> open_cart(std::string_view module);

/// A cart as a game. Its state is the module's memory and globals, and the host's own.
class Cart {
public:
    Cart(Context& ctx, std::shared_ptr<Console> console);

    void tick(Context& ctx);
    /// Whatever the cart changes while it draws is undone.
    void draw(Canvas& canvas) const;
    void hash(Hasher& hasher) const;

    const Snapshot& snapshot() const { return snapshot_; }
    /// Used by the last tick and the last draw together.
    std::int64_t fuel_used() const;

private:
    void run(std::initializer_list<std::string_view> functions, Context& ctx, std::int64_t fuel);

    std::shared_ptr<Console> console_;
    Snapshot snapshot_;
    std::uint64_t version_ = 0; // of the snapshot; copies that share it are the same
    HostState state_;
};

inline const Settings cart_settings{.size = {TROUPE_WIDTH, TROUPE_HEIGHT}};

} // namespace troupe::carts
