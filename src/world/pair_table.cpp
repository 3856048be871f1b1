// Finds all neighbours in a few passes with no pointer chasing. Listed bodies are sorted by the
// square cell that holds their reach's top left corner. A cell is at least as big as any reach, so
// a body's neighbours lie in the three by three cells around its own. Cells are numbered row by
// row around a ring, so that is three short runs of the table, and empty space costs nothing.
#include "world/neighbours.hpp"

#include <bit>
#include <numeric>

namespace troupe::detail {
namespace {

using Entry = PairTable::Entry;

// Entries are tested this many at a time whatever the length of the run: the extra tests cost less
// than a mispredicted loop.
constexpr std::uint32_t batch = 4;
// The bodies of a longer run are left to the index, which need not look at every pair.
constexpr std::uint32_t longest_run = 48;

Distance extent(const Box& reach) { return std::max(reach.size(0), reach.size(1)); }

/// Numbers square cells.
struct Ring {
    int shift = 0;
    std::uint32_t mask = 0;
    std::uint32_t row = 0; // the golden ratio of the ring, which spreads rows of any length evenly

    Ring(int cell_shift, std::size_t least_keys)
        : shift(cell_shift), mask(std::bit_ceil(static_cast<std::uint32_t>(least_keys + 64)) - 1),
          row(static_cast<std::uint32_t>(mask * 0.6180339887) | 1) {}

    std::uint32_t key(Distance column, Distance line) const {
        return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(line) * row) & mask;
    }
    std::uint32_t key(const Box& reach) const {
        return key(reach.low[0] >> shift, reach.low[1] >> shift);
    }
};

// A few big bodies must not make the cells big for all, so anything much larger than a typical
// reach is linked through the index instead.
Distance largest_to_list(const State& s) {
    std::array<Distance, 31> sample{};
    std::size_t count = 0;
    const Slot stride = s.count() / static_cast<Slot>(sample.size()) + 1;
    for (Slot start = 0; start < s.count(); start += stride) {
        for (Slot slot = start; slot < std::min(start + stride, s.count()); ++slot) {
            if (s.filter(slot).presence == Presence::none) continue;
            sample[count++] = extent(s.reach[slot]);
            break;
        }
    }
    std::ranges::sort(std::span(sample).first(count));
    return std::min<Distance>(4 * sample[count / 2], Distance{1} << 30);
}

class PairFinder {
public:
    explicit PairFinder(State& s) : s_(s), table_(s.work->pairs) {}

    void run() {
        sort_out();
        const Ring ring(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(
                            std::max(largest_listed_, largest_probe_) - 1))),
                        table_.listed.size() * 2);
        fill(ring);
        if (s_.filter_table.listed_mingle()) pair_listed(ring);
        if (s_.filter_table.probe_bodies() > 0) pair_probes(ring);
        for (const Slot slot : table_.oversized) link_all_in_reach(s_, slot);
    }

private:
    void sort_out() {
        limit_ = largest_to_list(s_);
        table_.listed.clear();
        table_.oversized.clear();
        for (Slot slot = 0, count = s_.count(); slot < count; ++slot) {
            const Presence presence = s_.filter(slot).presence;
            if (presence == Presence::none) continue;
            const Distance size = extent(s_.reach[slot]);
            if (size > limit_) {
                table_.oversized.push_back(slot);
            } else if (presence == Presence::listed) {
                table_.listed.push_back(slot);
                largest_listed_ = std::max(largest_listed_, size);
            } else {
                largest_probe_ = std::max(largest_probe_, size);
            }
        }
    }

    // A counting sort. The first two cells are repeated after the last, so no run wraps around.
    void fill(const Ring& ring) {
        auto& starts = table_.starts;
        auto& entries = table_.entries;
        const std::uint32_t keys = ring.mask + 1;
        const auto count = static_cast<std::uint32_t>(table_.listed.size());
        starts.assign(keys + 3, 0);
        for (const Slot slot : table_.listed) ++starts[ring.key(s_.reach[slot])];
        std::inclusive_scan(starts.begin(), starts.begin() + keys, starts.begin());
        const std::uint32_t repeated = starts[1];
        entries.resize(count + repeated + batch);
        for (const Slot slot : table_.listed) {
            entries[--starts[ring.key(s_.reach[slot])]] = {s_.reach[slot], slot};
        }
        for (const std::uint32_t key : {0, 1, 2}) starts[keys + key] = count + starts[key];
        std::copy_n(entries.begin(), repeated, entries.begin() + count);
        std::fill(entries.end() - batch, entries.end(), Entry{nowhere});
    }

    // Each pair is found from its earlier entry: later in the same row, or in the row below.
    void pair_listed(const Ring& ring) {
        for (std::uint32_t at = 0; at < table_.listed.size(); ++at) {
            const Entry entry = table_.entries[at];
            const std::uint32_t key = ring.key(entry.reach);
            const std::uint32_t below = (key + ring.row - 1) & ring.mask;
            test_run(entry, at + 1, key, key + 2);
            test_run(entry, table_.starts[below], below, below + 3);
        }
    }

    void pair_probes(const Ring& ring) {
        const Ring fine(std::max(ring.shift - 1, 0), table_.listed.size() * 512);
        const bool shadowed = table_.listed.size() * 4 < s_.filter_table.probe_bodies();
        if (shadowed) cast_shadows(fine);

        auto& near = table_.near;
        near.resize(s_.count() + 1);
        std::size_t count = 0;
        for (Slot slot = 0; slot < s_.count(); ++slot) {
            const std::uint32_t key = fine.key(s_.reach[slot]);
            near[count] = slot;
            count += shadowed ? table_.shadow[key / 64] >> key % 64 & 1 : 1;
        }
        for (const Slot slot : std::span(near).first(count)) {
            const Entry probe{s_.reach[slot], slot};
            if (s_.filter(slot).presence != Presence::probe || extent(probe.reach) > limit_)
                continue;
            for (const std::uint32_t rows : {-ring.row, 0U, ring.row}) {
                const std::uint32_t key = (ring.key(probe.reach) + rows - 1) & ring.mask;
                test_run(probe, table_.starts[key], key, key + 3);
            }
        }
    }

    // Marks where a probe's corner must be to touch anything, so that most probes cost one bit.
    void cast_shadows(const Ring& fine) {
        table_.shadow.assign(fine.mask / 64 + 1, 0);
        for (const Slot slot : table_.listed) {
            const Box& reach = s_.reach[slot];
            const auto first = [&](int axis) {
                return (reach.low[axis] - largest_probe_) >> fine.shift;
            };
            for (Distance y = first(1); y <= reach.high[1] >> fine.shift; ++y) {
                for (Distance x = first(0); x <= reach.high[0] >> fine.shift; ++x) {
                    const std::uint32_t key = fine.key(x, y);
                    table_.shadow[key / 64] |= std::uint64_t{1} << key % 64;
                }
            }
        }
    }

    // Testing past the end of a run can only find a true pair again, which linking ignores.
    void test_run(const Entry& entry, std::uint32_t first, std::uint32_t key,
                  std::uint32_t end_key) {
        const std::uint32_t end = table_.starts[end_key];
        if (end - first > longest_run) return give_up(entry.slot, key, end_key);
        do {
            const Entry* others = &table_.entries[first];
            unsigned hits = 0;
            for (std::uint32_t i = 0; i < batch; ++i) {
                hits |= static_cast<unsigned>(overlap(entry.reach, others[i].reach)) << i;
            }
            for (; hits != 0; hits &= hits - 1) {
                link_neighbours(s_, entry.slot, others[std::countr_zero(hits)].slot);
            }
            first += batch;
        } while (first < end);
    }

    void give_up(Slot slot, std::uint32_t key, std::uint32_t end_key) {
        mark_crowded(s_, slot);
        for (; key < end_key; ++key) {
            const std::uint32_t first = table_.starts[key];
            const std::uint32_t end = table_.starts[key + 1];
            if (first == end) continue;
            Status& leader = s_.status[table_.entries[first].slot];
            if (leader.marked(thronged)) continue;
            leader.mark(thronged);
            for (auto at = first; at < end; ++at) mark_crowded(s_, table_.entries[at].slot);
        }
    }

    State& s_;
    PairTable& table_;
    Distance limit_ = 0;
    Distance largest_listed_ = 1;
    Distance largest_probe_ = 1;
};

} // namespace

void find_neighbours(State& s) {
    s.work->sociable.clear();
    if (s.filter_table.listed_bodies() == 0) return;
    s.work->neighbours.resize(s.count());
    PairFinder(s).run();
}

} // namespace troupe::detail
