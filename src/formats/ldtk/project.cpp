#include "formats/ldtk/project.hpp"

#include "core/files.hpp"
#include "formats/ldtk/level.hpp"

#include <fmt/core.h>

namespace troupe::formats::ldtk {

Project::Project(const Path& file, FileSource& files) : root_(parse_json(file, files.text(file))) {
    if (!root_.is_object() || !root_["defs"]) root_.fail("is not an LDtk project");
    for (const char* list : {"layers", "tilesets", "entities"}) {
        for (const Node entry : root_["defs"][list]) {
            definitions_.emplace(std::pair(list, entry["uid"].whole()), entry);
        }
    }
    list_world(root_, "");
    for (const Node world : root_["worlds"]) list_world(world, world["identifier"].text());
}

void Project::list_world(const Node& world, const std::string& name) {
    const std::string layout = world["worldLayout"].text("");
    const bool in_row = layout == "LinearHorizontal";
    const bool in_line = in_row || layout == "LinearVertical";
    Vec2 next; // a linear layout gives no places, only an order
    for (const Node source : world["levels"]) {
        // Projects from before LDtk 1.0 have no iids.
        LevelInfo level{.name = source["identifier"].text(),
                        .id = source["iid"].or_else(source["uid"]).label(),
                        .world = name,
                        .depth = source["worldDepth"].whole(0)};
        const Size size{source["pxWid"].at_least(0), source["pxHei"].at_least(0)};
        level.area = Area::of(in_line ? rounded(next)
                                      : Point{source["worldX"].whole(0), source["worldY"].whole(0)},
                              size);
        next += to_vec(in_row ? Size{size.width, 0} : Size{0, size.height});
        for (const Node other : source["__neighbours"]) {
            level.neighbours.push_back(
                {other["levelIid"].or_else(other["levelUid"]).label(), other["dir"].text("")});
        }
        levels_.push_back(std::move(level));
        sources_.push_back(source);
    }
}

const Node& Project::definition(const char* list, const Node& uid) const {
    const auto found = definitions_.find({list, uid.whole()});
    if (found == definitions_.end()) {
        uid.fail(fmt::format("none of the project's {} has the uid {}", list, uid.whole()));
    }
    return found->second;
}

Map Project::read_level(std::size_t index, Reading& reading) const {
    Node source = sources_.at(index);
    if (const Node external = source["externalRelPath"]; external && !source["layerInstances"]) {
        const Path path = external.file_named();
        source =
            parse_json(path, at_place(external.place(), [&] { return reading.files.text(path); }));
    }
    if (!source["layerInstances"]) source.fail("the level has no \"layerInstances\"");
    return ldtk::read_level(*this, source, levels_[index], reading);
}

} // namespace troupe::formats::ldtk
