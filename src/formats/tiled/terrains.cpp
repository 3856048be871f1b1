#include "formats/tiled/terrains.hpp"

#include "content/terrain.hpp"
#include "formats/limits.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace troupe::formats::tiled {
namespace {

using detail::corner_places;
using detail::edge_places;
using detail::mark_at;
using detail::TerrainMarks;
using detail::TerrainSet;

// An array in JSON, and "1,,0,2" in XML, where a gap is -1.
std::vector<int> terrain_numbers(const Node& list, std::size_t count) {
    std::vector<int> numbers;
    if (list.is_text()) {
        const std::string& text = list.text();
        for (std::size_t at = 0; at <= text.size() && numbers.size() <= count;) {
            const std::size_t end = std::min(text.find(',', at), text.size());
            const std::size_t first = std::min(text.find_first_not_of(' ', at), end);
            int number = -1;
            if (first < end &&
                std::from_chars(text.data() + first, text.data() + end, number).ec != std::errc{})
                list.fail(quote(text) + " is not a list of terrains");
            numbers.push_back(number);
            at = end + 1;
        }
    } else {
        for (const Node each : list) numbers.push_back(each.whole());
    }
    if (numbers.size() != count) list.fail(fmt::format("must list {} terrains", count));
    return numbers;
}

// Before Tiled 1.5, XML had a hexadecimal digit for each place.
std::vector<int> wang_numbers(const Node& id) {
    if (!id.is_text() || !id.text().starts_with("0x")) return terrain_numbers(id, 8);
    const std::string& text = id.text();
    std::uint32_t digits = 0;
    if (std::from_chars(text.data() + 2, text.data() + text.size(), digits, 16).ec != std::errc{})
        id.fail(quote(text) + " is not a list of terrains");
    std::vector<int> numbers;
    for (; numbers.size() < 8; digits >>= 4) numbers.push_back(static_cast<int>(digits & 15));
    return numbers;
}

std::vector<Flip> allowed_flips(const Node& allowed) {
    const bool across = allowed["hflip"].flag(false);
    const bool down = allowed["vflip"].flag(false);
    const bool turns = allowed["rotate"].flag(false);
    std::vector<Flip> flips;
    for (int bits = 1; bits < 8; ++bits) {
        const Flip flip{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
        const bool is_turn = (flip.x != flip.y) == flip.diagonal;
        if (turns ? is_turn || across || down
                  : !flip.diagonal && (across || !flip.x) && (down || !flip.y))
            flips.push_back(flip);
    }
    return flips;
}

// Two terrains are a step apart if one tile has both at its corners, or both at its edges.
std::vector<std::uint8_t> terrain_distances(const TerrainSet& set) {
    const std::size_t count = set.terrains.size();
    std::vector<std::set<std::size_t>> beside(count);
    for (const TerrainSet::Marked& tile : set.tiles) {
        for (int a = 0; a < 8; ++a) {
            if (mark_at(set.terrains[0].places, a) == 0) continue;
            for (int b = a % 2; b < 8; b += 2)
                beside[mark_at(tile.marks, a)].insert(mark_at(tile.marks, b));
        }
    }
    std::vector<std::uint8_t> distances(count * count, TerrainSet::unreachable);
    for (std::size_t from = 0; from < count; ++from) {
        std::uint8_t* const row = &distances[from * count];
        row[from] = 0;
        std::vector<std::size_t> reached{from};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (const std::size_t to : beside[reached[next]]) {
                if (row[to] != TerrainSet::unreachable) continue;
                row[to] = static_cast<std::uint8_t>(row[reached[next]] + 1);
                reached.push_back(to);
            }
        }
    }
    return distances;
}

class TerrainSetBuilder {
public:
    TerrainSetBuilder(std::string name, TerrainMarks places, const std::map<int, Node>& entries,
                      const TileFinder& find)
        : set_{.name = std::move(name), .terrains = {{.places = places}}}, entries_(entries),
          find_(find) {}

    void add_terrains(const Node& list) {
        for (const Node terrain : list) {
            if (std::ssize(set_.terrains) > max_terrains)
                list.fail(fmt::format("passes the limit of {} terrains in a set", max_terrains));
            set_.terrains.push_back({.name = terrain["name"].text("")});
            weights_.push_back(std::max(terrain["probability"].number(1), 0.0));
        }
    }

    /// `terrains` count from 1, clockwise from the top edge.
    void add_tile(const Node& source, int id, const std::vector<int>& terrains) {
        TerrainMarks marks = 0;
        for (std::size_t place = 0; place < 8; ++place) {
            if (terrains[place] < 0 || terrains[place] >= std::ssize(set_.terrains))
                source.fail("names a terrain that the set does not have");
            marks |= static_cast<TerrainMarks>(terrains[place]) << 8 * place;
        }
        marks &= set_.terrains[0].places;
        const auto tile = find_(id); // a sheet that has shrunk leaves entries behind
        if (!tile || marks == 0) return;
        const auto entry = entries_.find(id);
        double weight = entry == entries_.end() ? 1 : entry->second["probability"].number(1);
        for (int place = 0; place < 8; ++place) weight *= weights_[mark_at(marks, place)];
        tiles_[*tile] = {.tile = *tile, .marks = marks, .weight = weight};
    }

    TerrainSet finish(const Node& transformations) {
        std::set<TerrainMarks> have;
        for (const auto& [index, tile] : tiles_) {
            set_.tiles.push_back(tile);
            if (tile.weight <= 0) continue;
            set_.choices.push_back(tile);
            have.insert(tile.marks);
        }
        const bool only_if_missing = transformations["preferuntransformed"].flag(false);
        const std::vector<Flip> flips = allowed_flips(transformations);
        for (const TerrainSet::Marked& tile : set_.tiles) {
            for (const Flip flip : flips) {
                const TerrainMarks marks = detail::flipped_marks(tile.marks, flip);
                if (tile.weight > 0 && !(only_if_missing && have.contains(marks)))
                    set_.choices.push_back({tile.tile, flip, marks, tile.weight});
            }
        }
        std::ranges::stable_sort(set_.choices, {}, &TerrainSet::Marked::marks);
        for (const TerrainSet::Marked& choice : set_.choices) {
            for (int place = 0; place < 8; ++place) {
                if (const std::size_t terrain = mark_at(choice.marks, place))
                    set_.terrains[terrain].places |= place % 2 == 0 ? edge_places : corner_places;
            }
        }
        // Tiled leaves a new terrain unnamed.
        for (std::size_t i = 1; i < set_.terrains.size(); ++i) {
            const bool alone = set_.terrains.size() == 2 && !set_.name.empty();
            std::string& name = set_.terrains[i].name;
            if (name.empty()) name = alone ? set_.name : std::to_string(i);
        }
        set_.distances = terrain_distances(set_);
        return std::move(set_);
    }

private:
    TerrainSet set_;
    std::vector<double> weights_{1}; // beside its terrains
    std::map<std::uint32_t, TerrainSet::Marked> tiles_;
    const std::map<int, Node>& entries_;
    const TileFinder& find_;
};

TerrainSetBuilder read_wang_set(const Node& source, const std::map<int, Node>& entries,
                                const TileFinder& find) {
    // Before Tiled 1.5, edges and corners had a list of terrains each.
    const Node edges = source["edgecolors"];
    const Node corners = source["cornercolors"];
    const std::string type = source["type"].text("");
    TerrainMarks places = edge_places | corner_places;
    if (type == "corner" || (corners.size() > 0 && edges.size() == 0)) places = corner_places;
    if (type == "edge" || (edges.size() > 0 && corners.size() == 0)) places = edge_places;

    TerrainSetBuilder builder(source["name"].text(""), places, entries, find);
    for (const Node& list : {source["colors"], edges, corners}) builder.add_terrains(list);
    for (const Node tile : source["wangtiles"]) {
        if (tile["hflip"].flag(false) || tile["vflip"].flag(false) || tile["dflip"].flag(false))
            continue; // those versions also listed flipped copies
        std::vector<int> terrains = wang_numbers(tile["wangid"]);
        for (std::size_t corner = 1; corner < 8; corner += 2) {
            if (terrains[corner] > 0 && terrains[corner] <= max_terrains)
                terrains[corner] += static_cast<int>(edges.size());
        }
        builder.add_tile(tile, tile["tileid"].at_least(0), terrains);
    }
    return builder;
}

// The first form: one list for a tileset, and each tile has its four corners, row by row.
TerrainSetBuilder read_terrain_types(const Node& list, const std::map<int, Node>& entries,
                                     const TileFinder& find) {
    TerrainSetBuilder builder("Terrains", corner_places, entries, find);
    builder.add_terrains(list);
    for (const auto& [id, entry] : entries) {
        if (!entry["terrain"]) continue;
        std::vector<int> at = terrain_numbers(entry["terrain"], 4);
        for (int& terrain : at) terrain = std::min(terrain, max_coordinate) + 1;
        builder.add_tile(entry, id, {0, at[1], 0, at[3], 0, at[2], 0, at[0]});
    }
    return builder;
}

} // namespace

std::vector<TerrainSet> read_terrain_sets(const Node& tileset, const std::map<int, Node>& entries,
                                          const TileFinder& find) {
    const Node allowed = tileset["transformations"];
    std::vector<TerrainSet> sets;
    if (const Node types = tileset["terrains"]; types.size() > 0)
        sets.push_back(read_terrain_types(types, entries, find).finish(allowed));
    for (const Node source : tileset["wangsets"])
        sets.push_back(read_wang_set(source, entries, find).finish(allowed));
    return sets;
}

} // namespace troupe::formats::tiled
