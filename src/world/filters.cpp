#include "world/filters.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

void absorb(Filter& sum, const Filter& one) {
    sum.tags |= one.tags;
    sum.listens |= one.listens;
}

} // namespace

FilterTable::FilterTable(std::vector<Filter>& filters) { acquire(filters, {}); }

Filter FilterTable::filter_for(const Rules& rules) const {
    if (rules.hollow) return {};
    if (rules.prop) return {.tags = {rules.tags}, .solid = {}, .listens = {}};
    const Tags solid = rules.own_solid ? Tags{rules.solid} : world_solid_;
    return {.tags = {rules.tags},
            .solid = rules.attached ? Tags{} : solid,
            .listens = solid | Tags{rules.heeds}};
}

std::uint32_t FilterTable::acquire(std::vector<Filter>& filters, const Rules& rules) {
    const auto [entry, added] = by_rules_.try_emplace(rules);
    if (added) {
        if (unused_.empty()) {
            unused_.push_back(static_cast<std::uint32_t>(uses_.size()));
            uses_.emplace_back();
            filters.emplace_back();
            order_.reserve(uses_.capacity()); // so that the step need not
        }
        entry->second = unused_.back();
        unused_.pop_back();
        uses_[entry->second].rules = rules;
        filters[entry->second] = filter_for(rules);
    }
    ++uses_[entry->second].bodies;
    changed_ = true;
    return entry->second;
}

void FilterTable::release(std::uint32_t filter) {
    changed_ = true;
    if (--uses_[filter].bodies > 0) return;
    by_rules_.erase(uses_[filter].rules);
    unused_.push_back(filter);
}

void FilterTable::set_world_solid(std::vector<Filter>& filters, Tags solid) {
    world_solid_ = solid;
    for (std::size_t i = 0; i < uses_.size(); ++i) filters[i] = filter_for(uses_[i].rules);
    changed_ = true;
}

void FilterTable::assign_presence(std::vector<Filter>& filters) {
    if (!changed_) return;
    changed_ = false;
    ++version_;

    Filter everyone;
    order_.clear();
    for (std::uint32_t i = 0; i < uses_.size(); ++i) {
        filters[i].presence = Presence::none;
        if (uses_[i].bodies == 0 || uses_[i].rules.attached) continue;
        order_.push_back(i);
        absorb(everyone, filters[i]);
    }
    // A probe is cheaper than a listed body, so the most numerous kinds get the first chance.
    std::ranges::sort(order_, {}, [&](std::uint32_t i) { return std::pair(~uses_[i].bodies, i); });

    Filter probes;
    Filter listed;
    listed_bodies_ = probe_bodies_ = 0;
    for (const std::uint32_t i : order_) {
        Filter& filter = filters[i];
        if (!filter.concerns(everyone.tags, everyone.listens)) continue;
        const bool ignores_probes =
            !filter.tags.any(filter.listens) && !filter.concerns(probes.tags, probes.listens);
        filter.presence = ignores_probes ? Presence::probe : Presence::listed;
        absorb(ignores_probes ? probes : listed, filter);
        (ignores_probes ? probe_bodies_ : listed_bodies_) += uses_[i].bodies;
    }
    listed_mingle_ = listed.tags.any(listed.listens);
}

} // namespace troupe::detail
