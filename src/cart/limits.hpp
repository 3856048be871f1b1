#pragma once

#include <cstdint>

// What a cart may have and ask for. docs/carts.md lists these.
namespace troupe::carts::most {

inline constexpr std::uint64_t file_bytes = 32 << 20;
inline constexpr std::uint64_t code_bytes = 2 << 20;
inline constexpr std::uint64_t memory_pages = 256; // of 64 KiB
inline constexpr std::uint64_t table_entries = 65'536;
inline constexpr std::uint64_t functions = 32'768;
inline constexpr std::uint64_t types = 4096; // also globals, exports and segments
inline constexpr std::uint64_t imports = 256;
inline constexpr std::uint64_t parameters = 32;
inline constexpr std::uint64_t results = 4;
inline constexpr std::uint64_t locals = 2048;
inline constexpr std::uint64_t nesting = 1024;

/// About an instruction each.
inline constexpr std::int64_t fuel = 5'000'000;
inline constexpr std::int64_t fuel_to_start = 15'000'000;
/// What the host does for a cart in one call, at about a pixel each.
inline constexpr std::int64_t work = 32'000'000;

inline constexpr std::int64_t pixels = 4 << 20; // of all its pictures
inline constexpr std::uint64_t pictures = 8192;
inline constexpr std::uint64_t assets = 1024; // of each kind
inline constexpr int map_side = 512;
inline constexpr std::uint64_t map_cells = 4 << 20; // of all its maps
inline constexpr int cell_size = 64;
inline constexpr int least_cell_size = 8;
inline constexpr std::uint64_t cell_types = 4096;
inline constexpr std::uint64_t cell_parts = 4;
inline constexpr std::uint64_t objects = 4096;
inline constexpr std::uint64_t name_bytes = 255;

inline constexpr double speed = 4096;
inline constexpr int box_side = 512;

inline constexpr std::uint64_t text_bytes = 1024;
inline constexpr std::uint64_t save_keys = 256;
inline constexpr std::uint64_t save_bytes = 65'536;

} // namespace troupe::carts::most
