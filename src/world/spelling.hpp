#pragma once

#include "world/tiles.hpp"

namespace troupe::detail {

/// Notes a tag that nothing has and that looks like a slip for one that something has. It cannot be
/// an error, since what has the tag may not have been spawned yet.
class TagSpelling {
public:
    /// A body has these, or a character that may be spawned.
    void vouch_for(Tags tags) { real_ |= tags; }
    /// For a name that was asked about and has no bit.
    void check_name(std::string_view name, const FlagNames& names, const Tiles& tiles);
    /// For the names that have a bit.
    void check_bits(const FlagNames& names, const Tiles& tiles);

private:
    Tags real_;
    // What has been checked, and against what. A check is too slow to repeat in each tick.
    NameSet checked_names_;
    std::size_t names_known_ = 0;
    std::pair<std::size_t, Tags> checked_bits_;
};

} // namespace troupe::detail
