#pragma once

#include <troupe/content/map.hpp>
#include <troupe/world/cell.hpp>

// The rules by which what an editor says of a tile makes it a conveyor or ice.
namespace troupe::detail {

struct SurfaceReading {
    CellSurface surface;
    /// The first setting whose value made no sense, and was left out.
    std::string unread;
};

/// From a class, and from properties, flags and the lines of LDtk's custom data.
SurfaceReading read_surface(const std::string& type, const Properties& properties,
                            CellSurface start = {});

/// A conveyor turns with its picture.
CellSurface surface_of(const Tile& tile, Flip flip);

} // namespace troupe::detail
