#include "formats/tiled/tiled.hpp"

#include "core/numbers.hpp"
#include "formats/pattern.hpp"

#include <algorithm>

namespace troupe::formats::tiled {
namespace {

LevelInfo level_of(const Path& world, std::string file, Area area) {
    std::ranges::replace(file, '\\', '/');
    return {.name = Path(file).stem().string(),
            .id = file,
            .world = world.stem().string(),
            .area = area};
}

Pattern compile(const Node& pattern) {
    const std::string& text = pattern.text();
    if (text.size() > 200) pattern.fail("a pattern is at most 200 characters long");
    return at_place(pattern.place(), [&] { return Pattern(text); });
}

// The pattern's two groups capture the map's column and row.
void add_matches(const Node& pattern, std::vector<LevelInfo>& levels) {
    const Pattern expression = compile(pattern["regexp"]);
    if (expression.group_count() != 2) pattern["regexp"].fail("must have two groups, for x and y");
    const Point step{pattern["multiplierX"].whole(1), pattern["multiplierY"].whole(1)};
    const Vec2 offset{pattern["offsetX"].number(0), pattern["offsetY"].number(0)};
    const Size size{pattern["mapWidth"].whole(std::abs(step.x)),
                    pattern["mapHeight"].whole(std::abs(step.y))};

    const std::string place = pattern["regexp"].place();
    std::set<std::string> names;
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(resolve(pattern.file(), "."), ignored)) {
        names.insert(entry.path().filename().string());
    }
    for (const std::string& name : names) {
        const auto groups = at_place(place, [&] { return expression.search(name); });
        if (groups.empty()) continue;
        const auto captured = [&](std::size_t group) {
            return 1.0 * whole_number<int>(groups[group]).value_or(0);
        };
        const Vec2 at = offset + Vec2{captured(0) * step.x, captured(1) * step.y};
        levels.push_back(level_of(pattern.file(), name, Area::of(rounded(at), size)));
    }
}

std::string direction_to(Area from, Area to) {
    std::string way;
    if (to.bottom() <= from.y) way += 'n';
    if (to.y >= from.bottom()) way += 's';
    if (to.right() <= from.x) way += 'w';
    if (to.x >= from.right()) way += 'e';
    return way.empty() ? "o" : way;
}

void find_neighbours(std::vector<LevelInfo>& levels) {
    std::vector<LevelInfo*> by_x;
    for (LevelInfo& level : levels) {
        if (!level.area.empty()) by_x.push_back(&level);
    }
    std::ranges::stable_sort(by_x, {}, [](const LevelInfo* level) { return level->area.x; });
    for (auto first = by_x.begin(); first != by_x.end(); ++first) {
        LevelInfo& a = **first;
        for (auto second = first + 1; second != by_x.end() && (*second)->area.x <= a.area.right();
             ++second) {
            LevelInfo& b = **second;
            if (b.area.y > a.area.bottom() || a.area.y > b.area.bottom()) continue;
            a.neighbours.push_back({b.id, direction_to(a.area, b.area)});
            b.neighbours.push_back({a.id, direction_to(b.area, a.area)});
        }
    }
}

} // namespace

std::vector<LevelInfo> read_world(const Path& file, FileSource& files) {
    const Node root = read_typed_json(file, files);
    std::vector<LevelInfo> levels;
    for (const Node map : root["maps"]) {
        levels.push_back(level_of(
            file, map["fileName"].text(),
            {map["x"].whole(0), map["y"].whole(0), map["width"].whole(0), map["height"].whole(0)}));
    }
    for (const Node pattern : root["patterns"]) add_matches(pattern, levels);
    find_neighbours(levels);
    return levels;
}

} // namespace troupe::formats::tiled
