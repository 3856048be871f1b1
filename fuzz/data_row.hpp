#pragma once

#include "content/data/read_data.hpp"

#include <troupe/core/geometry.hpp>

namespace troupe::fuzz {

/// A field of each kind that both CSV and JSON can fill.
struct DataRow {
    std::string name{};
    std::int16_t price = 0;
    double weight = 0;
    std::optional<bool> rare{};
    std::vector<Vec2> path{};

    TROUPE_FIELDS(name, price, weight, rare, path)
};

} // namespace troupe::fuzz
