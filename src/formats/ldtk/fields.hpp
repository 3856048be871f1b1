#pragma once

#include "formats/document.hpp"

#include <troupe/content/properties.hpp>

namespace troupe::formats::ldtk {

/// Where the cells of a Point field are.
struct PointGrid {
    Vec2 origin;
    double cell = 16;
};

/// The fields of an entity or a level. A point becomes the centre of its cell.
Properties read_fields(const Node& owner, PointGrid grid);

} // namespace troupe::formats::ldtk
