#pragma once

#include "app/timeline.hpp"

namespace troupe::detail {

/// Copies of a game at intervals, from which any tick since the first is reached by playing on.
/// When they outgrow their budget they are thinned, the older the more.
class History {
public:
    explicit History(std::size_t budget) : budget_(budget) {}

    /// After each new tick, and at the start.
    void note(const Timeline& timeline);
    void clear();
    /// Goes as near to that tick as it can.
    void seek(Timeline& timeline, std::int64_t tick) const;

    bool empty() const { return copies_.empty(); }
    std::int64_t first_tick() const { return copies_.front().tick; }
    std::size_t bytes() const { return bytes_; }

private:
    struct Copy {
        std::int64_t tick = 0;
        std::size_t bytes = 0;
        std::unique_ptr<const Timeline::Moment> moment;
    };

    void drop(std::size_t index);
    std::size_t least_missed(std::int64_t now) const;

    std::size_t budget_;
    std::vector<Copy> copies_;
    std::size_t bytes_ = 0;
    std::size_t heap_ = 0; // just after the last copy
    std::int64_t last_noted_ = 0;
    std::int64_t next_due_ = 0;
};

} // namespace troupe::detail
