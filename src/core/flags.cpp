#include <troupe/core/flags.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {

std::uint64_t FlagNames::claim(std::string_view name) {
    if (const std::uint64_t bit = find(name)) return bit;
    const std::string noun(noun_);
    if (name.empty()) throw Error("a " + noun + " needs a name");
    if (names_.size() == 64) {
        throw Error("no room for the " + noun + " " + quote(name) + ": all 64 are in use (" +
                    quote_all(names_) + ")");
    }
    names_.emplace_back(name);
    return std::uint64_t{1} << (names_.size() - 1);
}

std::uint64_t FlagNames::find(std::string_view name) const {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? 0 : std::uint64_t{1} << (found - names_.begin());
}

std::vector<std::string> FlagNames::names_of(std::uint64_t bits) const {
    std::vector<std::string> found;
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if ((bits >> i & 1) != 0) found.push_back(names_[i]);
    }
    return found;
}

} // namespace troupe
