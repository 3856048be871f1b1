#pragma once

#include <string>
#include <string_view>

namespace troupe::carts {

/// A module that counts its own fuel, and keeps all its state in its memory and its globals.
struct MeteredModule {
    /// It exports only `memory`, the functions of the interface, and those named below.
    std::string bytes;
    /// The contents of the custom section `troupe.assets`.
    std::string assets;
    /// The contents of the custom section `troupe.id`, which name its saves.
    std::string id;
};

/// A 64-bit global that counts down. The module traps once it is below zero.
inline constexpr std::string_view fuel_export = "fuel";
/// The module's start function, if it had one. It no longer runs by itself.
inline constexpr std::string_view start_export = "start";

/// Refuses all that is not a module, is past a limit, or uses a part of WebAssembly that cannot be
/// metered or rewound. The runtime must still validate the result.
MeteredModule meter(std::string_view module);

/// With that as its only section `troupe.assets`.
std::string with_assets(std::string_view module, std::string_view assets);
/// The same for `troupe.id`.
std::string with_id(std::string_view module, std::string_view id);

} // namespace troupe::carts
