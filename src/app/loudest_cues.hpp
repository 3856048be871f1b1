#pragma once

#include <troupe/context/soundtrack.hpp>

#include <span>

namespace troupe::detail {

/// At most that many of one tick's cues, with priority and then the loudest first. It leaves out
/// repeats, and those past the `voices` of their sound.
std::vector<const Cue*> loudest_cues(std::span<const Cue> cues, std::size_t most);

} // namespace troupe::detail
