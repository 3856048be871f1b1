#include "yarn/shown_places.hpp"

#include <utility>

namespace troupe::yarn {
namespace {

thread_local ShownPlaces* innermost_places = nullptr;

} // namespace

ShownPlaces::ShownPlaces() : outer_(std::exchange(innermost_places, this)) {}

ShownPlaces::~ShownPlaces() { innermost_places = outer_; }

void ShownPlaces::note(const Program& program, std::span<const Place> places) {
    if (innermost_places == nullptr) return;
    innermost_places->places_.clear();
    for (const Place place : places) innermost_places->places_.push_back(program.where(place));
}

std::string ShownPlaces::of(std::size_t index) {
    const bool is_known = innermost_places != nullptr && index < innermost_places->places_.size();
    return is_known ? innermost_places->places_[index] : "a Yarn line";
}

} // namespace troupe::yarn
