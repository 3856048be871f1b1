#pragma once

#include <troupe/content/json.hpp>
#include <troupe/core/encoding.hpp>

// A game's own data, read into its own types. Only the game knows those, so this runs in an export
// too. Each function calls `read` once, and puts the file and the place in front of its errors.
namespace troupe::detail {

inline constexpr std::size_t max_data_bytes = std::size_t{1} << 26;

/// Whether it ends in ".csv" or ".tsv".
bool is_csv_name(std::string_view name);

void read_csv(const std::string& name, std::string_view bytes, Callback<ValueSource&> read);
void read_json(const std::string& name, const JsonValue& root, Callback<ValueSource&> read);

} // namespace troupe::detail
