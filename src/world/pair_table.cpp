// Finds all neighbours in a few passes with no pointer chasing. Listed bodies are sorted by the
// square cell that holds their reach's top left corner. A cell is at least as big as any reach, so
// a body's neighbours lie in the three by three cells around its own. Cells are numbered row by
// row around a ring, so that is three short runs of the table, and empty space costs nothing.
#include "world/broad_phase.hpp"
#include "world/lanes.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace troupe::detail {
namespace {

using Entry = PairTable::Entry;

// Entries are tested this many at a time whatever the length of the run: the extra tests cost less
// than a mispredicted loop.
constexpr std::uint32_t batch = 4;
// The bodies of a longer run are left to the index, which need not look at every pair.
constexpr std::uint32_t longest_run = 48;

Distance extent(const Box& reach) { return std::max(reach.size(0), reach.size(1)); }

bool fits(const Box& reach, Unit size) {
    const auto side = [&](int axis) {
        return static_cast<std::uint32_t>(reach.high[axis]) -
               static_cast<std::uint32_t>(reach.low[axis]);
    };
    return std::max(side(0), side(1)) <= static_cast<std::uint32_t>(size);
}

/// Numbers square cells.
struct Ring {
    int shift = 0;
    std::uint32_t mask = 0;
    std::uint32_t row = 0; // the golden ratio of the ring, which spreads rows of any length evenly

    Ring(int cell_shift, std::size_t least_keys)
        : shift(cell_shift), mask(std::bit_ceil(static_cast<std::uint32_t>(least_keys + 64)) - 1),
          row(static_cast<std::uint32_t>(mask * 0.6180339887) | 1) {}

    bool fits(const Box& reach) const { return detail::fits(reach, 1 << shift); }
    std::uint32_t key(Distance column, Distance line) const {
        return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(line) * row) & mask;
    }
    std::uint32_t key(const Box& reach) const {
        return key(reach.low[0] >> shift, reach.low[1] >> shift);
    }
};

// The size of a typical reach, from a few bodies spread over the slots.
Distance typical_extent(const State& s) {
    std::array<Distance, 15> sample{};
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
    return std::clamp<Distance>(sample[count / 2], 2, 1 << 27);
}

class PairFinder {
public:
    explicit PairFinder(State& s) : s_(s), table_(s.work->pairs), typical_(typical_extent(s)) {}

    void run() {
        list_bodies();
        const Ring ring(cell_shift(), table_.listed.size() * 3 / 2);
        fill(ring);
        if (s_.filter_table.listed_mingle()) pair_listed(ring);
        if (s_.filter_table.probe_bodies() > 0) pair_probes(ring);
        for (const Slot slot : table_.oversized) link_all_in_reach(s_, slot);
    }

private:
    void list_bodies() {
        if (std::exchange(table_.listed_for, s_.filter_table.version()) ==
            s_.filter_table.version())
            return;
        table_.listed.clear();
        table_.listed.reserve(s_.filter_table.listed_bodies());
        for (Slot slot = 0; slot < s_.count(); ++slot) {
            if (s_.filter(slot).presence == Presence::listed) table_.listed.push_back(slot);
        }
    }

    // A few big bodies must not make the cells big for all. One that is much larger than is typical
    // is linked through the index instead.
    int cell_shift() const {
        Distance largest = s_.filter_table.probe_bodies() > 0 ? typical_ * 3 / 2 : typical_;
        for (const Slot slot : table_.listed) {
            const Distance size = extent(s_.reach[slot]);
            if (size > largest && size <= 4 * typical_) largest = size;
        }
        return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(largest - 1)));
    }

    // A counting sort, in simple passes whose cache misses overlap. The first two cells are
    // repeated after the last, so no run wraps around.
    void fill(const Ring& ring) {
        const std::uint32_t keys = ring.mask + 1;
        const std::uint32_t unlisted = keys + 3;
        const auto& listed = table_.listed;
        auto& starts = table_.starts;
        auto& places = table_.places;
        auto& entries = table_.entries;
        starts.assign(unlisted + 1, 0);
        places.resize(listed.size());
        table_.oversized.clear();
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const Box& reach = s_.reach[listed[i]];
            places[i] = ring.fits(reach) ? ring.key(reach) : unlisted;
            if (places[i] == unlisted) table_.oversized.push_back(listed[i]);
        }
        for (const std::uint32_t key : places) ++starts[key];
        std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
        count_ = starts[keys];
        const std::uint32_t repeated = starts[1];
        for (std::uint32_t& place : places) place = --starts[place];

        const std::size_t needed = listed.size() + repeated + batch;
        if (entries.capacity() < needed) entries.reserve(needed + longest_run);
        entries.resize(needed);
        for (std::size_t i = 0; i < listed.size(); ++i)
            entries[places[i]] = {s_.reach[listed[i]], listed[i]};
        for (const std::uint32_t key : {0, 1, 2}) starts[keys + key] = count_ + starts[key];
        std::copy_n(entries.begin(), repeated, entries.begin() + count_);
        std::fill(entries.begin() + count_ + repeated, entries.end(), Entry{nowhere});
    }

    // Each pair is found from its earlier entry: later in the same row, or in the row below.
    void pair_listed(const Ring& ring) {
        for (std::uint32_t at = 0; at < count_; ++at) {
            const Entry entry = table_.entries[at];
            const std::uint32_t key = ring.key(entry.reach);
            const std::uint32_t below = (key + ring.row - 1) & ring.mask;
            test_run(entry, at + 1, key, key + 2);
            test_run(entry, table_.starts[below], below, below + 3);
        }
    }

    void pair_probes(const Ring& ring) {
        const bool shadowed = table_.listed.size() * 4 < s_.filter_table.probe_bodies();
        const auto usual = static_cast<Unit>(std::min(typical_ * 3 / 2, Distance{1} << ring.shift));
        const Ring fine(std::max(ring.shift - 1, 0), shadowed ? table_.listed.size() * 512 : 0);
        table_.shadow.assign(fine.mask / 64 + 1, shadowed ? 0 : ~std::uint64_t{0});
        if (shadowed) cast_shadows(fine, usual);

        const std::uint64_t* shadow = table_.shadow.data();
        for (Slot first = 0; first < s_.count(); first += 64) {
            const auto reaches =
                std::span(s_.reach).subspan(first, std::min(64U, s_.count() - first));
            std::uint64_t near = 0;
            for (std::size_t i = reaches.size(); i-- > 0;) {
                const std::uint32_t key = fine.key(reaches[i]);
                near = 2 * near +
                       ((shadow[key / 64] >> key % 64 & 1) | (fits(reaches[i], usual) ? 0 : 1));
            }
            for (; near != 0; near &= near - 1)
                probe(ring, first + static_cast<Slot>(std::countr_zero(near)));
        }
    }

    void probe(const Ring& ring, Slot slot) {
        if (s_.filter(slot).presence != Presence::probe) return;
        const Entry entry{s_.reach[slot], slot};
        if (!ring.fits(entry.reach)) return table_.oversized.push_back(slot);
        for (const std::uint32_t rows : {-ring.row, 0U, ring.row}) {
            const std::uint32_t key = (ring.key(entry.reach) + rows - 1) & ring.mask;
            test_run(entry, table_.starts[key], key, key + 3);
        }
    }

    // Marks where the corner of a probe of the usual size must be to touch anything, so that most
    // probes cost one bit.
    void cast_shadows(const Ring& fine, Distance usual) {
        for (const Entry& entry : std::span(table_.entries).first(count_)) {
            const Box& reach = entry.reach;
            const auto first = [&](int axis) { return (reach.low[axis] - usual) >> fine.shift; };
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
        // With its edges swapped and one pair inverted, each test is a single comparison.
        const Lanes against = swapped(lanes_of(entry.reach)) ^ high_lanes;
        do {
            const Entry* others = &table_.entries[first];
            std::array<Lanes, batch> apart{};
            for (std::uint32_t i = 0; i < batch; ++i)
                apart[i] = ~((lanes_of(others[i].reach) ^ high_lanes) < against);
            const Lanes hit = ~any_in_each(apart);
            for (std::uint32_t i = 0; any(hit) && i < batch; ++i) {
                if (hit[i] != 0) link_neighbours(s_, entry.slot, others[i].slot);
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
            if (leader.marked(cell_crowded)) continue;
            leader.mark(cell_crowded);
            for (auto at = first; at < end; ++at) mark_crowded(s_, table_.entries[at].slot);
        }
    }

    State& s_;
    PairTable& table_;
    Distance typical_;
    std::uint32_t count_ = 0; // of the entries, without those that are repeated
};

} // namespace

void find_neighbours(State& s) {
    s.work->paired.clear();
    if (s.filter_table.listed_bodies() == 0) return;
    s.work->neighbours.resize(s.count());
    PairFinder(s).run();
}

} // namespace troupe::detail
