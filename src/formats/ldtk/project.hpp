#pragma once

#include "formats/document.hpp"
#include "formats/reading.hpp"

#include <troupe/content/map.hpp>

namespace troupe::formats::ldtk {

/// An LDtk project. Its levels are listed at once, and each is read only when asked for.
class Project {
public:
    Project(const Path& file, FileSource& files);

    const std::vector<LevelInfo>& levels() const { return levels_; }
    Map read_level(std::size_t index, Reading& reading) const;

    /// The entry of "layers", "tilesets" or "entities" in the definitions that a value names.
    const Node& definition(const char* list, const Node& uid) const;
    const Path& file() const { return root_.file(); }

private:
    void list_world(const Node& world, const std::string& name);

    Node root_;
    std::map<std::pair<std::string, int>, Node> definitions_;
    std::vector<LevelInfo> levels_;
    std::vector<Node> sources_;
};

} // namespace troupe::formats::ldtk
