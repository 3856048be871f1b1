#pragma once

#include "gfx/light_kernels.hpp"
#include "gfx/scratch.hpp"

namespace troupe::detail {

/// The corners of a convex shape that stops light, clockwise. Some may be the same.
using Caster = std::array<Vec2, 4>;

/// In pixels.
struct Walls {
    /// How far light soaks into them, up to 64.
    int depth = 0;
    /// How far their pictures rise above their shapes.
    int height = 0;
};

/// For each pixel near a lamp, how much of its light gets there, from 0 to 255.
struct ShadowMask {
    const std::uint8_t* light = nullptr;
    int stride = 0;
};

/// Works out which pixels one lamp reaches.
class Shadows {
public:
    /// For the pixels of `area`, until the next call. Walls within their depth of its edge lack the
    /// light from beyond. A lamp inside a wall shines out of the nearest face, if one is in reach.
    ShadowMask cast(Area area, Vec2 lamp, std::span<const Caster> casters, Walls walls);

private:
    ScratchBuffer<std::uint64_t> planes_;
    ScratchBuffer<std::uint8_t> light_;
    ScratchBuffer<int> work_;
};

} // namespace troupe::detail
