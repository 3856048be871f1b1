#include <troupe/core/random.hpp>

#include <troupe/core/error.hpp>

#include <string>

namespace troupe {

int Random::between(int low, int high) {
    if (high < low) {
        throw Error("Random::between: " + std::to_string(low) + " is above " +
                    std::to_string(high) + "; give the lower end first");
    }
    // 64 bits over a range of at most 32 leave a bias below one in four billion.
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(next() % count));
}

} // namespace troupe
