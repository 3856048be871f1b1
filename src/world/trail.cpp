#include "world/trail.hpp"

#include "world/motion.hpp"
#include "world/state.hpp"

namespace troupe::detail {
namespace {

Trail trail_of(const State& s, Slot slot) {
    const Place& place = s.place[slot];
    const Spot now = place.position();
    const Shift back{Distance{place.previous[0]} - now[0], Distance{place.previous[1]} - now[1]};
    // A child meets only what is where it is placed.
    if (s.status[slot].is(attached))
        return {place.box, place.box, place.box, s.status[slot].generation};
    return {shifted(place.box, back), place.box, s.reach[slot], s.status[slot].generation};
}

/// Walks a trail again, looking at the cells that have one name.
class TrailWalk {
public:
    TrailWalk(const State& s, Slot slot, std::string_view name)
        : tiles_(s.tiles), name_(name), solid_(s.filter(slot).solid),
          sides_(s.status[slot].step.sides) {}

    // In the legs that the step took, each axis going no farther than it really got.
    bool meets(const Trail& trail) const {
        Shift moved{};
        Shift meant{};
        for (const int axis : {0, 1}) {
            moved[axis] = Distance{trail.to.low[axis]} - trail.from.low[axis];
            const bool back = moved[axis] < 0 || (moved[axis] == 0 && stopped({axis, -1}));
            const Way way{axis, back ? -1 : 1};
            meant[axis] = stopped(way) ? way.sign * (way.front(trail.reach) - way.front(trail.from))
                                       : moved[axis];
        }
        Box box = trail.from;
        std::array<bool, 2> arrived{};
        if (any_piece(box, [&](const Piece& piece) { return piece.overlaps(box); })) return true;
        for (Distance leg = 1, legs = legs_for(box, meant); leg <= legs; ++leg) {
            for (const int axis : {0, 1}) {
                if (arrived[axis]) continue;
                const Distance wanted = meant[axis] * leg / legs;
                const bool arrives = leg == legs || std::abs(wanted) > std::abs(moved[axis]);
                arrived[axis] = arrives;
                Shift by{};
                by[axis] = trail.from.low[axis] + (arrives ? moved[axis] : wanted) - box.low[axis];
                const Box swept = unite(box, shifted(box, by));
                box = shifted(box, by);
                if (crosses(swept) || (arrives && is_stopped_at(box, axis))) return true;
            }
        }
        return false;
    }

private:
    bool stopped(Way way) const { return (sides_ & way.side()) != 0; }

    template <class Test>
    bool any_piece(const Box& region, Test test) const {
        bool found = false;
        tiles_.for_each_named(region, name_,
                              [&](const Piece& piece) { found = found || test(piece); });
        return found;
    }

    bool crosses(const Box& swept) const {
        return any_piece(swept, [&](const Piece& piece) { return piece.overlaps(swept); });
    }

    bool is_stopped_at(const Box& box, int axis) const {
        return std::ranges::any_of(std::array{Way{axis, -1}, Way{axis, 1}}, [&](Way way) {
            const Box ahead = shifted(box, way, 1);
            return stopped(way) && any_piece(ahead, [&](const Piece& piece) {
                       return piece.tags.any(solid_) && (way == down || !piece.one_way) &&
                              piece.overlaps(ahead);
                   });
        });
    }

    const Tiles& tiles_;
    std::string_view name_;
    Tags solid_;
    unsigned sides_;
};

} // namespace

void keep_trail(State& s, Slot slot) {
    if (s.status[slot].is(placed) || s.tiles.names().empty()) return;
    reaching(s.trails, slot) = trail_of(s, slot);
}

bool met_cell_named(const State& s, Slot slot, std::string_view name) {
    // Only a body that heeds tags which are not yet named can have heeded this one.
    const std::size_t named = s.tag_names.names().size();
    const Tags next = named < 64 ? Tags{std::uint64_t{1} << named} : Tags::all();
    if (!s.filter(slot).listens.has(next) || !s.tiles.names().contains(name)) return false;
    const TrailWalk walk(s, slot, name);
    if (!s.status[slot].is(placed)) return walk.meets(trail_of(s, slot));
    return slot < s.trails.size() && s.trails[slot].generation == s.status[slot].generation &&
           walk.meets(s.trails[slot]);
}

} // namespace troupe::detail
