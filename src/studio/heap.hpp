#pragma once

#include <cstddef>
#include <vector>

namespace troupe::detail {

/// The bytes that the process's allocator has given out and not had back.
std::size_t heap_in_use();

/// Most of the time of a large new copy goes to the system's handing over of fresh pages. This gets
/// them a few at a time beforehand, and gives them to the allocator just as they are needed.
class WarmPages {
public:
    /// Takes one step of that many towards holding that many bytes.
    void grow_towards(std::size_t bytes, std::size_t steps);
    /// Frees all but the last block, which keeps the allocator from giving the others back.
    void hand_over();
    void clear() { blocks_.clear(); }

private:
    std::vector<std::vector<char>> blocks_;
};

} // namespace troupe::detail
