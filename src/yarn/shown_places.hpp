#pragma once

#include "yarn/program.hpp"

#include <span>

namespace troupe::yarn {

/// While it lives, it learns where the line or the options that a runner of this thread last came
/// to were written, so that a fault in showing them can say so.
class ShownPlaces {
public:
    ShownPlaces();
    ShownPlaces(const ShownPlaces&) = delete;
    ShownPlaces& operator=(const ShownPlaces&) = delete;
    ~ShownPlaces();

    static void note(const Program& program, std::span<const Place> places);
    /// "owl.yarn:12", for the line or for that option.
    static std::string of(std::size_t index);

private:
    ShownPlaces* outer_;
    std::vector<std::string> places_;
};

} // namespace troupe::yarn
