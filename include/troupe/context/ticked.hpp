#pragma once

#include <troupe/core/value.hpp>

#include <memory>

namespace troupe {

class Context;

namespace detail {

/// Leads the checksum to something that has ticked, such as a stage, even if the game's own
/// description does not. Its owner keeps `object` true through moves, and never copies it.
struct Ticked {
    const void* object = nullptr;
    Value (*describe)(const void*) = nullptr;
};

/// The context remembers it until the next tick begins.
void note_ticked(Context& ctx, std::weak_ptr<const Ticked> ticked);

} // namespace detail
} // namespace troupe
