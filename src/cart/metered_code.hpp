#pragma once

#include "core/bytes.hpp"

namespace troupe::carts {

/// A function's body, with its fuel counted down in the global `fuel`. It may use the one after
/// that too, and the body itself may use neither.
std::string metered_function(std::string_view body, std::uint64_t fuel);

/// Gives the count back, or refuses it: "has 9 tables, and a cart may have 1".
std::uint64_t within(std::uint64_t count, std::uint64_t limit, const char* what);
/// Refuses all but the four kinds of number.
void skip_value_type(detail::ByteReader& in);
/// What follows one of the four `const` instructions.
void skip_literal(detail::ByteReader& in, std::uint64_t opcode);

} // namespace troupe::carts
