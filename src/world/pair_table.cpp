// Finds all neighbours in a few passes with no pointer chasing. Listed bodies are sorted by the
// square cell that holds their reach's top left corner. A cell is at least as big as any reach, so
// a body's neighbours lie in the three by three cells around its own. Cells are numbered row by
// row around a ring, so that is three short runs of the table, and empty space costs nothing.
#include "world/broad_phase.hpp"
#include "world/lanes.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace troupe::detail {
namespace {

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
    /// The first of the three cells under one.
    std::uint32_t below(std::uint32_t cell) const { return (cell + row - 1) & mask; }
};

// Turns counts into running totals.
void accumulate_in_fours(std::span<std::uint32_t> counts) {
    constexpr UnsignedLanes zero{};
    UnsignedLanes total{};
    for (std::size_t at = 0; at < counts.size(); at += 4) {
        UnsignedLanes four{};
        std::memcpy(&four, &counts[at], sizeof four);
        four += __builtin_shufflevector(four, zero, 4, 0, 1, 2);
        four += __builtin_shufflevector(four, zero, 4, 5, 0, 1);
        const UnsignedLanes sums = four + total;
        std::memcpy(&counts[at], &sums, sizeof sums);
        total += __builtin_shufflevector(four, four, 3, 3, 3, 3);
    }
}

struct Extents {
    Distance typical = 0;
    Distance large = 0; // but no giant, which would make the cells big for all
};

// The sizes of reaches, from a few bodies spread over the slots.
Extents sample_extents(const State& s) {
    std::array<Distance, 15> sample{};
    std::size_t count = 0;
    const Slot stride = s.count() / static_cast<Slot>(sample.size()) + 1;
    for (Slot start = 0; start < s.count(); start += stride) {
        for (Slot slot = start; slot < std::min(start + stride, s.count()); ++slot) {
            if (!s.status[slot].is(live)) slot = last_vacant(s, slot);
            if (s.filter(slot).presence == Presence::none) continue;
            sample[count++] = extent(s.reach[slot]);
            break;
        }
    }
    std::ranges::sort(std::span(sample).first(count));
    const Distance typical = std::clamp<Distance>(sample[count / 2], 2, 1 << 26);
    return {typical, std::clamp(sample[count * 7 / 8], typical, 4 * typical)};
}

/// Which of a batch of entries a reach overlaps.
class RunTest {
public:
    explicit RunTest(const PairTable& table)
        : edges_{table.edges[0].data(), table.edges[1].data(), table.edges[2].data(),
                 table.edges[3].data()} {}

    Box entry(std::uint32_t at) const {
        return {{edges_[0][at], edges_[1][at]}, {edges_[2][at], edges_[3][at]}};
    }
    [[gnu::always_inline]] unsigned hits(const Box& reach, std::uint32_t first) const {
        const auto edge = [&](int side) {
            Lanes four{};
            std::memcpy(&four, edges_[side] + first, sizeof four);
            return four;
        };
        return lane_bits((edge(0) < reach.high[0]) & (edge(1) < reach.high[1]) &
                         (edge(2) > reach.low[0]) & (edge(3) > reach.low[1]));
    }

private:
    std::array<const Unit*, 4> edges_;
};

class PairFinder {
public:
    explicit PairFinder(State& s) : s_(s), table_(s.work->pairs), extents_(sample_extents(s)) {}

    void run() {
        list_bodies();
        const Ring ring = choose_ring();
        fill(ring);
        if (s_.filter_table.listed_mingle()) pair_listed(ring);
        if (s_.filter_table.probe_bodies() > 0) pair_probes(ring);
        for (const Slot slot : table_.oversized) {
            search_neighbours(s_, slot, s_.reach[slot], every_node, [&](Slot other) {
                if (other > slot || ring.fits(s_.reach[other])) link_neighbours(s_, slot, other);
            });
        }
    }

private:
    void list_bodies() {
        if (std::exchange(table_.listed_for, s_.filter_table.version()) ==
            s_.filter_table.version())
            return;
        table_.listed.clear();
        table_.listed.reserve(s_.filter_table.listed_bodies());
        for (Slot slot = 0; slot < s_.count(); ++slot) {
            if (!s_.status[slot].is(live)) slot = last_vacant(s_, slot);
            if (s_.filter(slot).presence == Presence::listed) table_.listed.push_back(slot);
        }
    }

    // A body that is too large for a cell is linked through the index instead. Cells grow while
    // that is the lot of many.
    Ring choose_ring() {
        const auto shift_for = [](Distance size) {
            return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(size - 1)));
        };
        const Distance usual = extents_.typical * (s_.filter_table.probe_bodies() > 0 ? 3 : 2) / 2;
        for (int shift = shift_for(std::max(usual, extents_.large));; ++shift) {
            const Ring ring(shift, table_.listed.size() * 3 / 2);
            count_cells(ring);
            if (table_.oversized.size() <= table_.listed.size() / 32 ||
                shift >= shift_for(4 * extents_.typical))
                return ring;
        }
    }

    // A counting sort begins here, in simple passes whose cache misses overlap.
    void count_cells(const Ring ring) {
        const std::uint32_t unlisted = ring.mask + 4;
        table_.starts.assign(unlisted + 1, 0);
        table_.keys.resize(table_.listed.size());
        table_.oversized.clear();
        const Box* reaches = s_.reach.data();
        std::uint32_t* key = table_.keys.data();
        std::uint32_t* counts = table_.starts.data();
        for (const Slot slot : table_.listed) {
            *key = ring.key(reaches[slot]);
            if (!ring.fits(reaches[slot])) [[unlikely]] {
                *key = unlisted;
                table_.oversized.push_back(slot);
            }
            ++counts[*key++];
        }
    }

    // The first two cells are repeated after the last, so no run wraps around.
    void fill(const Ring ring) {
        const std::uint32_t keys = ring.mask + 1;
        std::uint32_t* starts = table_.starts.data();
        accumulate_in_fours(table_.starts);
        count_ = starts[keys];
        const std::uint32_t repeated = starts[1];

        const std::size_t needed = table_.listed.size() + repeated + batch;
        const auto make_room = [&](auto& column) {
            if (column.capacity() < needed) column.reserve(needed + longest_run);
            column.resize(needed);
            return column.data();
        };
        Slot* slots = make_room(table_.slots);
        std::array<Unit*, 4> edges{};
        for (int side = 0; side < 4; ++side) edges[side] = make_room(table_.edges[side]);
        const std::uint32_t* key = table_.keys.data();
        for (const Slot slot : table_.listed) slots[--starts[*key++]] = slot;
        for (const std::uint32_t cell : {0, 1, 2}) starts[keys + cell] = count_ + starts[cell];
        std::copy_n(slots, repeated, slots + count_);
        const Box* reaches = s_.reach.data();
        for (std::uint32_t at = 0, end = count_ + repeated; at < end; ++at) {
            const Lanes reach = lanes_of(reaches[slots[at]]);
            for (int side = 0; side < 4; ++side) edges[side][at] = reach[side];
        }
        table_.crowded_cells.clear();
    }

    // Each pair is found from its earlier entry: later in the same row, or in the row below. Few
    // entries have any, and those are picked out first, with no branch to mispredict.
    TROUPE_ALSO_FOR_AVX2 void pair_listed(const Ring ring) {
        const RunTest test(table_);
        const std::uint32_t* starts = table_.starts.data();
        std::array<std::uint32_t, 256> picked{};
        for (std::uint32_t at = 0; at < count_;) {
            std::size_t count = 0;
            for (const std::uint32_t end = std::min(at + 256, count_); at < end; ++at) {
                const Box reach = test.entry(at);
                const std::uint32_t key = ring.key(reach);
                const std::uint32_t below = ring.below(key);
                const std::uint32_t longer =
                    std::max(starts[key + 2] - (at + 1), starts[below + 3] - starts[below]);
                const unsigned hits = test.hits(reach, at + 1) | test.hits(reach, starts[below]);
                picked[count] = at;
                count += (hits | (longer + batch - 1) / (2 * batch)) != 0 ? 1 : 0;
            }
            for (const std::uint32_t each : std::span(picked).first(count)) {
                const Box reach = test.entry(each);
                const std::uint32_t key = ring.key(reach);
                const std::uint32_t below = ring.below(key);
                link_run(table_.slots[each], reach, each + 1, key, key + 2);
                link_run(table_.slots[each], reach, starts[below], below, below + 3);
            }
        }
    }

    TROUPE_ALSO_FOR_AVX2 void pair_probes(const Ring& ring) {
        const bool shadowed = table_.listed.size() * 4 < s_.filter_table.probe_bodies();
        const auto usual =
            static_cast<Unit>(std::min(extents_.typical * 3 / 2, Distance{1} << ring.shift));
        const Ring fine(std::max(ring.shift - 1, 0), shadowed ? table_.listed.size() * 512 : 0);
        table_.shadow.assign(fine.mask / 64 + 1, shadowed ? 0 : ~std::uint64_t{0});
        if (shadowed) cast_shadows(fine, usual);

        const std::uint32_t always = fine.mask + 1; // for those of other sizes
        table_.shadow.push_back(1);

        const std::uint64_t* shadow = table_.shadow.data();
        std::array<std::uint32_t, 64> keys{};
        for (Slot first = s_.free_slots.next_absent(0); first < s_.count();
             first = s_.free_slots.next_absent(first + 64)) {
            const auto reaches =
                std::span(s_.reach).subspan(first, std::min(64U, s_.count() - first));
            std::uint64_t near = 0;
            // Two loops, since the compiler can do four at a time of the first.
            for (std::size_t i = 0; i < reaches.size(); ++i)
                keys[i] = std::max(fine.key(reaches[i]), fits(reaches[i], usual) ? 0 : always);
            for (std::size_t i = reaches.size(); i-- > 0;)
                near = 2 * near + (shadow[keys[i] / 64] >> keys[i] % 64 & 1);
            for (; near != 0; near &= near - 1)
                probe(ring, first + static_cast<Slot>(std::countr_zero(near)));
        }
    }

    void probe(const Ring& ring, Slot slot) {
        if (s_.filter(slot).presence != Presence::probe) return;
        const Box& reach = s_.reach[slot];
        if (!ring.fits(reach)) return table_.oversized.push_back(slot);
        for (const std::uint32_t rows : {-ring.row, 0U, ring.row}) {
            const std::uint32_t key = (ring.key(reach) + rows - 1) & ring.mask;
            link_run(slot, reach, table_.starts[key], key, key + 3);
        }
    }

    // Marks where the corner of a probe of the usual size must be to touch anything, so that most
    // probes cost one bit.
    void cast_shadows(const Ring& fine, Distance usual) {
        for (const Slot slot : std::span(table_.slots).first(count_)) {
            const Box& reach = s_.reach[slot];
            const auto first = [&](int axis) { return (reach.low[axis] - usual) >> fine.shift; };
            for (Distance y = first(1); y <= reach.high[1] >> fine.shift; ++y) {
                for (Distance x = first(0); x <= reach.high[0] >> fine.shift; ++x) {
                    const std::uint32_t key = fine.key(x, y);
                    table_.shadow[key / 64] |= std::uint64_t{1} << key % 64;
                }
            }
        }
    }

    [[gnu::always_inline]] void link_run(Slot slot, const Box& reach, std::uint32_t first,
                                         std::uint32_t key, std::uint32_t end_key) {
        const std::uint32_t length = table_.starts[end_key] - first;
        if (length > longest_run) return give_up(slot, key, end_key);
        const RunTest test(table_);
        std::uint64_t hits = test.hits(reach, first);
        for (std::uint32_t done = batch; done < length; done += batch)
            hits |= std::uint64_t{test.hits(reach, first + done)} << done;
        for (hits &= (std::uint64_t{1} << length) - 1; hits != 0; hits &= hits - 1)
            link_neighbours(s_, slot, table_.slots[first + std::countr_zero(hits)]);
    }

    void give_up(Slot slot, std::uint32_t key, std::uint32_t end_key) {
        mark_crowded(s_, slot);
        table_.crowded_cells.resize(table_.starts.size());
        for (; key < end_key; ++key) {
            if (table_.crowded_cells[key]) continue;
            table_.crowded_cells[key] = true;
            for (auto at = table_.starts[key]; at < table_.starts[key + 1]; ++at)
                mark_crowded(s_, table_.slots[at]);
        }
    }

    State& s_;
    PairTable& table_;
    Extents extents_;
    std::uint32_t count_ = 0; // of the entries, without those that are repeated
};

} // namespace

void find_neighbours(State& s) {
    start_neighbours(s);
    if (s.filter_table.listed_bodies() > 0) PairFinder(s).run();
}

} // namespace troupe::detail
