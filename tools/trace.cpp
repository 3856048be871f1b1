#include "commands.hpp"
#include "scene.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace troupe::tool {
namespace {

std::string json_text(const std::string& text) { return nlohmann::json(text).dump(); }

std::string json_list(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + json_text(name);
    return "[" + list + "]";
}

std::vector<std::string> names_of(Sides sides) {
    std::vector<std::string> names;
    if (sides.left) names.emplace_back("left");
    if (sides.right) names.emplace_back("right");
    if (sides.above) names.emplace_back("above");
    if (sides.below) names.emplace_back("below");
    return names;
}

// The shortest digits that read back as the same double. Adding zero turns -0 into 0.
std::string json_pair(Vec2 v) { return fmt::format("[{}, {}]", v.x + 0.0, v.y + 0.0); }

} // namespace

int trace(const std::string& scene_file) {
    Scenario scene(scene_file);
    for (int tick = 1; tick <= scene.ticks(); ++tick) {
        scene.tick();
        std::string bodies;
        for (const Scenario::Member& member : scene.members()) {
            const auto body = scene.world().find(member.id);
            if (!body) continue;
            fmt::format_to(
                std::back_inserter(bodies),
                R"({}{}: {{"at": {}, "velocity": {}, "sides": {}, "touched": {}, "crushed": {}}})",
                bodies.empty() ? "" : ", ", json_text(member.name), json_pair(body->position()),
                json_pair(body->velocity()), json_list(names_of(body->sides())),
                json_list(scene.world().tag_names(body->touched())), body->crushed());
        }
        fmt::print("{{\"tick\": {}, \"bodies\": {{{}}}}}\n", tick, bodies);
    }
    return 0;
}

} // namespace troupe::tool
