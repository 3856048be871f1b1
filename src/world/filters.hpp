#pragma once

#include <troupe/world/detail/bodies.hpp>

#include <compare>
#include <map>

namespace troupe::detail {

/// A body's tags as the game gave them, and what else decides its Filter.
struct Rules {
    std::uint64_t tags = 0;
    std::uint64_t solid = 0;
    std::uint64_t heeds = 0;
    bool own_solid = false;
    bool prop = false;
    bool attached = false;
    bool hollow = true; // its box has no area

    auto operator<=>(const Rules&) const = default;
};

/// Bodies with equal rules share one Filter. A game has few, so the step can work out for whole
/// kinds which of them have no reason to look for each other.
class FilterTable {
public:
    /// What a vacant slot has. It is never given up.
    static constexpr std::uint32_t vacant = 0;

    explicit FilterTable(std::vector<Filter>& filters);

    std::uint32_t acquire(std::vector<Filter>& filters, const Rules& rules);
    void release(std::uint32_t filter);
    const Rules& rules(std::uint32_t filter) const { return uses_[filter].rules; }

    Tags world_solid() const { return world_solid_; }
    void set_world_solid(std::vector<Filter>& filters, Tags solid);

    /// Brings each filter's presence, and the counts below, up to date.
    void assign_presence(std::vector<Filter>& filters);
    /// Changes whenever a body may have another presence. Never 0 after the first assignment.
    std::uint64_t version() const { return version_; }
    std::size_t listed_bodies() const { return listed_bodies_; }
    std::size_t probe_bodies() const { return probe_bodies_; }
    /// Whether any two listed bodies can concern each other.
    bool listed_mingle() const { return listed_mingle_; }

private:
    struct Use {
        Rules rules;
        std::uint32_t bodies = 0;
    };

    Filter filter_for(const Rules& rules) const;

    std::vector<Use> uses_;
    std::map<Rules, std::uint32_t> by_rules_;
    std::vector<std::uint32_t> unused_;
    std::vector<std::uint32_t> order_;
    Tags world_solid_;
    bool changed_ = false;
    std::uint64_t version_ = 0;
    std::size_t listed_bodies_ = 0;
    std::size_t probe_bodies_ = 0;
    bool listed_mingle_ = false;
};

} // namespace troupe::detail
