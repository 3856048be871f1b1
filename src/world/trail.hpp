#pragma once

#include "world/box.hpp"

#include <string_view>

// The step sees only tags that have a bit. Whether a body met a cell by any other name is worked
// out afterwards, from the way that it went.
namespace troupe::detail {

struct State;

/// Where a body went in the last step.
struct Trail {
    Box from;
    Box to;
    Box reach;                    // also holds where it would have gone if nothing had stopped it
    std::uint32_t generation = 0; // of the body
};

/// Call before a jump, which forgets where the body came from.
void keep_trail(State& s, std::uint32_t slot);

/// Whether a cell with that name stopped or overlapped the body in the last step.
bool met_cell_named(const State& s, std::uint32_t slot, std::string_view name);

} // namespace troupe::detail
