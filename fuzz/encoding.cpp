#include "fuzz.hpp"

#include <troupe/core/encoding.hpp>

#include <map>

namespace {

struct Plot {
    std::uint8_t water = 0;
    std::optional<std::string> crop;
    std::vector<Plot> parts;
    TROUPE_FIELDS(water, crop, parts)
};

struct Farm {
    int gold = 0;
    std::vector<Plot> plots;
    std::map<std::string, std::variant<double, troupe::Point>> marks;
    std::array<bool, 3> gates{};
    TROUPE_FIELDS(gold, plots, marks, gates)
};

} // namespace

// Whatever is read must be written and read again with no change.
void troupe::fuzz::try_input(std::string_view bytes) {
    const std::string again = encode(decode<Farm>(bytes, "farm"));
    if (encode(decode<Farm>(again, "farm")) != again) std::abort();
}
