#include "yarn/relocate.hpp"

#include <algorithm>

namespace troupe::yarn {
namespace {

/// A node's instructions of one action, by their fingerprints, in order.
using Twins = std::map<std::uint64_t, std::vector<Index>>;

Twins twins_in(const Program& program, const Node& node, Action action) {
    Twins twins;
    for (Index at = node.begin; at < node.end; ++at) {
        if (program.code[at].action == action) twins[program.code[at].fingerprint].push_back(at);
    }
    return twins;
}

} // namespace

Index relocate(const Program& older, Index at, const Program& newer) {
    const Node& old_node = older.nodes[older.code[at].node];
    if (!newer.node_names.contains(old_node.title)) return none;
    const Node& new_node = newer.node(old_node.title);
    const Action action = older.code[at].action;
    const Twins before = twins_in(older, old_node, action);
    const Twins after = twins_in(newer, new_node, action);
    const auto unchanged = [&](Index old) {
        const auto found = after.find(older.code[old].fingerprint);
        if (found == after.end()) return none;
        const std::vector<Index>& same = before.at(found->first);
        const auto rank =
            static_cast<std::size_t>(std::ranges::lower_bound(same, old) - same.begin());
        return found->second[std::min(rank, found->second.size() - 1)];
    };

    // One that was edited is as many places on from the last that was not.
    Index from = new_node.begin;
    int places = 0;
    for (Index old = at + 1; old-- > old_node.begin;) {
        if (older.code[old].action != action) continue;
        const Index same = unchanged(old);
        if (same != none && places == 0) return same;
        if (same != none) {
            from = same + 1;
            break;
        }
        ++places;
    }
    for (; from < new_node.end; ++from) {
        if (newer.code[from].action == action && --places == 0) return from;
    }
    return none;
}

} // namespace troupe::yarn
