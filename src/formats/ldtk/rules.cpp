#include "formats/ldtk/rules.hpp"

#include "formats/limits.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::formats::ldtk {
namespace {

using detail::AutoRule;

// In a pattern: 1 to 999 are values, 1000 * (uid + 1) is a group of them, and this is any value.
constexpr int any_value = 1'000'001;

std::optional<std::set<std::string>> biomes_of(const Node& level, const Node& definition) {
    const Node uid = definition["biomeFieldUid"];
    if (!uid) return {};
    for (const Node field : level["fieldInstances"]) {
        if (field["defUid"].whole(-1) != uid.whole()) continue;
        const Node value = field["__value"];
        if (!value.is_array()) return std::set{value.text("")};
        std::set<std::string> biomes;
        for (const Node each : value) biomes.insert(each.text(""));
        return biomes;
    }
    return {};
}

std::vector<Node> active_rules(const Node& level, const Node& layer, const Node& definition) {
    const auto biomes = biomes_of(level, definition);
    std::set<int> chosen;
    for (const Node uid : layer["optionalRules"]) chosen.insert(uid.whole());
    const auto applies = [&](const Node& group) {
        const bool active = group["active"].flag(true);
        const Node required = group["requiredBiomeValues"];
        if (!active || !biomes || required.size() == 0) {
            return (active && !group["isOptional"].flag(false)) ||
                   chosen.contains(group["uid"].whole(-1));
        }
        std::size_t found = 0;
        for (const Node biome : required) found += biomes->count(biome.text());
        return group["biomeRequirementMode"].whole(0) == 1 ? found == required.size() : found > 0;
    };
    std::vector<Node> rules;
    for (const Node group : definition["autoRuleGroups"]) {
        if (!applies(group)) continue;
        for (const Node rule : group["rules"]) {
            const bool has_tiles = rule["tileRectsIds"].size() + rule["tileIds"].size() > 0;
            if (has_tiles && rule["active"].flag(true)) rules.push_back(rule);
        }
    }
    if (std::ssize(rules) > max_rules) {
        definition.fail(
            fmt::format("its {} rules pass the limit of {} for a layer", rules.size(), max_rules));
    }
    return rules;
}

// What a later LDtk, or a fork of it, may add.
std::optional<std::string> unknown_kind(const Node& rule) {
    const std::string mode = rule["tileMode"].text("Single");
    if (mode != "Single" && mode != "Stamp") return "tile mode " + quote(mode);
    const std::string checker = rule["checker"].text("None");
    if (checker != "None" && checker != "Horizontal" && checker != "Vertical")
        return "checker mode " + quote(checker);
    return {};
}

class RuleReader {
public:
    RuleReader(const Map& map, const Atlases::Atlas& atlas, const Node& layer, const Node& source,
               LayerRules& made)
        : map_(map), atlas_(atlas), seed_(layer["seed"].whole(0)),
          grid_(layer["__gridSize"].whole()), made_(made) {
        int count = 0;
        for (const Node entry : source["intGridValues"]) {
            const int value = entry["value"].whole(++count);
            groups_[entry["groupUid"].whole(0)].insert(value);
        }
    }

    AutoRule read(const Node& source) {
        AutoRule rule{.pattern = read_pattern(source),
                      .mirror = {source["flipX"].flag(false), source["flipY"].flag(false)},
                      .break_on_match = source["breakOnMatch"].flag(false),
                      .period = {std::max(source["xModulo"].whole(1), 1),
                                 std::max(source["yModulo"].whole(1), 1)},
                      .phase = {source["xOffset"].whole(0), source["yOffset"].whole(0)},
                      .checker = static_cast<AutoRule::Checker>(
                          source["checker"].choice({"None", "Horizontal", "Vertical"})),
                      .seed = seed_ + source["uid"].whole(),
                      .seed_by_flip = source["tileRectsIds"] || source["tileXOffset"],
                      .chance = source["chance"].number(1),
                      .alpha = source["alpha"].number(1)};
        if (const Node outside = source["outOfBoundsValue"]) rule.outside = outside.whole();
        if (source["perlinActive"].flag(false)) {
            const Node octaves = source["perlinOctaves"];
            rule.noise = {.seed = seed_ + source["perlinSeed"].whole(0),
                          .scale = std::clamp(source["perlinScale"].number(0.2), 0.0, 1000.0),
                          .octaves = octaves ? static_cast<int>(octaves.whole_in(0, 16)) : 2};
        }
        const bool shifted = read_shift(source, rule);
        read_stamps(source, rule);
        for (AutoRule::Stamp& stamp : rule.stamps)
            stamp.covers = stamp.covers && !shifted && rule.alpha >= 1;
        made_.on_grid = made_.on_grid && !shifted;
        return rule;
    }

private:
    std::vector<AutoRule::Test> read_pattern(const Node& source) {
        const auto size = static_cast<int>(source["size"].whole_in(1, max_pattern_side));
        const Node cells = source["pattern"];
        if (size % 2 == 0) source["size"].fail("a pattern's size must be odd");
        if (static_cast<int>(cells.size()) != size * size)
            cells.fail(fmt::format("has {} values for {}x{} cells", cells.size(), size, size));
        std::vector<AutoRule::Test> tests;
        for (int i = 0; i < size * size; ++i) {
            const int code = cells[static_cast<std::size_t>(i)].whole();
            if (code == 0) continue;
            const Point at{i % size - size / 2, i / size - size / 2};
            tests.push_back(
                {at, set_of(std::abs(code)), (code > 0) != (std::abs(code) == any_value)});
            // The middle cell is the likeliest to fail, so it goes first.
            if (at == Point{}) std::swap(tests.front(), tests.back());
            made_.rules.reach = std::max({made_.rules.reach, std::abs(at.x), std::abs(at.y)});
        }
        return tests;
    }

    // "Any value" is tested as "not 0".
    std::uint32_t set_of(int code) {
        if (code >= 1000 && code != any_value) code -= code % 1000;
        auto& sets = made_.rules.value_sets;
        const auto [known, added] = sets_.emplace(code, static_cast<std::uint32_t>(sets.size()));
        if (!added) return known->second;
        if (code < 1000 || code == any_value) {
            sets.push_back({code == any_value ? 0 : code});
        } else {
            const std::set<int>& group = groups_[code / 1000 - 1];
            sets.emplace_back(group.begin(), group.end());
        }
        return known->second;
    }

    // Gives whether any of it is set, even if the parts cancel.
    static bool read_shift(const Node& source, AutoRule& rule) {
        const auto pixels = [&](const char* x, const char* y) {
            const auto one = [](const Node& value) {
                return value ? static_cast<int>(value.whole_in(-max_rule_shift, max_rule_shift))
                             : 0;
            };
            return Point{one(source[x]), one(source[y])};
        };
        const Point fixed = pixels("tileXOffset", "tileYOffset");
        const Point least = pixels("tileRandomXMin", "tileRandomYMin");
        const Point most = pixels("tileRandomXMax", "tileRandomYMax");
        rule.least_shift = fixed + least;
        rule.most_shift = fixed + Point{std::max(least.x, most.x), std::max(least.y, most.y)};
        return fixed != Point{} || least != Point{} || most != Point{};
    }

    void read_stamps(const Node& source, AutoRule& rule) {
        const bool spread = source["tileMode"].text("Single") == "Stamp";
        const auto add = [&](const std::vector<std::uint32_t>& ids) {
            if (std::ssize(ids) > max_stamp_tiles) {
                source.fail(fmt::format("its stamp of {} tiles passes the limit of {}", ids.size(),
                                        max_stamp_tiles));
            }
            rule.stamps.push_back(
                stamp_of(ids, spread, {source["pivotX"].number(0), source["pivotY"].number(0)}));
        };
        // Before LDtk 1.5, a rule had one stamp or a choice of single tiles.
        const Node old_style = source["tileIds"];
        if (old_style.size() == 0) {
            for (const Node ids : source["tileRectsIds"]) add(ids.words());
        } else if (spread) {
            add(old_style.words());
        } else {
            for (const std::uint32_t id : old_style.words()) add({id});
        }
    }

    AutoRule::Stamp stamp_of(const std::vector<std::uint32_t>& ids, bool spread, Vec2 pivot) {
        const auto columns = static_cast<std::uint32_t>(std::max(atlas_.cells.width, 1));
        const auto place_of = [&](std::uint32_t id) {
            const auto row = std::min<std::uint32_t>(id / columns, max_image_side);
            return Point{static_cast<int>(id % columns), static_cast<int>(row)};
        };
        Area bounds;
        for (const std::uint32_t id : ids) bounds = unite(bounds, Area::of(place_of(id), {1, 1}));
        const auto pixels = [&](int from_first, int extent, double share, double tile_share) {
            const double cells = from_first - share * (extent - 1) + tile_share;
            return static_cast<int>(
                std::clamp<double>(cells * grid_, -max_rule_shift, max_rule_shift));
        };
        const Vec2 tile_pivot = made_.rules.tile_pivot;
        AutoRule::Stamp stamp;
        for (const std::uint32_t id : ids) {
            AutoRule::Piece& piece = stamp.pieces.emplace_back();
            if (id >= atlas_.cells.area()) continue;
            piece.tile = atlas_.first + id;
            if (const Point at = place_of(id) - bounds.corner(); spread) {
                piece.at = {pixels(at.x, bounds.width, pivot.x, tile_pivot.x),
                            pixels(at.y, bounds.height, pivot.y, tile_pivot.y)};
            }
            // LDtk takes a tile that the sheet only begins to be opaque.
            const Picture& picture = map_.tiles[piece.tile].picture;
            const bool whole = picture.size() == Size{atlas_.cell, atlas_.cell};
            stamp.covers = stamp.covers || !whole || picture.coverage() == Coverage::opaque;
            made_.on_grid = made_.on_grid && whole && atlas_.cell == grid_ && piece.at == Point{};
        }
        return stamp;
    }

    const Map& map_;
    const Atlases::Atlas& atlas_;
    int seed_;
    int grid_;
    LayerRules& made_;
    std::map<int, std::set<int>> groups_;
    std::map<int, std::uint32_t> sets_; // by their number in a pattern
};

} // namespace

LayerRules read_rules(const Project& project, const Node& level, const Node& layer, const Map& map,
                      Atlases& atlases, Findings& findings) {
    const Node& definition = project.definition("layers", layer["layerDefUid"]);
    const Node source_uid = layer["__type"].text() == "IntGrid"
                                ? layer["layerDefUid"]
                                : definition["autoSourceLayerDefUid"];
    if (!source_uid || !layer["__tilesetDefUid"]) return {};
    const std::vector<Node> active = active_rules(level, layer, definition);
    if (active.empty()) return {};
    for (const Node& rule : active) {
        const auto kind = unknown_kind(rule);
        if (!kind) continue;
        findings.note(fmt::format("{}: the {} is not known, so the layer {} keeps its saved tiles "
                                  "when a game changes its IntGrid",
                                  rule.place(), *kind, quote(layer["__identifier"].text())));
        return {};
    }

    const Atlases::Atlas& atlas = atlases.atlas(layer["__tilesetDefUid"]);
    if (atlas.cells.empty()) return {};
    LayerRules made{.source_uid = source_uid.whole()};
    if (const Node mask = definition["autoTilesKilledByOtherLayerUid"])
        made.mask_uid = mask.whole();
    made.rules.tile_side = atlas.cell;
    made.rules.tile_pivot = {definition["tilePivotX"].number(0),
                             definition["tilePivotY"].number(0)};
    RuleReader reader(map, atlas, layer, project.definition("layers", source_uid), made);
    for (const Node& rule : active) {
        made.ranks[rule["uid"].whole()] = static_cast<int>(active.size() - made.rules.all.size());
        made.rules.all.push_back(reader.read(rule));
    }
    return made;
}

} // namespace troupe::formats::ldtk
