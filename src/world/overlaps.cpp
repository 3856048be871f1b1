#include "world/broad_phase.hpp"
#include "world/motion.hpp"
#include "world/reports.hpp"
#include "world/solids.hpp"

#include <functional>
#include <tuple>

namespace troupe::detail {
namespace {

// Each body looks for itself, and only for what it has not heard yet, so a pile costs little.
bool report_overlaps(State& s, Slot slot) {
    const Filter& filter = s.filter(slot);
    const Status& status = s.status[slot];
    bool buried = false;
    const auto is_news = [&](const BodyIndex::Node& node) {
        const Tags known = status.is(wants_contacts) ? Tags{} : status.touched;
        return node.tags.any((filter.listens & ~known) | (buried ? Tags{} : filter.solid));
    };
    auto& found = s.work->ahead;
    found.clear();
    for_each_neighbour(s, slot, s.box(slot), is_news, [&](Slot other) {
        buried = buried || buries(s, other, slot);
        if (status.is(wants_contacts)) {
            found.emplace_back(0, other);
        } else {
            tell(s, slot, other, {});
        }
    });
    sort_nearest_first(found);
    for (const Ahead& each : found) tell(s, slot, each.slot, {});
    return buried;
}

// Some solid that a body is inside, in this part of its box.
std::optional<Piece> burying(State& s, Slot slot, Box part) {
    const Tags solid = s.filter(slot).solid;
    std::optional<Piece> found;
    s.tiles.for_each_piece(part, solid, [&](const Piece& piece, Point) {
        if (!piece.one_way && piece.overlaps(part)) found = piece;
    });
    if (found) return found;
    for_each_neighbour(
        s, slot, part, [&](const BodyIndex::Node& node) { return node.tags.any(solid); },
        [&](Slot other) {
            if (!buries(s, other, slot)) return;
            found = Piece{s.box(other), {}};
            part = nowhere;
        });
    return found;
}

// A move of at most half the box still covers the quarter on its side. So with a solid in each
// quarter there is no way out, and that is quick to see, however deep the pile.
bool buried_all_round(State& s, Slot slot, Piece solid) {
    const Box& box = s.box(slot);
    const Shift half{box.size(0) / 2, box.size(1) / 2};
    for (unsigned i = 0; i < 4; ++i) {
        const Shift by{i % 2 == 0 ? -half[0] : half[0], i < 2 ? -half[1] : half[1]};
        const Box quarter = intersect(box, shifted(box, by));
        if (solid.overlaps(quarter)) continue;
        const auto other = burying(s, slot, quarter);
        if (!other) return false;
        solid = *other;
    }
    return true;
}

/// The search for the shortest way out. It ends flush with some obstacle on x or does not move on
/// x at all, so each such offset is tried, with the least move on y that then suffices.
class WayOut {
public:
    WayOut(State& s, Slot slot)
        : box_(s.box(slot)), obstacles_(s.work->obstacles), offsets_(s.work->offsets) {
        const Shift half{box_.size(0) / 2, box_.size(1) / 2};
        for (const int axis : {0, 1}) {
            const Span span = binding_span(s, slot, box_, axis);
            allowed_[axis] = {std::max(span.first - box_.low[axis], -half[axis]),
                              std::min(span.last - box_.low[axis], half[axis])};
        }
        const Box region = grown(box_, half);
        const Tags solid = s.filter(slot).solid;
        obstacles_.clear();
        s.tiles.for_each_piece(region, solid, [&](const Piece& piece, Point) {
            if (!piece.one_way) obstacles_.push_back(piece);
        });
        for_each_tagged(s, slot, region, solid, [&](Slot other) {
            if (buries(s, other, slot)) obstacles_.push_back({s.box(other), {}});
        });
    }

    std::optional<Shift> find() {
        list_offsets();
        std::optional<Shift> best;
        for (const Distance x : offsets_) {
            const Distance most = best ? length(*best) - std::abs(x) : box_.size(1);
            if (most < 0) break;
            for (const Way way : {up, down}) {
                const std::optional<Distance> y = escape(shifted(box_, {x, 0}), way, most);
                if (y && (!best || rank({x, *y}) < rank(*best))) best = {x, *y};
            }
        }
        return best;
    }

private:
    static Distance length(Shift by) { return std::abs(by[0]) + std::abs(by[1]); }
    // Ties go up, left, right, down.
    static std::tuple<Distance, Distance, Distance> rank(Shift by) {
        return {length(by), by[1], by[0]};
    }

    void list_offsets() {
        offsets_.assign(1, 0);
        for (const Piece& each : obstacles_) {
            offsets_.push_back(Distance{each.box.low[0]} - box_.high[0]);
            offsets_.push_back(Distance{each.box.high[0]} - box_.low[0]);
            if (!each.sloped()) continue;
            // Where it cannot rise enough, it leaves a slope by rising all it can and backing down.
            back_down(each, -allowed_[1].first);
            for (const Piece& ceiling : obstacles_) back_down(each, up.gap(box_, ceiling.box));
        }
        std::erase_if(offsets_, [&](Distance x) { return !allowed_[0].holds(x); });
        std::ranges::sort(offsets_, {}, [](Distance x) { return std::pair(std::abs(x), x); });
        offsets_.erase(std::ranges::unique(offsets_).begin(), offsets_.end());
    }

    void back_down(const Piece& slope, Distance rise) {
        if (!allowed_[1].holds(-rise)) return;
        const Distance back = box_.size(0) / 2;
        const Box from = shifted(box_, {-slope.uphill * back, -rise});
        if (const auto at = approach(from, {0, slope.uphill}, slope)) {
            offsets_.push_back(slope.uphill * (at->gap - back));
        }
    }

    std::optional<Distance> escape(const Box& from, Way way, Distance most) {
        Distance gone = 0;
        for (bool moved = true; moved;) {
            moved = false;
            for (Piece& each : obstacles_) {
                if (!each.overlaps(shifted(from, way, gone))) continue;
                gone = way.front(each.under(from)) - way.rear(from);
                moved = true;
                if (gone <= most && allowed_[1].holds(way.sign * gone)) continue;
                // It is likely to bar the next offset too, so it is tried first for that way.
                std::swap(each, obstacles_[way == down && obstacles_.size() > 1 ? 1 : 0]);
                return {};
            }
        }
        return way.sign * gone;
    }

    Box box_;
    std::array<Span, 2> allowed_;
    std::vector<Piece>& obstacles_;
    std::vector<Distance>& offsets_;
};

void add_buried(State& s, Slot slot) {
    s.work->buried.push_back(slot);
    std::ranges::push_heap(s.work->buried, std::greater());
}

void climb_out(State& s, Slot slot) {
    const auto solid = burying(s, slot, s.box(slot));
    if (!solid) return;
    const auto out = buried_all_round(s, slot, *solid) ? std::nullopt : WayOut(s, slot).find();
    if (!out) return add_suspect(s, slot);
    for (const int axis : {0, 1}) {
        if ((*out)[axis] != 0) report_side(s, slot, {axis, (*out)[axis] > 0 ? -1 : 1});
    }
    jump(s, slot, *out);
    for (const Ahead& each : s.work->ahead) {
        if (each.slot > slot && buries(s, slot, each.slot)) add_buried(s, each.slot);
    }
}

} // namespace

void get_clear(State& s) {
    Workspace& work = *s.work;
    for (const Slot slot : work.paired) {
        if (s.filter(slot).listens && report_overlaps(s, slot)) add_buried(s, slot);
    }
    work.index.refresh();
    for (const Slot slot : work.unsure) {
        if (inside_solid_cell(s, slot, s.box(slot))) add_buried(s, slot);
    }
    for (Slot last = nobody; !work.buried.empty();) {
        std::ranges::pop_heap(work.buried, std::greater());
        const Slot slot = work.buried.back();
        work.buried.pop_back();
        if (slot != last) climb_out(s, slot);
        last = slot;
    }
}

void check_suspects(State& s) {
    for (const Slot slot : s.work->suspects) {
        if (!burying(s, slot, s.box(slot))) continue;
        s.status[slot].mark(crushed);
        s.status[slot].set(unsure, true);
    }
    s.work->suspects.clear();
}

} // namespace troupe::detail
